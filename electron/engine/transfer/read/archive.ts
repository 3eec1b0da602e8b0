import type { z } from 'zod';
import { Failure } from '../../../../shared/failure.ts';
import { parseTags } from '../../../../shared/tags.ts';
import type { Work } from '../../../platform/jobs.ts';
import { yieldEvery } from '../../../platform/yield-every.ts';
import {
  ARCHIVE_FORMAT,
  ARCHIVE_VERSION,
  type Archive,
  header,
  TABLE_NAMES,
  TABLES,
} from '../../../sources/facts/archive/format.ts';
import { categoryNamed, type ImportedFact } from './candidate.ts';

const damaged = (sign: string): Failure =>
  new Failure('damaged', `The archive is damaged: ${sign}. Nothing was imported.`);

function checked<Shape extends z.ZodType>(shape: Shape, value: unknown, where: () => string): z.infer<Shape> {
  const { data, error } = shape.safeParse(value);
  if (!error) return data;
  const [issue] = error.issues;
  // Other messages may quote the value.
  const fault = issue?.code === 'custom' ? issue.message : 'is missing or has a wrong value';
  throw damaged(`${[where(), issue?.path.join('.')].filter(Boolean).join(', ')} ${fault}`);
}

function unique<Key>(keys: Key[], what: string): Set<Key> {
  const distinct = new Set(keys);
  if (distinct.size < keys.length) throw damaged(`it has ${what} twice`);
  return distinct;
}

function assertAmong(known: Set<number>, ids: number[], fault: (id: number) => string): void {
  const stray = ids.find((id) => !known.has(id));
  if (stray !== undefined) throw damaged(fault(stray));
}

/** All that SQLite would reject halfway, and all that the plugin would answer by forgetting a fact. */
function assertConsistent(archive: Archive): void {
  const {
    facts,
    fact_versions: versions,
    fact_merges: merges,
    fact_entities: links,
    entities,
    meta,
  } = archive;
  const factId = (row: { fact_id: number }): number => row.fact_id;
  const entityId = (row: { entity_id: number }): number => row.entity_id;
  const current = versions.filter(({ status }) => status === 'current').map(factId);
  const rows = unique(facts.map(factId), 'a fact id');
  const all = new Set([...rows, ...versions.map(factId)]);
  const entityIds = unique(entities.map(entityId), 'an entity id');
  const copies = unique(
    merges.map((row) => row.from_fact_id),
    'a merge',
  );
  unique(
    facts.map((row) => row.content),
    'the text of a fact',
  );
  unique(
    versions.map((row) => row.version_id),
    'a version id',
  );
  unique(
    versions.map((row) => `${row.fact_id} ${row.seq}`),
    'a version of a fact',
  );
  unique(current, 'the current version of a fact');
  unique(
    archive.version_names.map((row) => `${row.version_id} ${row.name_key}`),
    "a version's name",
  );

  assertAmong(rows, current, (id) => `fact ${id} has a current version but is not among the facts`);
  assertAmong(rows, links.map(factId), (id) => `fact ${id} has a link but is not among the facts`);
  assertAmong(
    entityIds,
    [...links, ...archive.entity_aliases].map(entityId),
    (id) => `entity ${id} is missing`,
  );
  assertAmong(
    all,
    [...copies, ...merges.map((row) => row.into_fact_id)],
    (id) => `merged fact ${id} is missing`,
  );
  if (merges.some((row) => copies.has(row.into_fact_id) || rows.has(row.from_fact_id)))
    throw damaged('a merged copy is also a fact of its own');
  const both = [...unique(archive.forgotten.map(factId), 'a tombstone')].find((id) => all.has(id));
  if (both !== undefined) throw damaged(`fact ${both} is both kept and forgotten`);
  if (versions.length + archive.forgotten.length > 0 && !(meta.history_schema && meta.tombstone_key))
    throw damaged('it has history, but no history_schema or tombstone_key');
}

export async function readArchive(json: unknown, work: Work = {}): Promise<Archive> {
  const given = (json ?? {}) as Record<string, unknown>;
  if (given.format !== ARCHIVE_FORMAT)
    throw new Failure(
      'foreign',
      'The file is JSON, but not an archive that Palimpsest exported. Other facts can be imported as CSV.',
    );
  if (Number(given.version) > ARCHIVE_VERSION)
    throw new Failure('too_new', 'A newer release of Palimpsest wrote this archive. Update Palimpsest.');
  if (given.version !== ARCHIVE_VERSION) throw damaged('its version is missing or has a wrong value');

  const pause = yieldEvery(work.signal);
  const archive: Record<string, unknown> = checked(header, given, () => '');
  for (const [done, table] of TABLE_NAMES.entries()) {
    work.progress?.({ label: 'Reading the archive', done, total: TABLE_NAMES.length });
    const rows = given[table];
    if (!Array.isArray(rows)) throw damaged(`its list of ${table} is missing`);
    for (const [at, row] of rows.entries()) {
      rows[at] = checked(TABLES[table].row, row, () => `in row ${at + 1} of ${table}`);
      await pause();
    }
    archive[table] = rows;
  }
  assertConsistent(archive as Archive);
  return archive as Archive;
}

/** The archive's current facts, for a store that cannot take it whole. */
export function currentFacts({ facts, fact_versions: versions }: Archive): ImportedFact[] {
  const current = new Map(
    versions.filter(({ status }) => status === 'current').map((row) => [row.fact_id, row]),
  );
  return facts.map((fact) => {
    const version = current.get(fact.fact_id);
    return {
      place: `Fact ${fact.fact_id}`,
      content: fact.content,
      category: categoryNamed(fact.category ?? ''),
      ...parseTags(fact.tags ?? ''),
      validFrom: (version?.content === fact.content && version.valid_from) || undefined,
      trust: fact.trust_score ?? undefined,
    };
  });
}
