import type { Day } from '../../../shared/days.ts';
import {
  type ExplainedFact,
  MOST_RECALLED,
  type Prediction,
  type RecallOutcome,
  type RecallPreview,
} from '../../../shared/recall.ts';
import { formatCount, formatDay, reasonsOf, type Tone } from '../../ui/index.ts';

export const LABELS: Record<RecallOutcome, { title: string; tone: Tone }> = {
  recalled: { title: 'Recalled', tone: 'success' },
  quarantined: { title: 'Quarantined', tone: 'danger' },
  low_trust: { title: 'Low trust', tone: 'warning' },
  budget: { title: 'Over budget', tone: 'warning' },
  outranked: { title: 'Outranked', tone: 'neutral' },
  repeat: { title: 'Just shown', tone: 'neutral' },
  ended: { title: 'Ended', tone: 'neutral' },
  replaced: { title: 'Earlier wording', tone: 'neutral' },
  other_person: { title: 'Someone else', tone: 'neutral' },
  unrelated: { title: 'Other meaning', tone: 'neutral' },
  restated: { title: 'Said already', tone: 'neutral' },
  weak: { title: 'Weak match', tone: 'neutral' },
};

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** Empty for a fact that is in: its words say why. */
export function whyOut(fact: ExplainedFact, settings: RecallPreview['settings'], today: Day): string {
  const day = fact.until ? ` on ${formatDay(fact.until, today)}` : '';
  const reasons: Record<RecallOutcome, string> = {
    recalled: '',
    quarantined: reasonsOf(fact.findings).join(' '),
    low_trust: `Its trust is under ${settings.minTrust.toFixed(2)}, the least that is recalled.`,
    budget: `Its line does not fit in the budget of ${formatCount(settings.maxTokens)} tokens.`,
    outranked: `It matches, but a block holds only ${MOST_RECALLED} facts.`,
    repeat: 'The conversation was shown it a moment ago.',
    ended: `It ended${day}, and only current facts are recalled.`,
    replaced: `This wording was replaced${day}, and the present one does not match.`,
    other_person: 'It is about someone else than the message asks about.',
    unrelated: 'It shares words with the message, but the models find that it does not answer.',
    restated: 'A fact that ranks higher says the same.',
    weak:
      fact.lacking.length > 0
        ? 'It shares too little with the message.'
        : 'What it shares is too common, or the message reads as small talk.',
  };
  return reasons[fact.outcome];
}

export function whyNothing({ words, missed }: RecallPreview): string {
  if (words.length === 0) return 'This reads as a greeting or small talk, so no fact is looked up.';
  if (missed.some(({ outcome }) => outcome !== 'weak'))
    return 'Facts match, but are left out for the reasons below.';
  return missed.length > 0 ? 'No fact answers this closely enough.' : 'No fact comes near this message.';
}

/** What stands in the place of the facts: the answer, and its reason. */
export function whyNoneSent({ ranking, exact, basis }: Prediction, isAsked: boolean): [string, string] {
  if (ranking === 'none') return ['None.', basis];
  if (ranking === 'unknown') return ['Unknown.', basis];
  if (!isAsked) return ['Try a message', 'to see which facts the agent is handed before it answers.'];
  const who = ranking === 'palimpsest' ? 'Palimpsest' : 'The provider';
  return [exact ? 'None.' : 'Probably none.', `${who} finds no fact to send for this message.`];
}
