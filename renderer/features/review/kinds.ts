// How each kind of item is shown. A kind with its own question brings a `Card`, built on `Question`.

import {
  Copy,
  Ghost,
  GitCompareArrows,
  Hourglass,
  Lightbulb,
  type LucideIcon,
  MessageSquareOff,
  Moon,
  Split,
  TrendingDown,
} from 'lucide-react';
import type { ComponentType } from 'react';
import type { InboxEntry, ReviewKind } from '../../../shared/review.ts';
import type { Tone } from '../../ui/index.ts';
import { ProposalCard, ProposalSummary } from '../consolidation/proposal-card.tsx';
import { Item } from './item.tsx';
import type { CardProps } from './question.tsx';

interface Kind {
  label: string;
  icon: LucideIcon;
  tone: Tone;
  Card: ComponentType<CardProps>;
  /** What the list shows under the badge, in place of the entries' text. */
  Summary?: ComponentType<{ entry: InboxEntry }>;
}

export const KINDS: Record<ReviewKind, Kind> = {
  returned: { label: 'Came back', icon: Ghost, tone: 'danger', Card: Item },
  conflict: { label: 'Conflict', icon: Split, tone: 'warning', Card: Item },
  duplicate: { label: 'Duplicates', icon: Copy, tone: 'accent', Card: Item },
  related: { label: 'Related', icon: GitCompareArrows, tone: 'accent', Card: Item },
  passed: { label: 'Passed', icon: Hourglass, tone: 'neutral', Card: Item },
  junk: { label: 'Junk', icon: MessageSquareOff, tone: 'neutral', Card: Item },
  low_trust: { label: 'Low trust', icon: TrendingDown, tone: 'neutral', Card: Item },
  inferred: { label: 'Inferred', icon: Lightbulb, tone: 'neutral', Card: Item },

  proposal: { label: 'Proposal', icon: Moon, tone: 'accent', Card: ProposalCard, Summary: ProposalSummary },
};
