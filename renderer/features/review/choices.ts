// What the user can answer to each kind of item.

import {
  ArrowLeft,
  ArrowRight,
  CalendarX,
  Check,
  CheckCheck,
  Eraser,
  type LucideIcon,
  Merge,
  SpellCheck,
  ThumbsUp,
  X,
} from 'lucide-react';
import type { InboxEntry } from '../../../shared/contract/review.ts';
import type { Ref, Seen } from '../../../shared/entries.ts';
import { countByKindInWords } from '../../../shared/entries.ts';
import { openEditorOf, openForget } from '../../app/index.ts';
import { describeEnded, plural } from '../../ui/index.ts';
import type { Verdicts } from './use-verdicts.ts';
import { andCopies, MERGE_WARNING, nameIn, REVERT_WARNING } from './wording.ts';

export interface Choice {
  keys: string;
  title: string;
  /** What it will do. */
  effect: string;
  icon: LucideIcon;
  /** For what cannot be undone: it runs only once this is confirmed. */
  warning?: { question: string; text: string; verb: string };
  run(): unknown;
}

interface Context {
  entry: InboxEntry;
  verdicts: Verdicts;
  /** Whether a fact can be ended. A note can always be taken out of its file. */
  canEnd: boolean;
  /** False where a merge would lock the agent's plugin out. */
  canMerge: boolean;
  /** Of duplicates: the one to keep, and those that go. */
  keep: Seen;
  rest: Seen[];
}

/** The one choice that writes nothing to the store. */
export const DISMISS_KEY = 'd';

const refsOf = (entries: Seen[]): Ref[] => entries.map(({ ref }) => ref);
const isFact = ({ factId }: Seen): boolean => factId !== undefined;
const mayEnd = ({ canEnd }: Context, entries: Seen[]): boolean => canEnd || !entries.some(isFact);
const NOTE_GOES = 'is taken out of its file. You can undo it.';

const dismiss = ({ entry, verdicts }: Context, title: string): Choice => ({
  keys: DISMISS_KEY,
  title,
  effect: `Not asked again until ${entry.facts.length > 1 ? 'one' : 'it'} changes.`,
  icon: entry.facts.length > 1 ? CheckCheck : Check,
  run: () => verdicts.dismiss([entry], 'Dismissed'),
});

const forget = (facts: Seen[], title: string, keys = 'backspace'): Choice => ({
  keys,
  title,
  effect: 'Erased for good, after a preview.',
  icon: Eraser,
  run: () => openForget(refsOf(facts)),
});

function conflictChoices(context: Context): Choice[] {
  const { entry, verdicts } = context;
  const [older, newer] = entry.facts as [Seen, Seen];
  const withCopies = (fact: Seen): Seen[] => [fact, ...(entry.copies?.[entry.facts.indexOf(fact)] ?? [])];
  const copiesOf = (one: Seen): Seen[] => withCopies(one).slice(1);
  const ordinal = (one: Seen): string => (one === older ? 'first' : 'second');
  const changed = (keys: string, icon: LucideIcon, old: Seen, keep: Seen): Choice[] =>
    mayEnd(context, withCopies(old))
      ? [
          {
            keys,
            title: `It changed to the ${ordinal(keep)}`,
            icon,
            effect: isFact(old)
              ? `#${old.factId} ends${andCopies(copiesOf(old))}. Its history stays.`
              : `The ${ordinal(old)} is taken out of its file${andCopies(copiesOf(old))}. You can undo it.`,
            run: () =>
              verdicts.decide({ kind: 'changed', keep, facts: withCopies(old) }, (done) =>
                isFact(old) && done.length === 1 && done[0] === old.ref
                  ? `Ended #${old.factId}`
                  : describeEnded(done),
              ),
          },
        ]
      : [];
  const wrong = (keys: string, fact: Seen, keep: Seen): Choice => {
    const title = `The ${ordinal(fact)} was wrong`;
    if (!mayEnd(context, withCopies(fact)))
      return forget(withCopies(fact), `Forget the ${ordinal(fact)}${andCopies(copiesOf(fact))}…`, keys);
    const wasEdited = withCopies(fact).some(({ seq }) => seq > 1);
    const warning = {
      question: `Mark ${nameIn(entry, fact.ref)} as wrong${andCopies(copiesOf(fact))}?`,
      text: REVERT_WARNING,
      verb: 'Mark as wrong',
    };
    return {
      keys,
      title: wasEdited ? `${title}…` : title,
      effect: isFact(fact)
        ? `#${fact.factId} was never true${andCopies(copiesOf(fact))}.`
        : `It is taken out of its file${andCopies(copiesOf(fact))}. You can undo it.`,
      warning: wasEdited ? warning : undefined,
      icon: X,
      run: () =>
        verdicts.decide({ kind: 'wrong', keep, facts: withCopies(fact) }, (done) =>
          isFact(fact)
            ? `Marked ${done.length === 1 && done[0] === fact.ref ? `#${fact.factId}` : countByKindInWords(done)} as wrong`
            : describeEnded(done),
        ),
    };
  };
  return [
    ...changed('c', ArrowRight, older, newer),
    ...changed('r', ArrowLeft, newer, older),
    wrong('1', older, newer),
    wrong('2', newer, older),
    dismiss(context, 'Both are true'),
  ];
}

