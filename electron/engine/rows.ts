// Entries as lists show them.

import type { Ref } from '../../shared/entries.ts';
import { factIdOf, factRef } from '../../shared/entries.ts';
import type { Version } from '../../shared/facts.ts';
import type { DocumentDetail, DocumentRow, EntryRow, FactRow } from '../../shared/listing.ts';
import { screen } from '../safety/screen.ts';
import { revisionOfDocument } from '../sources/documents.ts';
import { readRecords } from '../sources/facts/store/index.ts';
import { currentOf } from '../sources/source.ts';
import type { Memory } from './memory.ts';
import { reachOf } from './reach.ts';

export const factRow = (version: Version, trust: number, findings = screen(version.content)): FactRow => ({
  ...version,
  ref: factRef(version.factId),
  kind: 'fact',
  trust,
  findings,
  matches: [],
});

export function documentRow(memory: Memory, key: Ref | number): DocumentRow | undefined {
  const document = memory.document(key);
  if (!document) return undefined;
  const { ref, kind, place, parts, wording } = document;
  return {
    ...wording,
    ref,
    kind: kind as DocumentRow['kind'],
    place,
    excerpt: parts[0] ?? { start: 0, end: 0 },
    revision: revisionOfDocument(document),
    ...reachOf(memory, document),
    matches: [],
  };
}

/** Undefined unless the entry is current. */
export function currentRow(memory: Memory, ref: Ref): EntryRow | undefined {
  const factId = factIdOf(ref);
  if (factId === undefined) return documentRow(memory, ref);
  const [record] = readRecords(memory.facts.store, factId, factId);
  const version = currentOf(record);
  return version && record?.fact ? factRow(version, record.fact.trust) : undefined;
}

/** Has each note and its mirror name the other. */
export function withMirrors<Row extends EntryRow>(
  memory: Memory,
  rows: Row[],
  mirrors = memory.mirrors(),
): Row[] {
  const others = new Map<Ref, Ref>();
  for (const [note, fact] of mirrors)
    others.set(memory.refOf(note), factRef(fact)).set(factRef(fact), memory.refOf(note));
  for (const row of rows)
    if (row.status === 'current' && others.has(row.ref)) row.mirror = others.get(row.ref);
  return rows;
}

export function readDocument(memory: Memory, ref: Ref): DocumentDetail | undefined {
  const [document, row] = [memory.document(ref), documentRow(memory, ref)];
  const text = document?.abstract;
  const abstract = text ? { abstract: { text, findings: screen(text), matches: [] } } : {};
  return (
    document &&
    row &&
    withMirrors(memory, [
      { ...row, ...abstract, path: document.path, otherFiles: document.otherFiles ?? [] },
    ])[0]
  );
}
