import { EyeOff, Hourglass, type LucideIcon, Pause, Pin, Wind } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { type FindingKind, isDangerous } from '../../../shared/findings.ts';
import type { Note, NotePlace, NotesView, Tier } from '../../../shared/notes.ts';
import { Badge, formatDuration } from '../../ui/index.ts';

export const TIER_LABELS: Record<Tier, { label: string; description: string; icon: LucideIcon }> = {
  core: { label: 'Core', description: 'In every prompt, until you remove it.', icon: Pin },
  session: { label: 'Session', description: 'In the prompt until idle for 4 hours.', icon: Hourglass },
  ephemeral: { label: 'Ephemeral', description: 'Only recalled, until unused for 7 days.', icon: Wind },
};

export const placeLabel = (place: NotePlace): string => (place === 'store' ? 'Ephemeral' : place);

export function TierBadge({ tier }: { tier: Tier }): ReactElement {
  const { label, icon } = TIER_LABELS[tier];
  return (
    <Badge tone={tier === 'core' ? 'neutral' : 'accent'} icon={icon}>
      {label}
    </Badge>
  );
}

const HALF_AN_HOUR = 1_800_000;

/** Rounded to the nearest hour while hours are left, so that a new note does not read as "3 hours". */
export function timeLeft({ leavesAt, held }: Note, { now, autoEvict }: NotesView): string | null {
  if (leavesAt === null || held) return null;
  const left = leavesAt - now;
  if (left <= 0) return 'Due';
  const time = formatDuration(left > 2 * HALF_AN_HOUR ? left + HALF_AN_HOUR : left);
  return autoEvict ? `${time} left` : `Stays; can be evicted in ${time}`;
}

const KINDS: Record<FindingKind, string> = {
  credential: 'Secret',
  image: 'Image',
  markup: 'Markup',
  instruction: 'Instruction',
  invisible: 'Invisible characters',
  shape: 'Flagged',
  blocked: 'Blocked by Hermes',
};

export function NoteBadges({ note }: { note: Note }): ReactNode {
  const kinds = [...new Set(note.findings.map(({ kind }) => kind))];
  return (
    <>
      <TierBadge tier={note.tier} />
      {note.unsent && note.unsent.why !== 'blocked' && (
        <Badge tone="warning" icon={EyeOff} title={note.unsent.reason}>
          Not sent
        </Badge>
      )}
      {note.held && (
        <Badge tone="warning" icon={Pause} title={note.held}>
          Held
        </Badge>
      )}
      {kinds.map((kind) => (
        <Badge
          key={kind}
          tone={isDangerous(note.findings.filter((f) => f.kind === kind)) ? 'danger' : 'warning'}
        >
          {KINDS[kind]}
        </Badge>
      ))}
    </>
  );
}