function duplicateChoices(context: Context): Choice[] {
  const { entry, verdicts, canMerge, keep, rest } = context;
  const kept = nameIn(entry, keep.ref);
  const others = rest.length === 1 ? 'the other' : `the other ${rest.length.toLocaleString('en')}`;
  const merge: Choice[] =
    canMerge && [keep, ...rest].every(isFact)
      ? [
          {
            keys: 'm',
            title: `Merge into #${keep.factId}…`,
            effect: 'It gains their counts and keywords.',
            icon: Merge,
            warning: {
              question: `Merge ${plural(rest.length, 'fact')} into #${keep.factId}?`,
              text: MERGE_WARNING,
              verb: 'Merge',
            },
            run: () =>
              verdicts.decide(
                { kind: 'merge', keep, facts: rest },
                (done) => `Merged ${plural(done.length, 'fact')} into #${keep.factId}`,
              ),
          },
        ]
      : [];
  const ofFacts = rest.every(isFact);
  const end: Choice = {
    keys: 'e',
    title: `Keep ${kept} and ${ofFacts ? 'end' : 'remove'} ${others}`,
    effect: ofFacts ? 'Their history stays.' : `A note ${NOTE_GOES}`,
    icon: CalendarX,
    run: () =>
      verdicts.decide({ kind: 'end', keep, facts: rest }, (done) =>
        ofFacts ? `Kept ${kept} and ended ${plural(done.length, 'copy', 'copies')}` : describeEnded(done),
      ),
  };
  const removals = [
    ...merge,
    mayEnd(context, rest) ? end : forget(rest, `Keep ${kept} and forget ${others}…`),
  ];
  return [...(rest.length > 0 ? removals : []), dismiss(context, 'They are different')];
}

function factChoices(context: Context): Choice[] {
  const { entry, verdicts, keep } = context;
  const { kind, facts } = entry;
  const { factId } = keep;
  if (kind === 'returned') return [forget(facts, 'Forget it again…'), dismiss(context, 'Let it stay')];
  const end: Choice = {
    keys: 'e',
    title: !factId ? 'Remove it' : kind === 'junk' ? 'End it' : 'It is no longer true',
    effect: factId ? 'It ends. Its history stays.' : `It ${NOTE_GOES}`,
    icon: CalendarX,
    run: () =>
      verdicts.decide({ kind: 'end', facts }, (done) => (factId ? `Ended #${factId}` : describeEnded(done))),
  };
  const vouch: Choice = {
    keys: 'y',
    title: 'It is true',
    effect:
      kind === 'inferred' ? 'Recorded as confirmed by you.' : 'Its trust goes back to that of a new fact.',
    icon: ThumbsUp,
    run: () => verdicts.decide({ kind: 'true', facts }, () => `Confirmed #${factId}`),
  };
  const correct: Choice = {
    keys: 'c',
    title: 'Correct it…',
    effect: 'Say what is right instead.',
    icon: SpellCheck,
    run: () => openEditorOf(keep.ref, 'correct'),
  };
  return [
    ...(kind === 'junk' ? [] : [vouch]),
    ...(mayEnd(context, facts) ? [end] : []),
    correct,
    forget(facts, 'Forget it…'),
    dismiss(context, kind === 'junk' ? 'Keep it' : 'Leave it as it is'),
  ];
}

export function choicesFor(context: Context): Choice[] {
  const { kind } = context.entry;
  return (kind === 'conflict' ? conflictChoices : kind === 'duplicate' ? duplicateChoices : factChoices)(
    context,
  );
}
