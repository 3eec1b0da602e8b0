import type { Wording } from '../../shared/facts.ts';
import type { Finding, Withholding } from '../../shared/findings.ts';
import { isDangerous, isKeptBack, isQuarantined } from '../../shared/findings.ts';
import type { EntryRow, QuarantineGroup, QuarantineItem } from '../../shared/listing.ts';
import { EntryNumbers } from '../index/entry-numbers.ts';
import { screen } from '../safety/screen.ts';
import type { Numbered } from '../sources/documents.ts';
import type { FactSource } from '../sources/facts/fact-source.ts';
import { revisionOf } from '../sources/facts/revision.ts';
import { readRecords } from '../sources/facts/store/index.ts';
import type { EntryRecord, Follower } from '../sources/source.ts';
import { currentOf } from '../sources/source.ts';
import { checksum } from '../text/checksum.ts';
import { Derived } from './derived.ts';
import type { Memory } from './memory.ts';
import { documentRow, factRow, withMirrors } from './rows.ts';

/** The ids of the current facts that the screen objects to. Notes and skills are few, and carry their own findings. */
class Flagged implements Follower {
  readonly factIds = new Set<number>();
  /** The checksum of each text in which it found nothing at all. */
  readonly plain = new EntryNumbers(1);

  update(factId: number, record: EntryRecord | undefined): void {
    const content = record?.fact?.content;
    const findings = content === undefined ? undefined : screen(content);
    if (findings && isQuarantined(findings)) this.factIds.add(factId);
    else this.factIds.delete(factId);
    if (content !== undefined && findings?.length === 0) this.plain.set(factId, [checksum(content)]);
    else this.plain.delete(factId);
  }
}

const createFlagged = (): Derived<Flagged> => new Derived(() => new Flagged());

export const flaggedFacts = async (memory: Memory): Promise<Set<number>> =>
  (await memory.current(memory.keep(createFlagged))).factIds;

/** As `screen`, but at once for a fact's current text that it has passed already. */
export function findingsOf(memory: Memory, factId: number, { status, content }: Wording): Finding[] {
  const passed = status === 'current' && memory.keep(createFlagged).ready?.plain.get(factId, 0);
  return passed === checksum(content) ? [] : screen(content);
}

function groupOf(row: EntryRow, withheld: boolean, dangerous: boolean): QuarantineGroup {
  if (row.kind !== 'fact' && row.unsent) return row.unsent.why === 'blocked' ? 'blocked' : 'unread';
  return !withheld ? 'reaching' : dangerous ? 'withheld' : 'harmless';
}

function itemOf(row: EntryRow, revision: string, withholds: Withholding): QuarantineItem[] {
  const withheld = isKeptBack(row.findings, withholds);
  const dangerous = isDangerous(row.findings);
  if (!withheld && !dangerous) return [];
  return [
    {
      row,
      revision,
      withheld,
      dangerous,
      group: groupOf(row, withheld, dangerous),
    },
  ];
}

function factItems({ store, withholds }: FactSource, factIds: number[]): QuarantineItem[] {
  return store.read(() =>
    factIds
      .flatMap((factId) => readRecords(store, factId, factId))
      .flatMap((record) => {
        const version = currentOf(record);
        return version && record.fact
          ? itemOf(factRow(version, record.fact.trust), revisionOf(record), withholds)
          : [];
      }),
  );
}

function documentItem(memory: Memory, { id }: Numbered): QuarantineItem[] {
  const row = documentRow(memory, id);
  const worst = row?.findings.find(({ dangerous, withheld }) => dangerous || withheld);
  if (!row || !worst) return [];
  const excerpt = memory
    .document(id)
    ?.parts.find(({ start, end }) => start <= worst.start && worst.start < end);
  return itemOf({ ...row, excerpt: excerpt ?? row.excerpt }, row.revision, true);
}

/** Facts by id, then notes and skills. Where nothing is withheld, only what is dangerous is listed. */
export async function listQuarantine(
  memory: Memory,
  { withMirrorRows = false } = {},
): Promise<QuarantineItem[]> {
  const factIds = [...(await flaggedFacts(memory))].sort((a, b) => a - b);
  const documents = memory.documents
    .flatMap(({ all }) => all)
    .flatMap((document) => documentItem(memory, document));
  const facts = memory.hasFacts ? factItems(memory.facts, factIds) : [];
  withMirrors(
    memory,
    [...facts, ...documents].map(({ row }) => row),
  );
  const noteGroups = new Map(withMirrorRows ? [] : documents.map(({ row, group }) => [row.mirror, group]));
  // A note stands for its mirror, unless the mirror reaches the agent and the note does not.
  const isFolded = ({ row, group }: QuarantineItem): boolean =>
    noteGroups.has(row.ref) && (group !== 'reaching' || noteGroups.get(row.ref) === 'reaching');
  return [...facts.filter((item) => !isFolded(item)), ...documents];
}
