// Which calls are actions that Undo can take back, and what each is called.

import type { z } from 'zod';
import type { CallName, Contract, Result } from '../../shared/contract/index.ts';
import type { BulkOutcome, Edited, UndoStep } from '../../shared/contract/memory.ts';
import type { Undoable, undoCalls } from '../../shared/contract/undo.ts';
import { countByKindInWords, factIdOf, factRef, kindOfRef, type Ref } from '../../shared/entries.ts';
import { outdatedChats } from '../engine/chats/outdated.ts';
import { undoAll } from '../engine/edit.ts';
import type { Engine } from '../engine/engine.ts';
import { aliasReversal } from '../engine/names.ts';
import { readReviewState, setDismissed, updateReviewState } from '../engine/review/review-state.ts';
import { type Place, undoStacks } from '../engine/undo.ts';
import { digest } from '../platform/confirmations.ts';
import { currentJournal, type Journal } from '../sources/facts/journal.ts';
import type { Handlers } from './handlers.ts';

type Parsed<Name extends CallName> = z.output<Contract[Name]['input']>;

interface ActionCall<Input, Outcome> {
  name(input: Input, outcome: Outcome): string;
  /** False for an input that cannot be undone. */
  when?(input: Input): boolean;
  /** All that memory said before it is still said, if elsewhere. */
  onlyMoves?: true;
  /** For a call that writes only to our own state. It is asked before the call. */
  reversal?(engine: Engine, input: Input): () => unknown;
}

function entries(refs: Ref[]): string {
  const [ref = ''] = refs;
  if (refs.length !== 1) return countByKindInWords(refs);
  return factIdOf(ref) === undefined ? `a ${kindOfRef(ref)}` : `fact #${factIdOf(ref)}`;
}

const EDITS: Partial<Record<Edited['status'], string>> = {
  added: 'adding',
  changed: 'changing',
  resumed: 'resuming',
  corrected: 'correcting',
  ended: 'ending',
  exists: 'ending',
  reverted: 'reverting',
};

const edit = {
  name: (input: { ref: Ref } | { factId: number }, { status }: Edited): string =>
    `${EDITS[status] ?? 'editing'} ${entries(['ref' in input ? input.ref : factRef(input.factId)])}`,
};

const rating = (refs: Ref[], helpful: boolean): string =>
  `marking ${entries(refs)} as ${helpful ? 'helpful' : 'unhelpful'}`;

const ending = (refs: Ref[]): string =>
  `${refs.some((ref) => factIdOf(ref) !== undefined) ? 'ending' : 'removing'} ${entries(refs)}`;

const ACTIONS: { [Name in CallName]?: ActionCall<Parsed<Name>, Result<Name>> } = {
  'facts.add': {
    name: (_, { ref, status }) => `${status === 'added' ? 'adding' : 'editing'} ${entries([ref])}`,
  },
  'facts.change': edit,
  'facts.correct': edit,
  'facts.label': edit,
  'facts.end': edit,
  'facts.revert': edit,
  'facts.feedback': { name: ({ helpful }, { ref }) => rating([ref], helpful) },
  'memory.edit': edit,
  'memory.bulk': {
    name({ action }, { refs }) {
      if (action.kind === 'end') return ending(refs);
      if (action.kind === 'feedback') return rating(refs, action.helpful);
      return `${action.kind === 'tag' ? 'tagging' : 'changing the category of'} ${entries(refs)}`;
    },
  },
  'review.decide': {
    // A merge marks the whole file.
    when: ({ verdict }) => verdict.kind !== 'merge',
    name({ verdict: { kind } }, { refs, done, deleted }) {
      if (kind === 'rewrite') return `editing ${entries(refs)}${refs.length > 1 ? ' into one' : ''}`;
      if (deleted && done.length > 0) return `deleting ${entries(refs)}`;
      if (kind === 'wrong') return `marking ${entries(refs)} as wrong`;
      return kind === 'true' ? `confirming ${entries(refs)}` : ending(refs);
    },
  },
  'history.restore': { name: ({ ref }) => `restoring a wording of ${entries([ref])}` },
  'review.takeBack': { name: (_, { refs }) => `taking back ${entries(refs)}` },
  'review.dismiss': {
    name: ({ items, dismissed }) =>
      `${dismissed ? 'dismissing' : 'restoring'} ${items.length === 1 ? 'an item' : `${items.length} items`} in Review`,
    reversal:
      (engine, { items, dismissed, ...named }) =>
      () =>
        setDismissed(engine.memory(named), items, !dismissed),
  },
  'consolidation.accept': { name: ({ id }) => (id === 'promote' ? 'promoting a fact' : 'demoting a note') },
  'consolidation.reject': { name: () => 'rejecting a proposal' },
  'review.looked': {
    name: () => 'marking the changes as seen',
    reversal(engine, named) {
      const { lookedAt } = readReviewState(engine.memory(named));
      return () => updateReviewState(engine.memory(named), (own) => Object.assign(own, { lookedAt }));
    },
  },
  'entities.alias': { when: ({ join }) => !join, name: () => 'adding an alias', reversal: aliasReversal },
  'entities.removeAlias': { name: () => 'removing an alias', reversal: aliasReversal },
  'replace.apply': {
    name: (_, { replaced }) => `replacing a value in ${entries(replaced.map(({ ref }) => ref))}`,
  },
  'notes.add': { name: () => 'adding a note' },
  'notes.edit': { name: () => 'editing a note' },
  'notes.remove': { name: () => 'removing a note' },
  'notes.shift': { name: ({ direction }) => `moving a note ${direction}` },
  'notes.split': { name: () => 'splitting a note', onlyMoves: true },
  'notes.evict': { name: () => 'evicting notes', onlyMoves: true },
};

