// A process of its own, so that nothing is loaded or indexed beforehand.
import { call, store, worker } from './client.ts';
import { time } from './measure.ts';

await call('stores.info', { store });
const inbox = await time(() => call('review.inbox', { store }));
const inboxReady = await time(() => call('review.inbox', { store }));
await worker.close();
console.log(JSON.stringify({ inbox, inboxReady, inboxAlone: process.resourceUsage().maxRSS / 1024 }));
