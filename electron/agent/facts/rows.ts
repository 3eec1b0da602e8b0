// Facts and versions in the plugin's spelling, as the tools and `--json` give them.

import type { Fact, Provenance, UndeterminedReason, Wording } from '../../../shared/facts.ts';
import type { Withholding } from '../../../shared/findings.ts';
import { type Finding, isDangerous, isKeptBack } from '../../../shared/findings.ts';
import type { EntryRow } from '../../../shared/listing.ts';
import { screen } from '../../safety/screen.ts';
import { readConfirmations, type Store, shownOrigin } from '../../sources/facts/store/index.ts';
import { currentVersion } from '../../sources/facts/store/rows.ts';
import type { Answer } from '../tool.ts';

export const snakeCase = (key: string): string =>
  key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

export const rounded = (value: number): number => Number(value.toPrecision(4));

interface Verdict {
  reasons: string[];
  withheld: boolean;
  dangerous: boolean;
}

export const reasonsOf = (findings: Finding[]): string[] => [...new Set(findings.map(({ kind }) => kind))];

/** Warns the reader of a text that is in quarantine. `withholds` is false under the old provider. */
export function quarantineMark(
  findings: readonly Finding[],
  withholds: Withholding,
): { quarantined?: true; quarantine?: Verdict } {
  const withheld = isKeptBack(findings, withholds);
  const dangerous = isDangerous(findings);
  if (!withheld && !dangerous) return {};
  const reasons = reasonsOf(findings.filter(({ kind }) => kind !== 'shape'));
  return { quarantined: true, quarantine: { reasons, withheld, dangerous } };
}

/** Only the parts that are known. */
export const sourceJson = (source: Partial<Provenance> = {}): Answer =>
  Object.fromEntries(
    Object.entries(source).flatMap(([key, value]) => (value ? [[snakeCase(key), value]] : [])),
  );

export function factJson(store: Store, fact: Fact, withholds: Withholding): Answer {
  const source = currentVersion(store, fact.factId)?.source;
  const confirmations = readConfirmations(store, fact.factId);
  const own = confirmations.filter(({ factId }) => factId === fact.factId);
  const origin = shownOrigin(source?.origin ?? null, own.length);
  return {
    fact_id: fact.factId,
    content: fact.content,
    category: fact.category,
    tags: fact.tags,
    trust_score: fact.trust,
    retrieval_count: fact.retrievalCount,
    helpful_count: fact.helpfulCount,
    created_at: fact.createdAt,
    updated_at: fact.updatedAt,
    source: sourceJson(source),
    ...(origin && { origin }),
    ...(confirmations.length > 0 && { confirmations: confirmations.length }),
    ...quarantineMark(screen(fact.content), withholds),
  };
}

export const versionJson = (version: Wording): Answer => ({
  version: version.seq,
  content: version.content,
  category: version.category,
  status: version.status,
  valid_from: version.validFrom,
  valid_to: version.validTo,
  ...(!version.validToExact && { valid_to_exact: false }),
});

const UNDETERMINED: Record<UndeterminedReason, string> = {
  start_unknown: 'start unknown',
  end_inexact: 'end not known exactly',
  before_history: 'stored before history was kept',
};

/** What a row is. */
export const entryJson = (row: EntryRow): Answer => ({
  ...(row.kind === 'fact' && { fact_id: row.factId }),
  ref: row.ref,
  kind: row.kind,
  ...(row.kind !== 'fact' && { place: row.place }),
  ...(row.mirror && { mirror: row.mirror }),
});

/** What the models made of a search result. */
export const meaningJson = ({ byMeaning, meaning }: EntryRow): Answer => ({
  ...(byMeaning && { by_meaning: true }),
  ...(meaning && { meaning_score: rounded(meaning.logit) }),
});

/** One entry of a listing, in the present or on a day. */
export const listedJson = (row: EntryRow, withholds: Withholding): Answer => ({
  ...entryJson(row),
  ...(row.kind === 'fact' ? { ...versionJson(row), trust_score: row.trust } : { content: row.content }),
  ...(row.score !== undefined && { score: rounded(row.score) }),
  ...meaningJson(row),
  ...(row.undetermined && { reason: UNDETERMINED[row.undetermined], reason_code: row.undetermined }),
  ...quarantineMark(row.findings, row.kind !== 'fact' || withholds),
  ...(row.kind !== 'fact' && row.unsent && { unsent: row.unsent }),
});
