import type { ImportRow } from '../../../shared/contract/transfer.ts';
import type { Day } from '../../../shared/days.ts';
import { type FailureData, isFailure, isGuess, type Reply } from '../../../shared/failure.ts';
import { collapseWhitespace, trim } from '../../../shared/unicode.ts';
import type { Work } from '../../platform/jobs.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import { assertFactWritable } from '../../safety/screen.ts';
import { writeEach } from '../../sources/facts/bulk.ts';
import type { FactSource } from '../../sources/facts/fact-source.ts';
import {
  checkDay,
  checkDetails,
  checkText,
  closedVersionsWithText,
  holderOf,
  readFact,
  type StoreReader,
  type Tx,
  wasDeleted,
} from '../../sources/facts/store/index.ts';
import { add } from '../../sources/facts/writes.ts';
import type { ImportedFact } from './read/candidate.ts';
import { hasMask } from './write/shareable.ts';

export type Verdict = Pick<ImportRow, 'outcome' | 'reason' | 'guess'>;

export const ADDED: Verdict = { outcome: 'added', reason: null };
export const skipped = (reason: string): Verdict => ({ outcome: 'skipped', reason });

export const rowOf = (
  { place, content, category, validFrom }: ImportedFact,
  verdict: Verdict,
): ImportRow => ({
  place,
  content,
  category: category || 'general',
  validFrom: validFrom ?? null,
  ...verdict,
});

/** Editors and web pages change spaces and the encoding of accents unasked. */
const plainForm = (text: string): string => collapseWhitespace(trim(text)).normalize('NFC');

/** Why the store needs no such fact. What it has moved on from must not come back with an old file. */
function reasonToSkip(store: StoreReader, { content, formerId }: ImportedFact): string | undefined {
  const text = trim(content);
  const plain = plainForm(text);
  const holder = holderOf(store, text) ?? (plain === text ? undefined : holderOf(store, plain));
  if (holder) return `Fact ${holder.factId} already says it.`;
  // The plugin's export puts each text on one line.
  const former = formerId === undefined ? undefined : readFact(store, formerId);
  if (former && plainForm(former.content) === plain) return `Fact ${formerId} already says it.`;
  const [closed] = closedVersionsWithText(store, text);
  if (closed)
    return `Fact ${closed.factId} said it, and ${closed.status === 'ended' ? 'has' : 'was'} ${closed.status}.`;
  return store.wasForgotten(text) && 'It was forgotten here.';
}

const refused = (reason: string): Verdict => ({ outcome: 'refused', reason });

function refusalOf(candidate: ImportedFact, today: Day): Verdict | undefined {
  const { content, tags = '', keywords = [], validFrom, problem } = candidate;
  try {
    const texts = [checkText(content), tags, ...keywords];
    if (texts.some(hasMask)) return refused('Part of it was masked in an export.');
    checkDetails(candidate);
    checkDay(validFrom, today);
    assertFactWritable(candidate);
    return problem ? refused(problem) : undefined;
  } catch (error) {
    if (!isFailure(error)) throw error;
    if (!isGuess(error)) return refused(error.message);
    return problem ? refused(problem) : { ...refused(error.message), guess: true };
  }
}

/** What would become of each fact. It writes nothing, and the store need not exist yet. */
export async function judgeFacts(
  store: StoreReader | undefined,
  candidates: ImportedFact[],
  today: Day,
  work: Work,
): Promise<ImportRow[]> {
  const pause = yieldEvery(work.signal);
  const taken = new Map<string, string>();
  const judge = (candidate: ImportedFact): Verdict => {
    const text = trim(candidate.content);
    const first = taken.get(text);
    const known = first
      ? `It repeats ${first.toLowerCase()}.`
      : store?.read(() => reasonToSkip(store, candidate));
    if (known) return skipped(known);
    const refusal = refusalOf(candidate, today);
    if (refusal) return refusal;
    taken.set(text, candidate.place);
    return ADDED;
  };
  const rows: ImportRow[] = [];
  for (const candidate of candidates) {
    if (rows.length % 500 === 0)
      work.progress?.({ label: 'Checking', done: rows.length, total: candidates.length });
    rows.push(rowOf(candidate, judge(candidate)));
    await pause();
  }
  return rows;
}

/** The agent may have written since the check, so the store is asked again. */
function addOne(tx: Tx, candidate: ImportedFact): Verdict {
  const known = reasonToSkip(tx.store, candidate);
  if (known) return skipped(known);
  add(tx, {
    ...candidate,
    validFrom: tx.layout.history ? candidate.validFrom : undefined,
    // Declaring a name would undo its deletion.
    entities: candidate.entities?.filter((name) => !wasDeleted(tx, name)),
    source: { via: 'import' },
  });
  return ADDED;
}

/** Puts what the writes answered in place of what was planned. Rows that were never reached are left out. */
export function settle(
  planned: ImportRow[],
  replyTo: (at: number) => Reply<Verdict> | undefined,
): { rows: ImportRow[]; stopped: FailureData | null } {
  let stopped: FailureData | null = null;
  const rows = planned.flatMap((row, at) => {
    const reply = replyTo(at);
    if (!reply || reply.ok) return [{ ...row, ...reply?.value }];
    stopped ??= reply.error;
    return [];
  });
  return { rows, stopped };
}

export async function addFacts(
  source: FactSource,
  candidates: ImportedFact[],
  planned: ImportRow[],
  work: Work,
): Promise<ReturnType<typeof settle>> {
  const wanted = candidates.filter((_, at) => planned[at]?.outcome === 'added');
  const replies = await writeEach(source, wanted, addOne, { ...work, label: 'Importing' });
  let next = 0;
  return settle(planned, (at) => (planned[at]?.outcome === 'added' ? replies[next++] : undefined));
}
