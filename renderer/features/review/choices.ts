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
import type { InboxEntry, Seen } from '../../../shared/contract/review.ts';
import { openEditor, openForget } from '../../app/index.ts';
import { plural } from '../../ui/index.ts';
import type { Verdicts } from './use-verdicts.ts';
import { MERGE_WARNING, REVERT_WARNING } from './wording.ts';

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
  canEnd: boolean;
  /** False where a merge would lock the agent's plugin out. */
  canMerge: boolean;
  /** Of duplicates: the one to keep, and those that go. */
  keep: Seen;
  rest: Seen[];
}

/** The one choice that writes nothing to the store. */
export const DISMISS_KEY = 'd';

const idsOf = (facts: Seen[]): number[] => facts.map(({ factId }) => factId);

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
  run: () => openForget(idsOf(facts)),
});

function conflictChoices(context: Context): Choice[] {
  const { entry, verdicts, canEnd } = context;
  const [older, newer] = entry.facts as [Seen, Seen];
  const withCopies = (fact: Seen): Seen[] => [fact, ...(entry.copies?.[entry.facts.indexOf(fact)] ?? [])];
  const changed = (keys: string, title: string, icon: LucideIcon, old: Seen, keep: Seen): Choice => ({
    keys,
    title,
    effect: `#${old.factId} ends. Its history stays.`,
    icon,
    run: () =>
      verdicts.decide({ kind: 'changed', keep, facts: withCopies(old) }, () => `Ended #${old.factId}`),
  });
  const wrong = (keys: string, fact: Seen, keep: Seen): Choice => {
    const title = `${fact === older ? 'The first' : 'The second'} was wrong`;
    if (!canEnd)
      return forget(withCopies(fact), `Forget ${fact === older ? 'the first' : 'the second'}…`, keys);
    const wasEdited = withCopies(fact).some(({ seq }) => seq > 1);
    const warning = {
      question: `Mark #${fact.factId} as wrong?`,
      text: REVERT_WARNING,
      verb: 'Mark as wrong',
    };
    return {
      keys,
      title: wasEdited ? `${title}…` : title,
      effect: `#${fact.factId} was never true.`,
      warning: wasEdited ? warning : undefined,
      icon: X,
      run: () =>
        verdicts.decide(
          { kind: 'wrong', keep, facts: withCopies(fact) },
          () => `Marked #${fact.factId} as wrong`,
        ),
    };
  };
  return [
    ...(canEnd
      ? [
          changed('c', 'It changed to the second', ArrowRight, older, newer),
          changed('r', 'It changed to the first', ArrowLeft, newer, older),
        ]
      : []),
    wrong('1', older, newer),
    wrong('2', newer, older),
    dismiss(context, 'Both are true'),
  ];
}

function duplicateChoices(context: Context): Choice[] {
  const { verdicts, canEnd, canMerge, keep, rest } = context;
  const others = rest.length === 1 ? 'the other' : `the other ${rest.length.toLocaleString('en')}`;
  const merge: Choice[] = canMerge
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
              (done) => `Merged ${plural(done, 'fact')} into #${keep.factId}`,
            ),
        },
      ]
    : [];
  const end: Choice = {
    keys: 'e',
    title: `Keep #${keep.factId} and end ${others}`,
    effect: 'Their history stays.',
    icon: CalendarX,
    run: () =>
      verdicts.decide(
        { kind: 'end', keep, facts: rest },
        (done) => `Kept #${keep.factId} and ended ${plural(done, 'copy', 'copies')}`,
      ),
  };
  const removals = [...merge, canEnd ? end : forget(rest, `Keep #${keep.factId} and forget ${others}…`)];
  return [...(rest.length > 0 ? removals : []), dismiss(context, 'They are different')];
}

function factChoices(context: Context): Choice[] {
  const { entry, verdicts, canEnd, keep } = context;
  const { kind, facts } = entry;
  const { factId } = keep;
  if (kind === 'returned') return [forget(facts, 'Forget it again…'), dismiss(context, 'Let it stay')];
  const end: Choice = {
    keys: 'e',
    title: kind === 'junk' ? 'End it' : 'It is no longer true',
    effect: 'It ends. Its history stays.',
    icon: CalendarX,
    run: () => verdicts.decide({ kind: 'end', facts }, () => `Ended #${factId}`),
  };
  const vouch: Choice = {
    keys: 'y',
    title: 'It is true',
    effect:
      kind === 'inferred'
        ? 'Recorded as confirmed by you. No undo.'
        : 'Its trust goes back to that of a new fact.',
    icon: ThumbsUp,
    run: () => verdicts.decide({ kind: 'true', facts }, () => `Confirmed #${factId}`),
  };
  const correct: Choice = {
    keys: 'c',
    title: 'Correct it…',
    effect: 'Say what is right instead.',
    icon: SpellCheck,
    run: () => openEditor({ mode: 'correct', factId }),
  };
  return [
    ...(kind === 'junk' ? [] : [vouch]),
    ...(canEnd ? [end] : []),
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
