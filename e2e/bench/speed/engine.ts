// Times the built worker through the calls that the window makes. It runs as a process of its own,
// so that its memory and CPU are the engine's.

import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { add, Store } from '../../../electron/sources/facts/store/index.ts';
import type { EntryQuery } from '../../../shared/contract/memory.ts';
import type { Day } from '../../../shared/days.ts';
import { factRef } from '../../../shared/entries.ts';
import type { EntryPage } from '../../../shared/listing.ts';
import { call, store, worker } from './client.ts';
import { type Figures, median, percentile, range, time, timeEach } from './measure.ts';
import { LANGUAGES } from './texts.ts';
import { comparedQueries, newFacts, PAGE, queries, scatteredDays, sliderDays } from './workload.ts';

const page = (query: EntryQuery, limit = PAGE): Promise<EntryPage> =>
  call('memory.page', { store, query, limit });

async function cpuShare(milliseconds: number): Promise<number> {
  const before = process.cpuUsage();
  await sleep(milliseconds);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / milliseconds;
}

async function settle(): Promise<void> {
  while ((await cpuShare(500)) > 0.05);
}

async function start(): Promise<Figures> {
  await page({});
  const indexed = await time(async () => {
    while ((await page({ search: 'garden' })).provisional) await sleep(20);
  });
  // What the sidebar asks for.
  await Promise.all([
    call('memory.quarantine', { store }),
    call('review.count', { store }),
    call('review.returned', { store }),
  ]);
  await settle();
  return { indexed };
}

async function read(): Promise<Figures> {
  const onDay = (day: Day): Promise<EntryPage> => page({ asOf: { day, clock: 'held' } });
  const steps = await timeEach(sliderDays(200), onDay);
  const jumps = await timeEach(scatteredDays(50), onDay);
  const [firsts, searches]: [number[][], number[][]] = [[], []];
  for (const texts of LANGUAGES.map((language) => queries(language))) {
    firsts.push(await timeEach(texts, (search) => page({ search })));
    searches.push(await timeEach(texts, (search) => page({ search })));
  }
  const topTens = await timeEach(comparedQueries(), (search) => page({ search }, 10));
  const letters = await timeEach([...'abcdefghilmnoprstu'], (search) => page({ search }));
  return {
    step: median(steps),
    jump: median(jumps),
    firstSearch95: percentile(firsts.flat(), 0.95),
    letter: median(letters),
    topTen: median(topTens),
    search: median(searches.flat()),
    search95: percentile(searches.flat(), 0.95),
    slowestLanguage95: Math.max(...searches.map((times) => percentile(times, 0.95))),
  };
}

async function edit(): Promise<Figures> {
  const edits: number[] = [];
  for (const [at, content] of newFacts(1, 20).entries()) {
    const factId = 1 + 37 * at;
    const { revision } = await call('facts.detail', { store, factId });
    edits.push(
      await time(() => call('facts.change', { store, factId, revision, content }).then(() => page({}))),
    );
  }
  const adds = await timeEach(newFacts(2, 20), (content) =>
    call('facts.add', { store, content }).then(() => page({})),
  );
  return { edit: median(edits), add: median(adds) };
}

async function follow(): Promise<Figures> {
  const agent = Store.open(store);
  const delays: number[] = [];
  for (const content of newFacts(3, 5)) {
    const { factId } = await agent.write((tx) => add(tx, { content }));
    delays.push(
      await time(async () => {
        await new Promise<void>((resolve) => {
          const stop = worker.onEvent(() => resolve(void stop()));
        });
        if ((await page({})).rows[0]?.ref !== factRef(factId)) throw new Error('The new fact is not listed.');
      }),
    );
    await settle();
  }
  agent.close();
  return { follow: median(delays) };
}

/** Meanwhile a second connection writes as the agent does, and notes its longest wait. */
async function forget(factIds: number[]): Promise<{ took: number; waited: number }> {
  const agent = new Sqlite(store, { timeout: 120_000 });
  const recall = agent.prepare('UPDATE facts SET retrieval_count = retrieval_count + 1 WHERE fact_id = 1');
  const waits = [0];
  const timer = setInterval(async () => waits.push(await time(() => recall.run())), 100);
  const { token } = await call('forget.preview', { store, factIds });
  const took = await time(async () => {
    let { scrub } = await call('forget.commit', { store, factIds, token });
    while (scrub === 'pending') scrub = await call('forget.scrub', { store });
  });
  clearInterval(timer);
  agent.close();
  await settle();
  return { took, waited: Math.max(...waits) };
}

const figures: Figures = { ...(await start()), ...(await read()), ...(await edit()) };
figures.peakMemory = process.resourceUsage().maxRSS / 1024;
// V8 collects a few times once it sees that the work is over.
await sleep(20_000);
figures.idleCpu = 100 * (await cpuShare(10_000));
figures.memory = process.memoryUsage.rss() / 2 ** 20;
Object.assign(figures, await follow());
const [one, many] = [await forget([2]), await forget(range(500).map((at) => at + 3))];
Object.assign(figures, {
  forgetOne: one.took,
  forgetMany: many.took,
  agentWait: Math.max(one.waited, many.waited),
});
await call('review.inbox', { store });
figures.inboxMemory = process.resourceUsage().maxRSS / 1024;
await worker.close();
console.log(JSON.stringify(figures));
