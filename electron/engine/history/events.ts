// Every write since a day, one by one.

import type { Day, Timestamp } from '../../../shared/days.ts';
import type { EntryKind, Ref } from '../../../shared/entries.ts';
import { factRef } from '../../../shared/entries.ts';
import type { Provenance, Wording } from '../../../shared/facts.ts';
import type { ChangeKind } from '../../../shared/review.ts';
import { eachRecord, type FactRecord } from '../../sources/facts/store/index.ts';
import { dayOf } from '../../sources/facts/store/records.ts';
import type { Memory } from '../memory.ts';
import { droppedClaims } from './dropped.ts';
import type { PastEntry } from './history.ts';
import { droppedBy } from './timeline.ts';

export interface MemoryEvent {
  what: ChangeKind;
  kind: EntryKind;
  ref: Ref;
  /** Null with `changed` if the wording is not on record. */
  before: string | null;
  after: string | null;
  at: Timestamp;
  /** False if it is only known to have happened by `at`. */
  exact: boolean;
  by: Provenance | null;
  dropped(): string[];
}

const NOTHING = (): string[] => [];

/** A revert of an end makes no version, but leaves on the old one the trust that it was closed with. */
export function cameBackAt({ versions, fact }: FactRecord): Timestamp | undefined {
  const last = versions.at(-1);
  return last?.status === 'current' && last.trust !== null ? fact?.updatedAt : undefined;
}

function* storedEvents(record: FactRecord): Generator<MemoryEvent> {
  const { versions, fact } = record;
  const event = {
    kind: 'fact',
    ref: factRef(record.factId),
    exact: true,
    by: null,
    dropped: NOTHING,
  } as const;
  for (const version of versions) {
    const { content, status, source, closedAt, versionId } = version;
    const replaced = versions.find((other) => other !== version && other.versionId === version.supersedes);
    const before = replaced && replaced.status !== 'ended' ? replaced.content : null;
    const at = source.via === 'legacy' && !replaced && fact ? fact.createdAt : version.recordedAt;
    const dropped = before === null ? NOTHING : () => droppedClaims(before, [content]);
    yield {
      ...event,
      what: before === null ? 'added' : 'changed',
      before,
      after: content,
      at,
      by: source,
      dropped,
    };
    const isReverted = status === 'corrected' && !versions.some(({ supersedes }) => supersedes === versionId);
    if (closedAt && (isReverted || status === 'ended' || status === 'merged')) {
      const after = isReverted ? before : null;
      yield { ...event, what: after === null ? 'ended' : 'changed', before: content, after, at: closedAt };
    }
  }
  const at = cameBackAt(record);
  if (at) yield { ...event, what: 'added', before: null, after: fact?.content ?? null, at, exact: false };
}

/** What was there before the first chat on record was not added at any known time. */
export const predatesChats = ({ validFrom, rebuilt }: Wording): boolean =>
  validFrom === null && rebuilt?.notBefore === null;

/** The bundled provider's copy of a note, which is no news beside the note. */
export const isMereCopy = (memory: Memory, { versions }: PastEntry): boolean =>
  memory.profile !== undefined && versions.length === 1 && versions[0]?.source.via === 'mirror';

function* rebuiltEvents(memory: Memory, entry: PastEntry): Generator<MemoryEvent> {
  const { kind, ref, versions } = entry;
  for (const [place, version] of versions.entries()) {
    const { content, rebuilt, closedAt, source } = version;
    const previous = versions[place - 1];
    const before = previous?.status === 'changed' && !rebuilt?.afterGap ? previous.content : null;
    const what = before === null && !rebuilt?.afterGap ? 'added' : 'changed';
    const [at, exact] = [version.recordedAt, version.validFrom !== null];
    const dropped = (): string[] => droppedBy(memory, entry, place);
    if (!predatesChats(version))
      yield { what, kind, ref, before, after: content, at, exact, by: source, dropped };
    if (version.status !== 'ended' || !closedAt) continue;
    const end = { at: closedAt, exact: version.validToExact, by: rebuilt?.endedBy ?? null };
    yield { what: 'ended', kind, ref, before: content, after: null, ...end, dropped: NOTHING };
  }
}

/** From the start of that day, oldest first. */
export async function listEvents(memory: Memory, since: Day): Promise<MemoryEvent[]> {
  const history = await memory.loadHistory();
  const events: MemoryEvent[] = [];
  const keep = (some: Iterable<MemoryEvent>): void => {
    for (const event of some) if ((dayOf(event.at, memory.timezone) ?? '') >= since) events.push(event);
  };
  for (const entry of history.entries) if (!isMereCopy(memory, entry)) keep(rebuiltEvents(memory, entry));
  for (const record of memory.hasFacts ? eachRecord(memory.facts.store, { past: true }) : [])
    if (!history.find(record.factId)) keep(storedEvents(record));
  return events.sort((a, b) => a.at.replace('T', ' ').localeCompare(b.at.replace('T', ' ')));
}
