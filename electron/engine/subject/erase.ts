// Erases a subject as it was previewed: the entries, then the turns, then the copies.

import { basename } from 'node:path';
import { toFailureData } from '../../../shared/failure.ts';
import type { SubjectReceipt } from '../../../shared/subject.ts';
import type { Mended } from '../../../shared/trace.ts';
import { emptyTurns } from '../../hermes/redact/empty-turns.ts';
import type { Work } from '../../platform/jobs.ts';
import { entitiesCalled } from '../../sources/facts/store/entities.ts';
import { linkedFacts } from '../../sources/facts/store/index.ts';
import type { Engine } from '../engine.ts';
import { commitForget } from '../forget.ts';
import type { Memory } from '../memory.ts';
import { deleteEntity } from '../names.ts';
import { runChatRedaction } from '../trace/redact/steps.ts';
import { eraseMatches, reachOf, traceOf } from '../trace/traces.ts';
import { inStore, type Plan, planOf } from './plan.ts';
import { eachMemory } from './stores.ts';
import { startWatch } from './watch.ts';
import { chatsPathOf } from './who.ts';

export interface Confirmed {
  token: string;
  matchIds: string[];
  mended?: Mended | undefined;
}

/** A name that was given an alias outlives its facts. */
async function dropNames(memory: Memory, names: string[]): Promise<void> {
  for (const name of memory.hasFacts ? names : []) {
    const { store } = memory.facts;
    for (const { entityId } of entitiesCalled(store, name))
      if (linkedFacts(store, entityId).length === 0) await deleteEntity(memory, entityId);
  }
}

async function run(
  engine: Engine,
  plan: Plan,
  { token, matchIds, mended }: Confirmed,
  work: Work,
): Promise<SubjectReceipt> {
  const { selection, forgets, emptied } = plan;
  const { asked, who } = selection;
  const ticked = traceOf(engine, token).session.plan(matchIds, mended);
  const receipt: SubjectReceipt = { refs: [], turns: 0, copies: { erased: 0, failures: [] }, watched: 0 };
  const { failures } = receipt.copies;
  const step = (name: string, erase: () => Promise<unknown>): Promise<unknown> =>
    erase().catch((error) => failures.push({ name, reason: toFailureData(error).message }));

  for (const [at, { store, refs, token: shown }] of forgets.entries()) {
    const forget = async (): Promise<void> => {
      const gone = await inStore(engine, selection, store, (memory) =>
        commitForget(engine, memory, { refs, token: shown }, work),
      );
      receipt.refs.push(...gone.refs);
      failures.push(...gone.copies.failures);
    };
    // Until something has gone, a failure stops it. After that it runs to the end.
    await (at === 0 ? forget() : step(basename(store), forget));
  }
  const path = emptied.length > 0 ? chatsPathOf(engine.memory(asked)) : undefined;
  if (path) {
    await step('Their turns', async () => {
      await emptyTurns(
        path,
        emptied.map(({ chat, rowIds }) => ({ sessionIds: chat.sessionIds, rowIds })),
        work,
      );
      receipt.turns = emptied.length;
      reachOf(engine).chatsRewritten?.();
      // Redacting a copy in the same file clears its indexes and bytes anyway.
      if (ticked.some(({ scanned }) => scanned.via === path)) return;
      const reason = await runChatRedaction({ path, texts: [emptied[0]?.user ?? ''], ticked: [] }, work);
      if (reason) failures.push({ name: basename(path), reason });
    });
  }
  await step('The copies', async () => {
    const copies = await eraseMatches(engine, token, matchIds, work, mended);
    receipt.copies.erased = copies.erased;
    failures.push(...copies.failures);
  });
  await step('Their names', () => eachMemory(engine, asked, (memory) => dropNames(memory, who.names), work));
  await step('The watch', async () => {
    const sources = [
      ...selection.entries.flatMap(({ wordings }) => wordings),
      ...selection.turns.map(({ user }) => user),
      ...who.authors.map(({ name }) => name),
    ];
    receipt.watched = await startWatch(engine, asked, plan.words, sources);
  });
  [selection.entries, selection.turns, plan.emptied] = [[], [], []];
  engine.memory(asked).meaning?.models.forget();
  return receipt;
}

export function eraseSubject(
  engine: Engine,
  confirmed: Confirmed,
  { progress }: Work,
): Promise<SubjectReceipt> {
  const plan = planOf(engine, confirmed.token);
  return engine.confirmations.once(confirmed.token, 'trace', () =>
    run(engine, plan, confirmed, { progress }),
  );
}
