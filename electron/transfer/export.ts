import type { Exported } from '../../shared/contract/transfer.ts';
import { parseTags } from '../../shared/tags.ts';
import type { ExportFormat } from '../../shared/transfer.ts';
import { breather } from '../isolate/breathe.ts';
import type { Work } from '../isolate/run-task.ts';
import { readRecords, type Store } from '../store/index.ts';
import { writeArchive } from './archive/write.ts';
import { type ListedFact, toCsv, toMarkdown } from './write/lists.ts';
import { shareable } from './write/shareable.ts';

const FACTS_PER_READ = 100;

export interface ExportOptions {
  format: ExportFormat;
  /** For CSV and Markdown. An archive is never masked. */
  revealSecrets?: boolean | undefined;
}

export async function exportStore(
  store: Store,
  { format, revealSecrets }: ExportOptions,
  work: Work = {},
): Promise<Exported & { text: string }> {
  if (format === 'json') return { ...(await writeArchive(store, work)), masked: 0 };

  const ids = store.read(() => store.sql.column<number>('SELECT fact_id FROM facts ORDER BY 1'));
  const breathe = breather(work.signal);
  const facts: ListedFact[] = [];
  let masked = 0;
  for (let done = 0; done < ids.length; done += FACTS_PER_READ) {
    const batch = ids.slice(done, done + FACTS_PER_READ);
    for (const { fact, versions } of readRecords(store, batch[0], batch.at(-1))) {
      if (!fact) continue;
      const shared = shareable(fact.content, revealSecrets);
      if (shared.masked) masked++;
      facts.push({
        factId: fact.factId,
        content: shared.text,
        category: shared.label(fact.category),
        tags: shared.label(parseTags(fact.tags).tags),
        validFrom: versions.find(({ status }) => status === 'current')?.validFrom ?? null,
        trust: fact.trust,
      });
    }
    work.progress?.({ label: 'Exporting', done, total: ids.length });
    await breathe();
  }
  return { text: format === 'csv' ? toCsv(facts) : toMarkdown(facts), facts: facts.length, masked };
}
