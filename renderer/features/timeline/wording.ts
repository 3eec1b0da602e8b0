import type { Provenance, Version } from '../../../shared/facts.ts';
import type { EntryRow } from '../../../shared/listing.ts';
import { formatDay, sourceOf } from '../../ui/index.ts';

export function heldSpan({ status, validFrom, validTo, validToExact }: Version): string {
  if (status === 'corrected') return 'Never: it was a mistake';
  const from = validFrom && formatDay(validFrom);
  if (!validTo) return from ? `Since ${from}` : 'Start unknown';
  return `${from ?? 'Start unknown,'} until ${validToExact ? '' : 'some time before '}${formatDay(validTo)}`;
}

export function whyUndetermined({ undetermined, recordedOn, validTo }: EntryRow): string {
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
  if (source.via === 'legacy') return ['Unknown'];
  const chat = source.chatType && (source.chatType === 'dm' ? 'direct message' : source.chatType);
  const place = [sourceOf(source), source.platform !== 'cli' && chat].filter(Boolean).join(' ');
  const how = source.platform && HOW.get(source.via ?? '');
  const inferred = source.origin === 'inferred' && 'inferred by the agent';
  return [place, source.userName ?? source.userId, how, inferred].filter((part): part is string =>
    Boolean(part),
  );
}
