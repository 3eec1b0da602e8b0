// The answers to an item about several entries: two to weigh against each other, or a group with one to keep.

import { ArrowLeft, ArrowRight, CalendarX, Equal, Merge, PencilLine, X } from 'lucide-react';
import type { Decided } from '../../../shared/contract/review.ts';
import { allCan, countByKindInWords } from '../../../shared/entries.ts';
import type { Evidence, InboxEntry, Judged } from '../../../shared/review.ts';
import { plural } from '../../ui/index.ts';
import {
  type Choice,
  type Context,
  describeGone,
  dismiss,
  forgetChoice,
  isFact,
  type Warning,
} from './choices.ts';
import { claimsLost, startingClaims } from './claims.ts';
import { andCopies, capitalised, fateOf, MERGE_WARNING, nameIn, REVERT_WARNING } from './wording.ts';

const rowsOf = ({ rows }: Context, entries: Judged[]): Evidence[] =>
  rows.filter((row) => entries.some(({ ref }) => ref === row.ref));

/** It starts from `base`. A note takes the text if there is one, so that it stays in every prompt. */
function editIntoOne(
  context: Context,
  keys: string,
  base: Judged,
  others: Judged[],
  copies: Judged[] = [],
): Choice[] {
  const [[first], rest] = [rowsOf(context, [base]), rowsOf(context, others)];
  if (!first || rest.length === 0 || rest.length < others.length) return [];
  const entries = [base, ...others, ...copies];
  if (!allCan('edit', entries)) return [];
  const run = (): void =>
    context.edit({
      title: 'Edit them into one',
      entries,
      rows: rowsOf(context, entries),
      target: ([base, ...others].find((one) => !isFact(one)) ?? base).ref,
      start: startingClaims(first, rest),
    });
  const effect = `Starts from ${others.length > 1 ? 'all' : 'both'}.`;
  return [{ keys, title: 'Edit them into one…', effect, icon: PencilLine, run }];
}

/** Why the agent would be left with neither. */
function unheard({ inbox }: Context, kept: Evidence | undefined): string | undefined {
  if (kept?.kind !== 'fact')
    return kept?.unsent && `The agent is not sent the one that stays. ${kept.unsent.reason}`;
  if (kept.trust < inbox.minTrust)
    return `The trust of #${kept.factId} is too low for the agent to recall it.`;
  return undefined;
}

interface Ruling extends Pick<Choice, 'keys' | 'title' | 'icon'> {
  kind: 'changed' | 'wrong' | 'end';
  keep: Judged;
  /** Those that go, and the copies that go with them. */
  going: Judged[];
  copies?: Judged[];
  instead?: Choice | undefined;
}

function warningOf(context: Context, ruling: Ruling, name: string): Warning | undefined {
  const { kind, keep, going, copies = [], instead } = ruling;
  const claims = claimsLost(rowsOf(context, going), keep.ref);
  const reverts = kind === 'wrong' && [...going, ...copies].some(({ seq }) => seq > 1);
  const texts = [
    reverts && REVERT_WARNING,
    unheard(context, rowsOf(context, [keep])[0]),
    claims.length > 0 &&
      `${capitalised(nameIn(context.entry, keep.ref))} does not seem to say ${claims.length > 1 ? 'these things' : 'this'}, so the agent would no longer be told:`,
  ].filter(Boolean);
  if (texts.length === 0) return undefined;
  const [question, verb] =
    kind === 'wrong'
      ? [`Mark ${name} as wrong${andCopies(copies)}?`, 'Mark as wrong']
      : [`Let ${name} go${andCopies(copies)}?`, going.length > 1 ? 'Let them go' : 'Let it go'];
  return { question, verb, text: texts.join(' '), claims, instead: claims.length > 0 ? instead : undefined };
}

/** One entry stays and others go. It asks first if the agent would lose more than the matter at hand. */
function giveWay(context: Context, ruling: Ruling): Choice {
  const { entry, inbox, verdicts } = context;
  const { keys, title, icon, kind, keep, going, copies = [] } = ruling;
  const facts = [...going, ...copies];
  const [only] = going.length === 1 ? going : [];
  const name = only ? nameIn(entry, only.ref) : `the other ${going.length.toLocaleString('en')}`;
  if (!allCan('end', facts)) {
    const effect = `${capitalised(name)} ${only ? 'is' : 'are'} forgotten${andCopies(copies)}.`;
    return { ...forgetChoice(facts, `${title}…`, keys), icon, effect };
  }
  const isStruck = kind === 'wrong' && inbox.canEnd && going.every(isFact);
  const warning = warningOf(context, ruling, name);
  const fate = isStruck
    ? `${capitalised(name)} ${only ? 'was' : 'were'} never true${andCopies(copies)}.`
    : fateOf(capitalised(name), going, inbox, copies);
  const lost = warning?.claims?.length ?? 0;
  const describe = (outcome: Decided): string =>
    isStruck
      ? `Marked ${outcome.refs.length === 1 && outcome.done[0] ? `#${outcome.done[0]}` : countByKindInWords(outcome.refs)} as wrong`
      : describeGone(outcome);
  return {
    keys,
    icon,
    warning,
    title: warning ? `${title}…` : title,
    effect: lost > 0 ? `Loses ${plural(lost, 'claim')}. ${fate}` : fate,
    run: () => verdicts.decide({ kind, keep, facts }, describe),
  };
}

