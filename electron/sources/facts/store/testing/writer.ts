// A second program on a store, for the fault tests: `node writer.ts <mode> <path> <label>`.
// It prints a line for each write once that has been acknowledged.
import { writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { toFailureData } from '../../../../../shared/failure.ts';
import { add, change, forget, Store, scrub } from '../index.ts';

const [mode, path = '', label] = process.argv.slice(2);
const say = (line: string): void => void writeSync(1, `${line}\n`);

async function revise(): Promise<never> {
  const store = Store.open(path);
  for (let round = 0; ; round++) {
    const { factId } = await store.write((tx) => add(tx, { content: `Nora Vance noted ${label}x${round}a` }));
    say(`added ${factId} ${label}x${round}`);
    await store.write((tx) => change(tx, { factId, content: `Omar Reid noted ${label}x${round}b` }));
    say(`changed ${factId}`);
    if (round % 2 === 0) continue;
    say(`forgetting ${factId}`);
    await store.write((tx) => forget(tx, [factId]));
    say(`forgotten ${factId}`);
    if ((await scrub(store)) === 'done') say(`scrubbed ${factId}`);
  }
}

/** Adds bare rows, as an agent without history does, until its input ends. */
async function insertRows(): Promise<void> {
  const db = new Sqlite(path, { timeout: 10_000 });
  db.pragma('synchronous = OFF');
  process.stdin.resume().on('end', () => process.exit());
  for (let round = 0; ; round++) {
    db.prepare('INSERT INTO facts (content) VALUES (?)').run(`${label} ${round}`);
    say(`${label} ${round}`);
    await sleep(5);
  }
}

// A limit on file size then fails the write, as a full disk would, and does not end the process.
process.on('SIGXFSZ', () => undefined);
await (mode === 'revise' ? revise() : insertRows()).catch((error) =>
  say(`failed ${toFailureData(error).code}`),
);
