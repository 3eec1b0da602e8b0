import { onTestFinished } from 'vitest';
import type { ImportReport } from '../../../../shared/contract/transfer.ts';
import type { ExportFormat } from '../../../../shared/transfer.ts';
import type { Work } from '../../../platform/jobs.ts';
import { FactSource } from '../../../sources/facts/fact-source.ts';
import { type FileOptions, scratchStoreFile } from '../../../sources/facts/store/testing/stores.ts';
import { Memory } from '../../memory.ts';
import { exportMemory } from '../export.ts';
import { type ImportOptions, importFile } from '../import.ts';
import type { Listed } from '../read/candidate.ts';
import type { Calendar } from '../read/dates.ts';
import { readFile } from '../read/read.ts';

export function scratchMemory(options: FileOptions = {}, path = scratchStoreFile(options)): FactSource {
  const memory = new FactSource(path);
  memory.store.db.pragma('synchronous = OFF');
  onTestFinished(() => memory.close());
  return memory;
}

export const importInto = (
  memory: FactSource,
  name: string,
  text: string,
  options: ImportOptions & Work = {},
): Promise<ImportReport> =>
  importFile(
    { source: memory, create: () => memory, timezone: 'UTC' },
    { name, bytes: Buffer.from(text) },
    options,
    options,
  );

export const exported = async (
  facts: FactSource,
  format: ExportFormat,
  revealSecrets = false,
): Promise<string> =>
  (await exportMemory(new Memory({ path: facts.store.path, facts }), { format, revealSecrets })).text;

export const textsIn = ({ store }: FactSource): string[] =>
  store.sql.column('SELECT content FROM facts ORDER BY fact_id');

/** What a table, list or notes file states, read on 1 June 2025. */
export const listed = async (
  name: string,
  content: string | Buffer,
  calendar: Partial<Calendar> = {},
): Promise<Listed> =>
  (await readFile(
    { name, bytes: Buffer.from(content) },
    { today: '2025-06-01', timezone: 'UTC', ...calendar },
  )) as Listed;

export const contents = async (name: string, content: string | Buffer): Promise<string[]> =>
  (await listed(name, content)).candidates.map((candidate) => candidate.content);
