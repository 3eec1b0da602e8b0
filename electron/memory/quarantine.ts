import type { Version } from '../../shared/facts.ts';
import { type Finding, isDangerous, isQuarantined, isWithheld } from '../../shared/findings.ts';
import type { QuarantineGroup, QuarantineItem } from '../../shared/listing.ts';
import { screen } from '../screen/screen.ts';
import { eachRecord, type FactRecord, readRecords } from '../store/index.ts';
import { checksum } from '../text/checksum.ts';
import { FactNumbers } from './fact-numbers.ts';
import type { Follower } from './feed.ts';
import type { Memory } from './memory.ts';
import { revisionOf } from './revision.ts';

/** The ids of the current facts that the screen objects to. */
export class Flagged implements Follower {
  readonly factIds = new Set<number>();
  /** The checksum of each text in which it found nothing at all. */
  readonly #plain = new FactNumbers(1);

  update(factId: number, record: FactRecord | undefined): void {
    const content = record?.fact?.content;
    const findings = content === undefined ? undefined : screen(content);
    if (findings && isQuarantined(findings)) this.factIds.add(factId);
    else this.factIds.delete(factId);
    if (content !== undefined && findings?.length === 0) this.#plain.set(factId, [checksum(content)]);
    else this.#plain.delete(factId);
  }

  /** As `screen`, but at once for a current text that it has passed already. */
  findingsOf({ factId, status, content }: Version): Finding[] {
    return status === 'current' && this.#plain.get(factId, 0) === checksum(content) ? [] : screen(content);
  }
}

function itemsOf(record: FactRecord, providerWithholds: boolean): QuarantineItem[] {
  const version = record.versions.find(({ status }) => status === 'current');
  const findings = version ? screen(version.content) : [];
  const withheld = providerWithholds && isWithheld(findings);
  const dangerous = isDangerous(findings);
  if (!version || !record.fact || !(withheld || dangerous)) return [];
  const group: QuarantineGroup = !withheld ? 'reaching' : dangerous ? 'withheld' : 'harmless';
  const row = { ...version, trust: record.fact.trust, findings, matches: [] };
  return [{ row, revision: revisionOf(record), withheld, dangerous, group }];
}

/** By fact id. Under the old provider nothing is withheld, so only the dangerous facts are listed. */
function itemsFor({ store, withholds }: Memory, { factIds }: Flagged): QuarantineItem[] {
  return store.read(() =>
    [...factIds]
      .sort((a, b) => a - b)
      .flatMap((factId) => readRecords(store, factId, factId))
      .flatMap((record) => itemsOf(record, withholds)),
  );
}

export const listQuarantine = async (memory: Memory): Promise<QuarantineItem[]> =>
  itemsFor(memory, await memory.current(memory.flagged));

/** The same list for a command that asks once, which need not follow the file. */
export function listQuarantineOnce(memory: Memory): QuarantineItem[] {
  const flagged = new Flagged();
  for (const record of eachRecord(memory.store, { past: false })) flagged.update(record.factId, record);
  return itemsFor(memory, flagged);
}
