import { isFailure } from '../../../shared/failure.ts';
import { canonicalPath } from '../../hermes/files.ts';
import type { Work } from '../../platform/jobs.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import { currentOf } from '../../sources/source.ts';
import type { Engine } from '../engine.ts';
import type { Memory } from '../memory.ts';
import { liveStores } from '../trace/trace-session.ts';

export interface Named {
  store: string;
  profile?: string | undefined;
}

/** The named memory, then the profile's other stores, as a customer may have one of their own. Returns why some could not be read. */
export async function eachMemory(
  engine: Engine,
  named: Named,
  use: (memory: Memory) => unknown,
  { signal, progress }: Work,
): Promise<string[]> {
  const own = engine.memory(named);
  await own.syncDocuments();
  await engine.pool.pinning(own.path, () => use(own));
  const others = liveStores(own.profile ? [own.profile] : []).filter(
    (path) => canonicalPath(path) !== own.path,
  );
  const problems: string[] = [];
  const pause = yieldEvery(signal);
  for (const [done, path] of others.entries()) {
    progress?.({ label: 'Reading the memory files', done, total: others.length });
    await engine.pool.borrow(path, use).catch((error) => {
      if (!isFailure(error) || signal?.aborted) throw error;
      problems.push(error.message);
    });
    await pause();
  }
  return problems;
}

/** What each entry of those memories says now. */
export async function eachCurrent(
  engine: Engine,
  named: Named,
  use: (content: string, memory: Memory, id: number) => void,
  work: Work,
): Promise<void> {
  const pause = yieldEvery(work.signal);
  async function read(memory: Memory): Promise<void> {
    for (const source of memory.sources) {
      for (const [id, record] of source.list({ past: false })) {
        const content = currentOf(record)?.content;
        if (content) use(content, memory, id);
        const paused = pause();
        if (paused) await paused;
      }
    }
  }
  await eachMemory(engine, named, read, work);
}
