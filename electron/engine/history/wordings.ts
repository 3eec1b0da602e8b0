import { localDay, toTimestamp } from '../../../shared/days.ts';
import type { EntryKind } from '../../../shared/entries.ts';
import type { Wording } from '../../../shared/facts.ts';
import { splitTag } from '../../../shared/notes.ts';
import { UNKNOWN_SOURCE } from '../../sources/documents.ts';
import { isExact, type Line } from './lines.ts';

/** Every time zone's days begin on a quarter of an hour. */
const QUARTER_MS = 900_000;

export const contentOf = (kind: EntryKind, text: string): string =>
  kind === 'note' ? splitTag(text).text : text;

/** Returns what turns a line into versions, numbered from 1. */
export function wordingsIn(timezone: string): (kind: EntryKind, line: Line) => Wording[] {
  const days = new Map<number, string>();
  function dayOf(at: number): string {
    const quarter = Math.floor(at / QUARTER_MS);
    const day = days.get(quarter) ?? localDay(new Date(at), timezone);
    days.set(quarter, day);
    return day;
  }
  return (kind, line) =>
    line.map(({ text, start, end, seenAt, afterGap = false }, at) => {
      const next = line[at + 1];
      const isReplaced = next !== undefined && (next.start === end || next.afterGap);
      return {
        versionId: 0,
        seq: at + 1,
        content: contentOf(kind, text),
        category: '',
        tags: '',
        status: !end ? 'current' : isReplaced ? 'changed' : 'ended',
        validFrom: isExact(start) ? dayOf(start.at) : null,
        validTo: end ? dayOf(end.at) : null,
        validToExact: !end || isExact(end),
        recordedAt: toTimestamp(new Date(start.at)),
        recordedOn: dayOf(start.at),
        closedAt: end ? toTimestamp(new Date(end.at)) : null,
        supersedes: null,
        supersededBy: null,
        trust: null,
        source: start.by ?? UNKNOWN_SOURCE,
        rebuilt: {
          notBefore: Number.isFinite(start.after) ? dayOf(start.after) : null,
          lastSeenOn: end ? dayOf(seenAt) : null,
          afterGap,
          endedBy: end?.by ?? null,
        },
      };
    });
}
