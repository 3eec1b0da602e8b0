import { createHash } from 'node:crypto';
import type { ImportReport, ImportRow } from '../../../shared/contract/transfer.ts';
import { localDay } from '../../../shared/days.ts';
import { Failure, type FailureData, toReply } from '../../../shared/failure.ts';
import { KEYWORD_LIMITS, keywordFault } from '../../../shared/tags.ts';
import type { DateOrder, ImportOutcome } from '../../../shared/transfer.ts';
import type { Work } from '../../platform/jobs.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import type { Family } from '../../sources/facts/archive/families.ts';
import type { Archive } from '../../sources/facts/archive/format.ts';
import { isEmpty, Restore } from '../../sources/facts/archive/restore.ts';
import { writeEach } from '../../sources/facts/bulk.ts';
import type { FactSource } from '../../sources/facts/fact-source.ts';
import type { StoreReader } from '../../sources/facts/store/index.ts';
import { ADDED, addFacts, judgeFacts, rowOf, settle, skipped, type Verdict } from './add-facts.ts';
import type { InputFile } from './files.ts';
import { currentFacts } from './read/archive.ts';
import { assertCount, type ImportedFact, withKnownCategory } from './read/candidate.ts';
import { readFile } from './read/read.ts';
import { counted } from './wording.ts';

/** The store to import into. It is created only once the whole file has been checked. */
export interface Target {
  /** Undefined while there is no file. */
  source: FactSource | undefined;
  create(): FactSource;
  timezone: string;
}

export interface ImportOptions {
  dryRun?: boolean | undefined;
  dateOrder?: DateOrder | undefined;
  /** From a preview. The file must still be the same. */
  token?: string | undefined;
}

interface Done {
  rows: ImportRow[];
  stopped: FailureData | null;
}

/** What an import would do, and the way to do it. */
interface Plan {
  restores: boolean;
  notices: string[];
  rows: ImportRow[];
  run(source: FactSource): Promise<Done>;
}

const whereIn = (facts: ImportedFact[]): string =>
  `${counted(facts.length, 'fact')}, first at ${facts[0]?.place.toLowerCase()}`;

async function planAdding(
  listed: ImportedFact[],
  store: StoreReader | undefined,
  today: string,
  work: Work,
): Promise<Plan> {
  assertCount(listed.length);
  const candidates = listed.map(withKnownCategory);
  const rows = await judgeFacts(store, candidates, today, work);
  const losesDates = store?.layout.history === false && rows.some(({ validFrom }) => validFrom);
  const crowded = candidates.filter(
    ({ keywords = [] }, at) => rows[at]?.outcome === 'added' && keywordFault(keywords),
  );
  const notices = losesDates ? ['This store keeps no history, so dates are left out.'] : [];
  const retagged = candidates.filter((fact, at) => rows[at]?.outcome === 'added' && fact !== listed[at]);
  if (retagged[0])
    notices.push(`An unknown category becomes general, and is kept as a tag: ${whereIn(retagged)}.`);
  if (crowded[0]) notices.push(`${KEYWORD_LIMITS} Others are left out of ${whereIn(crowded)}.`);
  return {
    restores: false,
    notices,
    rows,
    run: (source) => addFacts(source, candidates, rows, work),
  };
}

/** Its rows are the archive's current facts. Ended ones come back too, but are not counted. */
async function planRestoring(
  archive: Archive,
  restore: Restore,
  store: StoreReader | undefined,
  work: Work,
): Promise<Plan> {
  const verdictOn = (family: Family, open: StoreReader | undefined): Verdict => {
    const obstacle = open?.read(() => restore.obstacle(open, family));
    return obstacle ? skipped(obstacle) : ADDED;
  };
  const familyAt = new Map(restore.families.map(({ factId }, at) => [factId, at]));
  const indexOf = (row: number): number => familyAt.get(archive.facts[row]?.fact_id ?? 0) ?? 0;
  const pause = yieldEvery(work.signal);
  const rows: ImportRow[] = [];
  for (const [at, candidate] of currentFacts(archive).entries()) {
    rows.push(rowOf(candidate, verdictOn(restore.families[indexOf(at)] as Family, store)));
    await pause();
  }
  const history = `${counted(archive.fact_versions.length, 'version')} and ${counted(archive.forgotten.length, 'tombstone')}`;
  return {
    restores: true,
    notices: [
      store?.read(() => restore.isUnderWay(store))
        ? 'This continues a restore that was interrupted.'
        : `The store is empty, so the archive is restored exactly, with its ${history}. What was in quarantine stays there.`,
    ],
    rows,
    async run(source) {
      restore.assertAgentCanRead(source);
      await source.write((tx) => restore.begin(tx), work.signal);
      const replies = await writeEach(
        source,
        restore.families,
        (tx, family) => {
          const verdict = verdictOn(family, tx.store);
          if (verdict === ADDED) restore.put(tx, family);
          return verdict;
        },
        { ...work, label: 'Restoring' },
      );
      const last =
        replies.find(({ ok }) => !ok) ?? (await toReply(() => source.write((tx) => restore.finish(tx))));
      return { ...settle(rows, (at) => replies[indexOf(at)]), stopped: last.ok ? null : last.error };
    },
  };
}

async function planArchive(
  archive: Archive,
  token: string,
  source: FactSource | undefined,
  today: string,
  work: Work,
): Promise<Plan> {
  const restore = new Restore(archive, token);
  const store = source?.store;
  const obstacle = store?.read(() => {
    if (!restore.isUnderWay(store) && !isEmpty(store)) return 'The store is not empty';
    return restore.fits(store) ? undefined : "The store's layout is older than the archive's";
  });
  if (!obstacle) {
    if (source) restore.assertAgentCanRead(source);
    return planRestoring(archive, restore, store, work);
  }
  const plan = await planAdding(currentFacts(archive), store, today, work);
  plan.notices.unshift(
    `${obstacle}, so only current facts are added. Import into a new store to restore history and tombstones too.`,
  );
  return plan;
}

/** Checks the whole file, then writes in short batches. Running it again adds only what is missing. */
export async function importFile(
  { source, create, timezone }: Target,
  file: InputFile,
  { dryRun, dateOrder, token: expected }: ImportOptions = {},
  work: Work = {},
): Promise<ImportReport> {
  source?.store.assertWritable();
  const token = createHash('sha256').update(file.bytes).digest('hex');
  if (expected !== undefined && expected !== token)
    throw new Failure('stale', `${file.name} has changed since the preview. Nothing was imported.`);
  const today = source?.store.today() ?? localDay(new Date(), timezone);
  const read = await readFile(file, { today, timezone, dateOrder }, work);
  const plan = await ('archive' in read
    ? planArchive(read.archive, token, source, today, work)
    : planAdding(read.candidates, source?.store, today, work));

  const idle = dryRun || !(plan.restores || plan.rows.some(({ outcome }) => outcome === 'added'));
  const { rows, stopped } = idle ? { rows: plan.rows, stopped: null } : await plan.run(create());
  const count = (wanted: ImportOutcome): number => rows.filter(({ outcome }) => outcome === wanted).length;
  return {
    added: count('added'),
    skipped: count('skipped'),
    refused: count('refused'),
    guessed: rows.filter(({ guess }) => guess).length,
    format: read.format,
    restores: plan.restores,
    notices: [...read.notices, ...plan.notices],
    rows,
    token,
    stopped,
  };
}
