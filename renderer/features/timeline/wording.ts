import type { Day } from '../../../shared/days.ts';
import type { Provenance, Version } from '../../../shared/facts.ts';
import type { EntryRow } from '../../../shared/listing.ts';
import { formatDay, formatMoment, sourceOf } from '../../ui/index.ts';

export function heldSpan({ status, validFrom, validTo, validToExact }: Version): string {
  if (status === 'corrected') return 'Never: it was a mistake';
  const from = validFrom && formatDay(validFrom);
  if (!validTo) return from ? `Since ${from}` : 'Start unknown';
  return `${from ?? 'Start unknown,'} until ${validToExact ? '' : 'some time before '}${formatDay(validTo)}`;
}

/** A change that was seen only afterwards. */
function vaguely(after: Day | null, by: Day): string {
  if (!after) return `On or before ${formatDay(by)}`;
  return after >= by ? `Some time on ${formatDay(by)}` : `Between ${formatDay(after)} and ${formatDay(by)}`;
}

/** A version's times, each with its name. */
export function clocksOf(version: Version, timezone: string): [name: string, when: string][] {
  const { rebuilt, recordedAt, recordedOn, closedAt, validFrom, validTo, validToExact, status } = version;
  const [recorded, closed] = [
    formatMoment(recordedAt, timezone),
    closedAt && formatMoment(closedAt, timezone),
  ];
  const clocks = rebuilt
    ? {
        Written: validFrom ? recorded : vaguely(rebuilt.notBefore, recordedOn),
        [status === 'ended' ? 'Removed' : 'Replaced']:
          validToExact || !validTo ? closed : vaguely(rebuilt.lastSeenOn, validTo),
        Before: rebuilt.afterGap && 'A wording that no chat shows',
      }
    : { Held: heldSpan(version), Recorded: recorded, Closed: closed };
  return Object.entries(clocks).filter((clock): clock is [string, string] => Boolean(clock[1]));
}

export function whyUndetermined({ undetermined, recordedOn, validTo, rebuilt }: EntryRow): string {
  if (rebuilt && undetermined !== 'end_inexact') return `First seen on ${formatDay(recordedOn)}`;
  if (undetermined === 'end_inexact' && validTo) return `Ended some time before ${formatDay(validTo)}`;
  if (undetermined === 'before_history') return `Its history begins on ${formatDay(recordedOn)}`;
  return `Start unknown: recorded on ${formatDay(recordedOn)}`;
}

const HOW = new Map([
  ['auto_extract', 'extracted automatically'],
  ['mirror', 'copied from a note'],
]);

/** "Telegram group", who said it, and how it came to be stored. */
export function sourceParts(source: Provenance): string[] {
  if (source.via === 'legacy' || !(source.via ?? source.platform)) return ['Unknown'];
  const chat = source.chatType && (source.chatType === 'dm' ? 'direct message' : source.chatType);
  const place = [sourceOf(source), source.platform !== 'cli' && chat].filter(Boolean).join(' ');
  const how = source.platform && HOW.get(source.via ?? '');
  const inferred = source.origin === 'inferred' && 'inferred by the agent';
  return [place, source.userName ?? source.userId, how, inferred].filter((part): part is string =>
    Boolean(part),
  );
}