/** A note's day is only when it was first seen, so only facts are known to be in order. */
function isInOrder([older, newer]: Evidence[]): boolean {
  const began = (row: Evidence): string => `${row.validFrom ?? row.recordedOn} ${row.recordedAt}`;
  return older?.kind === 'fact' && newer?.kind === 'fact' && began(older) <= began(newer);
}

/** Of two that say the same, the one that stays: it loses fewer claims, or is a note, or else is the later. */
function fuller(context: Context, older: Judged, newer: Judged): [Judged, Judged] {
  const cost = (kept: Judged, going: Judged): number =>
    2 * claimsLost(rowsOf(context, [going]), kept.ref).length + Number(isFact(kept));
  return cost(older, newer) < cost(newer, older) ? [older, newer] : [newer, older];
}

export const isPair = ({ kind, facts }: InboxEntry): boolean =>
  kind === 'conflict' || (kind === 'related' && facts.length === 2);

export function pairChoices(context: Context): Choice[] {
  const { entry, rows } = context;
  const [older, newer] = entry.facts as [Judged, Judged];
  const edit = editIntoOne(context, 'e', newer, [older], entry.copies?.flat());
  const drop = (going: Judged, ruling: Pick<Ruling, 'keys' | 'title' | 'icon' | 'kind'>): Choice =>
    giveWay(context, {
      ...ruling,
      keep: going === older ? newer : older,
      going: [going],
      copies: entry.copies?.[entry.facts.indexOf(going)],
      instead: edit[0],
    });
  const [forward, backward] =
    entry.kind === 'conflict'
      ? ['It changed to the second', 'It changed to the first']
      : isInOrder(rows)
        ? ['The newer replaces it', 'The older still holds']
        : ['Second replaces first', 'First replaces second'];
  const [, copy] = fuller(context, older, newer);
  return [
    drop(older, { keys: 'c', kind: 'changed', title: forward, icon: ArrowRight }),
    drop(newer, { keys: 'r', kind: 'changed', title: backward, icon: ArrowLeft }),
    drop(older, { keys: '1', kind: 'wrong', title: 'The first was wrong', icon: X }),
    drop(newer, { keys: '2', kind: 'wrong', title: 'The second was wrong', icon: X }),
    ...(entry.kind === 'related'
      ? [drop(copy, { keys: 's', kind: 'end', title: 'Same thing', icon: Equal })]
      : []),
    ...edit,
    dismiss(context, 'Both are true'),
  ];
}

function merge({ inbox, verdicts, keep, rest }: Context): Choice[] {
  if (!inbox.canMerge || ![keep, ...rest].every(isFact)) return [];
  const into = `into #${keep.factId}`;
  return [
    {
      keys: 'm',
      title: `Merge ${into}…`,
      effect: 'It gains their counts and keywords.',
      icon: Merge,
      warning: {
        question: `Merge ${plural(rest.length, 'fact')} ${into}?`,
        text: MERGE_WARNING,
        verb: 'Merge',
      },
      run: () =>
        verdicts.decide(
          { kind: 'merge', keep, facts: rest },
          ({ refs }) => `Merged ${plural(refs.length, 'fact')} ${into}`,
        ),
    },
  ];
}

export function groupChoices(context: Context): Choice[] {
  const { entry, inbox, keep, rest } = context;
  const isDuplicate = entry.kind === 'duplicate';
  const leave = dismiss(context, isDuplicate ? 'They are different' : 'All are true');
  // What would be lost is known only once they have been read.
  if (rest.length === 0 || (!isDuplicate && rowsOf(context, [keep]).length === 0)) return [leave];
  const kept = nameIn(entry, keep.ref);
  const others = rest.length === 1 ? 'the other' : `the other ${rest.length.toLocaleString('en')}`;
  // Among duplicates `e` has always ended the rest.
  const edit = editIntoOne(context, isDuplicate ? 'c' : 'e', keep, rest);
  const drop = (ruling: Pick<Ruling, 'keys' | 'title' | 'icon' | 'kind'>): Choice =>
    giveWay(context, { ...ruling, keep, going: rest, instead: edit[0] });
  const verb = inbox.canEnd && rest.every(isFact) ? 'end' : 'remove';
  const rulings = isDuplicate
    ? [
        ...merge(context),
        drop({ keys: 'e', kind: 'end', title: `Keep ${kept} and ${verb} ${others}`, icon: CalendarX }),
      ]
    : [
        drop({
          keys: 'c',
          kind: 'changed',
          title: `${capitalised(kept)} replaces ${others}`,
          icon: ArrowRight,
        }),
        drop({ keys: 's', kind: 'end', title: 'Same thing', icon: Equal }),
        drop({ keys: 'w', kind: 'wrong', title: `Only ${kept} was right`, icon: X }),
      ];
  return [...rulings, ...edit, leave];
}
