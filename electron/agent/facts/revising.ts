// The actions that write a fact's wording, dates or labels.

import { Failure, isFailure } from '../../../shared/failure.ts';
import type { Memory } from '../../engine/memory.ts';
import * as store from '../../sources/facts/store/index.ts';
import { currentVersion } from '../../sources/facts/store/rows.ts';
import * as writes from '../../sources/facts/writes.ts';
import type { Session } from '../session.ts';
import type { Answer } from '../tool.ts';
import type { Action } from './action.ts';
import { type Args, required } from './arguments.ts';
import { assertNotBarred, type Draft, draftNotes, draftOf, FORGOTTEN_HINT, isBarred } from './draft.ts';
import { neighboursJson } from './neighbours.ts';

/** The ids of the facts that this run has added. */
const addedHere = (): Set<number> => new Set();

function addedJson(added: store.Added, draft: Draft): Answer {
  const { factId, status, mergedFrom, confirmed } = added;
  if (status === 'past_version') {
    const hint = `Fact ${factId} once said this, and no longer does. If it is true again, use change on that fact.`;
    return { fact_id: factId, status, stored: false, hint };
  }
  return {
    fact_id: factId,
    status,
    merged_from: mergedFrom,
    ...(confirmed && { confirmed: confirmed.confirmed, confirmations: confirmed.confirmations }),
    ...draftNotes(draft, status === 'added', added.forgottenBefore),
  };
}

/** The fact is stored by now, so a read that fails only makes the answer shorter. */
async function describeNeighbours(memory: Memory, content: string, factId: number): Promise<Answer> {
  const { neighboursOf } = await import('../../engine/review/neighbours.ts');
  try {
    return neighboursJson(await neighboursOf(memory, content, factId), memory.withholds);
  } catch (error) {
    if (!isFailure(error)) throw error;
    return {};
  }
}

export const add: Action = async (args, session) => {
  const content = required(args, 'content');
  if (args.supersedes !== undefined) {
    return { ...(await change({ ...args, fact_id: args.supersedes }, session)), superseded: args.supersedes };
  }
  const memory = session.memory({ create: true });
  const draft = draftOf(memory.facts.store, args, session);
  const input = { ...draft, content: draft.content ?? content };
  const answer = await memory.facts.write((tx): Answer => {
    if (isBarred(tx.store, draft, session)) {
      const factId = tx.store.wasForgotten(input.content)?.factId ?? null;
      return { fact_id: factId, status: 'forgotten', stored: false, hint: FORGOTTEN_HINT };
    }
    const added = writes.add(tx, input);
    if (added.status === 'added') session.engine.keep(addedHere).add(added.factId);
    return addedJson(added, draft);
  });
  if (answer.status !== 'added') return answer;
  const neighbours = await describeNeighbours(memory, input.content, Number(answer.fact_id));
  return { ...answer, ...neighbours, hint: answer.hint ?? neighbours.hint };
};

export const NO_HISTORY_HINT =
  'This store keeps no history, so the old text is gone. The holographic plugin would have kept it.';

/** Runs a write that may give an existing fact a new text. */
function revise(
  args: Args,
  session: Session,
  write: (tx: store.Tx, input: Draft & { factId: number }) => Answer,
): Promise<Answer> {
  const factId = required(args, 'fact_id');
  const memory = session.memory();
  const draft = draftOf(memory.facts.store, args, session);
  return memory.facts.write((tx) => {
    assertNotBarred(tx.store, draft, session);
    const before = store.readFact(tx.store, factId)?.content;
    const answer = write(tx, { ...draft, factId });
    const overwritten = !tx.store.layout.history && before !== store.readFact(tx.store, factId)?.content;
    return overwritten ? { ...answer, history_kept: false, hint: NO_HISTORY_HINT } : answer;
  });
}

export const change: Action = (args, session) => {
  const content = required(args, 'content');
  return revise(args, session, (tx, input) => {
    const changed = writes.change(tx, { ...input, content: input.content ?? content });
    return {
      fact_id: changed.factId,
      status: changed.status,
      version: changed.version,
      previous_until: changed.previousUntil,
      ended: changed.ended,
      ...(changed.keywordsCleared && { keywords_cleared: true }),
      ...draftNotes(input, changed.status !== 'exists', changed.forgottenBefore),
    };
  });
};

/** The plugin answers a clash with another fact's text, and does not fail. */
function answerClash(error: unknown): Answer {
  if (!isFailure(error, 'duplicate')) throw error;
  return { updated: false, duplicate_of: error.details?.duplicateOf, reason: error.message };
}

export const correct: Action = (args, session) =>
  revise(args, session, (tx, input) => {
    const { factId, status, version, forgottenBefore } = writes.correct(tx, input);
    return {
      fact_id: factId,
      status,
      version,
      ...draftNotes(input, status === 'corrected', forgottenBefore),
    };
  }).catch(answerClash);

export const update: Action = (args, session) =>
  revise(args, session, (tx, input) => {
    const { factId, version, forgottenBefore } = writes.update(tx, {
      ...input,
      trustDelta: args.trust_delta,
    });
    return { updated: true, fact_id: factId, version, ...draftNotes(input, true, forgottenBefore) };
  }).catch(answerClash);

export const end: Action = async (args, session) => {
  const input = { factId: required(args, 'fact_id'), validTo: args.valid_to };
  const { status, validTo, exact } = await session.memory().facts.write((tx) => store.end(tx, input));
  return { fact_id: input.factId, status, valid_to: validTo, exact };
};

export const revert: Action = async (args, session) => {
  const factId = required(args, 'fact_id');
  const { status, currentVersion } = await session
    .memory()
    .facts.write((tx) => writes.revert(tx, { factId }));
  return {
    fact_id: factId,
    status,
    ...(currentVersion === null ? { ended: true } : { current_version: currentVersion }),
  };
};

/** A merge cannot be undone, so a scheduled job may only tidy up after itself. */
function assertOwnCopies(tx: store.Tx, copies: number[], args: Args, session: Session): void {
  const { sessionId } = session.source(session.via, args);
  for (const factId of copies) {
    const version = currentVersion(tx.store, factId);
    if (!version || session.engine.keep(addedHere).has(factId)) continue;
    if (!sessionId || version.source.sessionId !== sessionId) {
      throw new Failure(
        'not_allowed',
        `Not merged: a scheduled job may not merge away fact ${factId}, which it did not store.`,
      );
    }
  }
}

export const merge: Action = async (args, session) => {
  const { keywords, expect } = args;
  const input = { factId: required(args, 'fact_id'), from: required(args, 'from'), keywords, expect };
  const memory = session.memory();
  if (memory.facts.store.layout.has('fact_merges') && !memory.facts.canMerge) {
    throw new Failure(
      'unsupported',
      'Not merged: the installed plugin is older than 0.19, and could no longer open the store.',
    );
  }
  const merged = await memory.facts.write((tx) => {
    if (session.context === 'cron') assertOwnCopies(tx, input.from, args, session);
    return writes.merge(tx, input);
  });
  return {
    merged: merged.merged,
    into: merged.factId,
    already: merged.already,
    counts_added: merged.countsAdded,
    merged_confirmations: merged.mergedConfirmations,
    keywords: merged.keywords,
    keywords_dropped: merged.keywordsDropped,
    hint: 'The copies stay in history, and are forgotten along with the fact that was kept.',
  };
};
