import { z } from 'zod';
import type { FailureData } from '../failure.ts';
import type { Finding } from '../findings.ts';
import { LIMITS } from '../limits.ts';
import { DATE_ORDERS, EXPORT_FORMATS, type ImportFormat, type ImportOutcome } from '../transfer.ts';
import { anyway, call, job, memory, name, path, store, text } from './call.ts';

/** What becomes of one fact of the file. */
export interface ImportRow {
  /** `Line 12`, or `Fact 31` of an archive. */
  place: string;
  outcome: ImportOutcome;
  /** Null if it is added. It never quotes the text. */
  reason: string | null;
  /** It is refused on a guess, so `anyway` would add it. */
  guess?: boolean;
  content: string;
  category: string;
  validFrom: string | null;
}

export interface ImportReport<Row = ImportRow> extends Record<ImportOutcome, number> {
  format: ImportFormat;
  /** How many of the refused `anyway` would add. */
  guessed: number;
  /** An archive is put back whole, history included, and not just added from. */
  restores: boolean;
  /** What else the user should know about how the file was read. */
  notices: string[];
  rows: Row[];
  /** Stands for the file's bytes. */
  token: string;
  /** Why it ended early, if so. The counts are then of what was done. */
  stopped: FailureData | null;
}

/** Its rows are the first few of each outcome. */
export interface ShownImport extends ImportReport<ImportRow & { findings: Finding[] }> {
  /** The whole path of the store, which need not exist before the import. */
  store: string;
}

export interface Exported {
  facts: number;
  notes: number;
  skills: number;
  rows: number;
  /** How many of them had a secret masked. */
  masked: number;
}

/** A file where Palimpsest runs, or one that a browser sends. */
const file = z.union([z.object({ path }), z.object({ name, base64: text((LIMITS.uploadBytes / 3) * 4) })]);
export type ImportSource = z.infer<typeof file>;

const importing = { store, file, dateOrder: z.enum(DATE_ORDERS).optional(), anyway, job };
const exporting = { ...memory, format: z.enum(EXPORT_FORMATS), revealSecrets: z.boolean().optional(), job };

export const transferCalls = {
  /** Writes nothing. It fails as `ambiguous`, with `dateOrder` in its details, if that would settle it. */
  'transfer.preview': call(importing).returns<ShownImport>(),
  /** It fails as `stale` if the file is not the one that the preview's token stands for. */
  'transfer.import': call({ ...importing, token: name }).returns<ShownImport>(),
  'transfer.export': call(exporting).returns<Exported & { text: string }>(),
  'transfer.save': call({ ...exporting, path }).returns<Exported>(),
};
