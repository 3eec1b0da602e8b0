// What the user can answer, and the answers that several kinds of item share.

import { Check, CheckCheck, Eraser, type LucideIcon } from 'lucide-react';
import type { Decided } from '../../../shared/contract/review.ts';
import type { Seen } from '../../../shared/entries.ts';
import { countByKindInWords, kindOfRef } from '../../../shared/entries.ts';
import type { Evidence, Inbox, InboxEntry, Judged } from '../../../shared/review.ts';
import type { ShownText } from '../../../shared/trace.ts';
import { openForget } from '../../app/index.ts';
import { describeEnded } from '../../ui/index.ts';
import type { Draft } from './rewrite-dialog.tsx';
import type { Verdicts } from './use-verdicts.ts';

export interface Warning {
  question: string;
  text: string;
  verb: string;
  /** What would be lost. */
  claims?: ShownText[];
  /** A way to lose nothing. */
  instead?: Choice | undefined;
}

export interface Choice {
  keys: string;
  title: string;
  /** What it will do. */
  effect: string;
  icon: LucideIcon;
  /** It runs only once this is confirmed. */
  warning?: Warning | undefined;
  run(): unknown;
}

export interface Context {
  entry: InboxEntry;
  /** The entries that are on the screen. */
  rows: Evidence[];
  inbox: Inbox;
  verdicts: Verdicts;
  /** Of a group: the one to keep, and those that go. */
  keep: Judged;
  rest: Judged[];
  edit(draft: Draft): void;
}

/** The one choice that writes nothing to the store. */
export const DISMISS_KEY = 'd';

export const isFact = ({ factId }: Seen): boolean => factId !== undefined;

/** For entries that cannot end, too. */
export const forgetChoice = (entries: Seen[], title: string, keys = 'backspace'): Choice => ({
  keys,
  title,
  effect: 'Erased for good, after a preview.',
  icon: Eraser,
  run: () => openForget(entries.map(({ ref }) => ref)),
});

export const dismiss = ({ entry, verdicts }: Context, title: string): Choice => ({
  keys: DISMISS_KEY,
  title,
  effect: `Not asked again until ${entry.facts.length > 1 ? 'one' : 'it'} is reworded.`,
  icon: entry.facts.length > 1 ? CheckCheck : Check,
  run: () => verdicts.dismiss([entry], 'Dismissed'),
});

/** What a verdict did to the entries that gave way. */
export function describeGone({ refs, done, deleted }: Decided): string {
  const verb = deleted ? 'Deleted' : 'Ended';
  if (refs.length === 1 && done.length === 1) return `${verb} #${done[0]}`;
  if (refs.some((ref) => kindOfRef(ref) !== 'fact'))
    return `${deleted ? `Removed ${countByKindInWords(refs)}` : describeEnded(refs)}. A chat that is running keeps its notes until /new.`;
  return `${verb} ${countByKindInWords(refs)}`;
}