/** After these, no text may be left in RAM, even if none of it was found in a store. */
const ERASING = /^forget\.commit$|\.erase|^entities\.delete$/;
/** These are no action of a person's. */
const UNSEEN = /^undo\.|^memory\.undo$|^notes\.autoEvict$/;

/** Released callers ask for an undo by the steps that they were given. */
const keyOf = (steps: UndoStep[]): string =>
  digest(
    steps.map((step) =>
      Object.entries(step)
        .filter(([, value]) => value !== undefined)
        .sort(),
    ),
  );

/** Answers a call. One that writes and is not listed above clears the way back. */
export async function asAction(
  engine: Engine,
  name: CallName,
  input: object,
  answer: () => unknown,
): Promise<unknown> {
  if (UNSEEN.test(name)) return answer();
  const stacks = undoStacks(engine);
  if (ERASING.test(name)) {
    const outcome = await answer();
    stacks.dropAll();
    engine.modelsInUse.forget();
    return outcome;
  }
  const call = ACTIONS[name] as ActionCall<object, unknown> | undefined;
  if (!call || call.when?.(input) === false) return stacks.pass(input, answer);

  const naming = {
    name: (outcome: unknown) => call.name(input, outcome),
    key: (outcome: unknown) => keyOf((outcome as Partial<Edited> | null)?.undo ?? []),
  };
  let journal: Journal | undefined;
  const [outcome, action] = await stacks.record(input, naming, async () => {
    journal = currentJournal();
    const restore = call.reversal?.(engine, input);
    const answered = await answer();
    if (restore) journal?.reversals.push({ restore });
    return answered;
  });
  if (!outcome) return outcome;
  const openChats =
    journal && !call.onlyMoves ? outdatedChats(engine, journal, (input as Place).profile) : [];
  const warnings = [...(journal?.warnings ?? [])];
  const added: Undoable = {
    ...(action && { action }),
    ...(openChats.length > 0 && { openChats }),
    ...(warnings.length > 0 && { warnings }),
  };
  return Object.keys(added).length > 0 ? { ...outcome, ...added } : outcome;
}

/** Exactly, while the stack has the action that gave these steps. Otherwise by the steps themselves. */
export async function undoSteps(engine: Engine, place: Place, steps: UndoStep[]): Promise<BulkOutcome> {
  const stacks = undoStacks(engine);
  const undone = await stacks.undoByKey(place, keyOf(steps));
  if (!undone) return stacks.pass(place, () => undoAll(engine.memory(place), steps));
  const { refs, skipped } = undone;
  return {
    refs: [...refs, ...steps.flatMap((step) => ('ref' in step ? step.ref : []))],
    done: refs.flatMap((ref) => factIdOf(ref) ?? []),
    skipped,
    undo: [],
  };
}

export const undoHandlers = (engine: Engine): Handlers<typeof undoCalls> => ({
  'undo.next': (place) => undoStacks(engine).next(place),
  async 'undo.last'({ action, ...place }) {
    const undone = await undoStacks(engine).undoLast(place, action);
    if (undone && place.profile) engine.emit({ type: 'notes.changed', profile: place.profile });
    return undone;
  },
});
