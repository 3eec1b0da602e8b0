// `npm run bench:consolidation [-- FACTS MESSAGES]`. Times "said again" and the proposals, apart from the rest of Review.
import { cpus } from 'node:os';
import { join } from 'node:path';
import { findProposals } from '../../electron/engine/consolidation/proposals.ts';
import { saidAgain } from '../../electron/engine/consolidation/said-again.ts';
import { Engine } from '../../electron/engine/engine.ts';
import { ChatLog } from '../../electron/engine/history/testing/chat-log.ts';
import { reviewIndexOf } from '../../electron/engine/review/review-index.ts';
import { writeStore } from '../../electron/hermes/testing/stores.ts';
import { scratchHome } from '../../electron/testing/hermes.ts';
import { removeScratchFolders, scratchFolder } from '../../electron/testing/scratch.ts';
import { isolateEnvironment } from '../support/isolate-environment.ts';
import { range } from './speed/measure.ts';
import { Texts } from './speed/texts.ts';

const [FACTS = 10_000, MESSAGES = 50_000] = process.argv.slice(2).map(Number);
const [TURNS_PER_CHAT, YEAR_MS] = [25, 365 * 86_400_000];

async function timed(label: string, work: () => unknown): Promise<void> {
  const [clock, cpu] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(cpu);
  console.log(
    `| ${label} | ${Math.round(performance.now() - clock)} ms | ${Math.round((user + system) / 1000)} ms |`,
  );
}

isolateEnvironment(scratchFolder());
try {
  const [home, texts] = [scratchHome(), new Texts(13)];
  const sentence = (): string => texts.fact('en', texts.name(500));
  const store = join(home, 'memory_store.db');
  await writeStore(store, range(FACTS).map(sentence));
  const log = new ChatLog(home);
  const say = (turn: number): void => {
    const [chat, at] = [
      `s${Math.floor(turn / TURNS_PER_CHAT)}`,
      Date.now() - YEAR_MS * (1 - turn / MESSAGES),
    ];
    if (turn % TURNS_PER_CHAT === 0) log.begin(chat, at, null);
    log.turn(chat, at, [], [sentence(), 'Noted.']);
  };
  log.db.transaction(() => range(MESSAGES).map(say))();

  const engine = new Engine({ home });
  const memory = engine.memory({ store, profile: 'default' });
  await reviewIndexOf(memory);
  const propose = (): unknown => findProposals({ memory, mirrors: new Set(), dismissed: () => false }, []);
  console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}`);
  console.log(`\n| ${FACTS} facts, ${MESSAGES} of the user's messages | Clock | CPU |\n|---|---|---|`);
  await timed('Said again, the first time', () => saidAgain(memory, 'fact:1', 3));
  await timed('Said again, of another fact', () => saidAgain(memory, 'fact:2', 3));
  await timed('Proposals, the first time', propose);
  await timed('The same again', propose);
  say(MESSAGES);
  await timed('After a new turn', propose);
  log.db.close();
  await engine.close();
} finally {
  removeScratchFolders();
}
