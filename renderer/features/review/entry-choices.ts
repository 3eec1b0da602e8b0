// The answers to an item about one entry.

import { CalendarX, Scissors, SpellCheck, ThumbsUp } from 'lucide-react';
import { allCan } from '../../../shared/entries.ts';
import { openEditorOf } from '../../app/index.ts';
import { plural } from '../../ui/index.ts';
import { type Choice, type Context, describeGone, dismiss, forgetChoice, isFact } from './choices.ts';
import { otherClaims } from './claims.ts';
import { fateOf } from './wording.ts';

const forget = ({ keep }: Context, title: string): Choice => forgetChoice([keep], title);

const end = ({ keep, inbox, verdicts }: Context, title: string): Choice => ({
  keys: 'e',
  title,
  effect: fateOf('It', [keep], inbox),
  icon: CalendarX,
  run: () => verdicts.decide({ kind: 'end', facts: [keep] }, describeGone),
});

/** One stale claim among several is cut out, as the rest may well hold. */
function passedChoices(context: Context): Choice[] {
  const { keep, rows, edit } = context;
  const others = rows.flatMap(otherClaims);
  const draft = { entries: [keep], rows, target: keep.ref };
  const cut: Choice = {
    keys: 'x',
    title: 'That part is over…',
    effect: 'Cut it out, and keep the rest.',
    icon: Scissors,
    run: () => edit({ ...draft, title: 'Cut out what is over', start: others }),
  };
  const warning = {
    question: 'Is all of it over?',
    text: `It also makes ${plural(others.length, 'other claim')}, which the agent would no longer be told.`,
    verb: 'All of it is over',
    claims: others,
    instead: cut,
  };
  const update: Choice = {
    keys: 'c',
    title: 'Edit it…',
    effect: 'Say how things stand now.',
    icon: SpellCheck,
    run: () =>
      edit({
        ...draft,
        title: 'Bring it up to date',
        start: rows.map(({ content, findings }) => ({ text: content, findings, matches: [] })),
      }),
  };
  return [
    ...(others.length > 0
      ? [cut, { ...end(context, 'All of it is over…'), warning }]
      : [end(context, 'It is over')]),
    update,
    forget(context, 'Forget it…'),
    dismiss(context, 'It is still true'),
  ];
}

export function entryChoices(context: Context): Choice[] {
  const { entry, verdicts, keep, inbox } = context;
  const { kind, facts } = entry;
  if (kind === 'returned') return [forget(context, 'Forget it again…'), dismiss(context, 'Let it stay')];
  if (!allCan('end', [keep])) return [forget(context, 'Forget it…'), dismiss(context, 'Leave it as it is')];
  if (kind === 'passed') return passedChoices(context);
  const vouch: Choice = {
    keys: 'y',
    title: 'It is true',
    effect:
      kind === 'inferred' ? 'Recorded as confirmed by you.' : 'Its trust goes back to that of a new fact.',
    icon: ThumbsUp,
    run: () => verdicts.decide({ kind: 'true', facts }, () => `Confirmed #${keep.factId}`),
  };
  const correct: Choice = {
    keys: 'c',
    title: 'Correct it…',
    effect: 'Say what is right instead.',
    icon: SpellCheck,
    run: () => openEditorOf(keep.ref, 'correct'),
  };
  const removal = isFact(keep) && inbox.canEnd ? 'End it' : 'Remove it';
  return [
    ...(kind === 'junk' || !isFact(keep) ? [] : [vouch]),
    end(context, kind === 'junk' ? removal : 'It is no longer true'),
    correct,
    forget(context, 'Forget it…'),
    dismiss(context, kind === 'junk' ? 'Keep it' : 'Leave it as it is'),
  ];
}
