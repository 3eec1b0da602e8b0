import type { Exported } from '../../../shared/contract/transfer.ts';
import type { EntryKind } from '../../../shared/entries.ts';
import { factRef } from '../../../shared/entries.ts';
import { Failure } from '../../../shared/failure.ts';
import { parseTags } from '../../../shared/tags.ts';
import type { ExportFormat } from '../../../shared/transfer.ts';
import type { Work } from '../../platform/jobs.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import { writeArchive } from '../../sources/facts/archive/write.ts';
import { countFacts } from '../../sources/facts/statistics.ts';
import { eachRecord } from '../../sources/facts/store/index.ts';
import { currentOf } from '../../sources/source.ts';
import type { Memory } from '../memory.ts';
import type { ListedEntry } from './write/lists.ts';
import { toCsv, toMarkdown } from './write/lists.ts';
import type { Shareable } from './write/shareable.ts';
import { shareable } from './write/shareable.ts';

export interface ExportOptions {
  format: ExportFormat;
  /** For CSV and Markdown. An archive is never masked. */
  revealSecrets?: boolean | undefined;
}

/** The current entries, their texts made fit to share. */
async function listEntries(
  memory: Memory,
  share: typeof shareable,
  work: Work,
): Promise<(ListedEntry & { masked: boolean })[]> {
  const entries: (ListedEntry & { masked: boolean })[] = [];
  const store = memory.hasFacts ? memory.facts.store : undefined;
  const total = store ? countFacts(store) : 0;
  const pause = yieldEvery(work.signal);
  for (const { factId, fact, versions } of store ? eachRecord(store, { past: false }) : []) {
    if (!fact) continue;
    const { text, label, masked } = share(fact.content);
    entries.push({
      ref: factRef(factId),
      kind: 'fact',
      place: '',
      content: text,
      masked,
      category: label(fact.category),
      tags: label(parseTags(fact.tags).tags),
      validFrom: currentOf({ versions })?.validFrom ?? null,
      trust: fact.trust,
    });
    if (entries.length % 500 === 1) work.progress?.({ label: 'Exporting', done: entries.length, total });
    await pause();
  }
  for (const { ref, kind, place, content } of memory.documents.flatMap(({ all }) => all)) {
    const { text, label, masked } = share(content);
    entries.push({
      ref,
      kind,
      place: label(place),
      content: text,
      masked,
      category: '',
      tags: '',
      validFrom: null,
      trust: null,
    });
  }
  return entries;
}

const asItIs = (text: string): Shareable => ({ text, findings: [], masked: false, label: (label) => label });

/** Its facts, and the notes and skills of its profile if it has one. */
export async function exportMemory(
  memory: Memory,
  { format, revealSecrets }: ExportOptions,
  work: Work = {},
): Promise<Exported & { text: string }> {
  await memory.syncDocuments();
  const [unreadable] = memory.documents.flatMap((source) => source.unreadable);
  if (unreadable)
    throw new Failure('unreadable', `Nothing was exported, as it would not be whole. ${unreadable}`);
  const all = memory.profile !== undefined;
  const share = format === 'json' ? asItIs : (text: string) => shareable(text, revealSecrets);
  const entries = format === 'json' && !all ? [] : await listEntries(memory, share, work);
  const count = (wanted: EntryKind): number => entries.filter(({ kind }) => kind === wanted).length;
  const counts = {
    facts: count('fact'),
    notes: count('note'),
    skills: count('skill'),
    rows: count('row'),
    masked: entries.filter(({ masked }) => masked).length,
  };
  if (format !== 'json')
    return { ...counts, text: format === 'csv' ? toCsv(entries, all) : toMarkdown(entries) };
  const listed = entries.map(({ ref, kind, place, content }) => ({
    ref,
    kind,
    content,
    ...(place && { place }),
  }));
  return {
    ...counts,
    ...(await writeArchive(memory.hasFacts ? memory.facts.store : undefined, all ? listed : undefined, work)),
  };
}
