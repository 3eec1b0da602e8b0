// A proposal as commands print it. It has no memory text, so that `tidy` can put it in a cron log.

import { fits } from '../../shared/consolidation.ts';
import { factIdsOf } from '../../shared/entries.ts';
import type { ReviewItem } from '../../shared/review.ts';

type Proposed = Pick<ReviewItem, 'facts' | 'proposal'>;

export function proposalJson({ facts, proposal }: Proposed): object | undefined {
  if (!proposal) return undefined;
  const { action, by, room, said, quietSince } = proposal;
  const refs = facts.map(({ ref }) => ref);
  return {
    action,
    refs,
    fact_ids: factIdsOf(refs).sort((a, b) => a - b),
    by,
    room: room && { ...room, fits: fits(room) },
    mentions: said?.times,
    days: said?.days,
    turns: said?.turns.map(({ chat, turn, at }) => ({ chat, turn, at: new Date(at).toISOString() })),
    quiet_since: quietSince,
  };
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export function proposalLine({ facts, proposal }: Proposed): string {
  if (!proposal) return '';
  const { action, by, room, said, quietSince } = proposal;
  const [first, second] = facts.map(({ ref, factId }) => (factId ? `#${factId}` : ref));
  const what = {
    promote: `Promote ${first} to ${room?.file}`,
    demote: `Demote ${first} from ${room?.file}`,
    merge: `Merge ${second} into ${first}`,
    end: `End ${first}`,
  }[action];
  const grounds = [
    said?.times && `said again ${counted(said.times, 'time')} on ${counted(said.days, 'day')}`,
    quietSince && `not mentioned since ${quietSince}`,
    by.includes('dreaming') && 'proposed by the dreaming plugin',
    room && `${room.change > 0 ? 'takes' : 'frees'} ${counted(Math.abs(room.change), 'character')}`,
    room && !fits(room) && 'does not fit',
  ];
  return `${what}: ${grounds.filter(Boolean).join('; ')}`;
}
