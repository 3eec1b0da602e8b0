import type { BulkOutcome, UndoStep } from '../../../shared/contract/memory.ts';
import type { Author, AuthorKind, AuthorSummary } from '../../../shared/contract/review.ts';
import type { Seen } from '../../../shared/entries.ts';
import type { Version } from '../../../shared/facts.ts';
import { Failure } from '../../../shared/failure.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { Contribution } from '../../../shared/review.ts';
import type { Work } from '../../platform/jobs.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import { assertWritable } from '../../safety/screen.ts';
import { vanished } from '../../sources/documents.ts';
import * as edits from '../../sources/facts/edits.ts';
import { changedMeanwhile, requireHistory } from '../../sources/facts/revision.ts';
import {
  factsWrittenBy,
  type History,
  listAuthors,
  readHistory,
  revert,
  type StoreReader,
  type Tx,
} from '../../sources/facts/store/index.ts';
import { currentOf, endedWith } from '../../sources/source.ts';
import { editEach } from '../edit.ts';
import { rebuiltAuthors, rebuiltContributions, takeBackRebuilt, wrote } from '../history/taught.ts';
import type { Memory } from '../memory.ts';
import { toRow } from './evidence.ts';

/** A version and those that it replaced, latest first. Reverted ones are not among them. */
function lineage({ versions }: History, from: Version | undefined): Version[] {
  const line = new Set(from && [from]);
  for (const { supersedes } of line) {
    const earlier = versions.find(({ versionId }) => versionId === supersedes);
    if (earlier) line.add(earlier);
  }
  return [...line];
}

interface Plan {
  outcome: Contribution['outcome'];
  version: Version;
  /** The version to go back to. */
  earlier?: Version;
}

function planFor(store: StoreReader, history: History, author: Author): Plan | undefined {
  const isTheirs = ({ source }: Version): boolean => wrote(author, source);
  const current = currentOf(history);
  const head = current ?? endedWith(history);
  const theirLast = history.versions.filter(isTheirs).at(-1);
  const over: Plan | undefined = theirLast && { outcome: 'over', version: theirLast };
  if (!head) return over;
  const line = lineage(history, head);
  if (!isTheirs(head)) {
    if (!current) return over;
    return line.some(isTheirs) ? { outcome: 'edited_since', version: current } : undefined;
  }
  const earlier = line.find((version) => !isTheirs(version));
  // Nobody is recorded for an end, so the end of their wording counts as theirs.
  if (earlier)
    return !current && earlier.status === 'ended' ? over : { outcome: 'edited', version: head, earlier };
  const copies = history.mergedFrom.flatMap(
    ({ fromFactId }) => readHistory(store, fromFactId)?.versions ?? [],
  );
  if (current) return { outcome: copies.every(isTheirs) ? 'added' : 'shared', version: current };
  return [...history.versions, ...copies].every(isTheirs) ? { outcome: 'added_ended', version: head } : over;
}

async function storedContributions(store: StoreReader, author: Author): Promise<Contribution[]> {
  const factIds = factsWrittenBy(store, author);
  const pause = yieldEvery();
  const contributions: Contribution[] = [];
  let open = 0;
  for (const factId of factIds) {
    const history = readHistory(store, factId);
    const plan = history && planFor(store, history, author);
    await pause();
    if (!plan) continue;
    // Past the limit of one bulk action, the rest come up once these are taken back.
    if (['added', 'added_ended', 'edited'].includes(plan.outcome) && ++open > LIMITS.batch) break;
    const earlier = plan.earlier ? toRow(store, history, plan.earlier) : null;
    contributions.push({ outcome: plan.outcome, row: toRow(store, history, plan.version), earlier });
  }
  return contributions;
}

/** All that an author has written or removed, with what taking it back would do. */
export async function listContributions(memory: Memory, author: Author): Promise<Contribution[]> {
  await memory.loadHistory();
  const rebuilt = rebuiltContributions(memory, author);
  return [...rebuilt, ...(memory.hasFacts ? await storedContributions(memory.facts.store, author) : [])];
}

/** Those who have written anything, the most recently active first. */
export async function listTeachers(memory: Memory, kind: AuthorKind): Promise<AuthorSummary[]> {
  await memory.loadHistory();
  const keyOf = ({ id, platform }: Author): string => JSON.stringify([id, kind !== 'session' && platform]);
  const stored = memory.hasFacts ? listAuthors(memory.facts.store, kind) : [];
  const teachers = new Map(stored.map((teacher) => [keyOf(teacher), teacher]));
  for (const { at: _, ...other } of rebuiltAuthors(memory, kind).sort((a, b) => b.at.localeCompare(a.at))) {
    const { facts, userName, firstDay, lastDay } = teachers.get(keyOf(other)) ?? other;
    teachers.set(keyOf(other), {
      ...other,
      facts,
      userName: userName ?? other.userName,
      firstDay: [firstDay, other.firstDay].sort()[0] ?? firstDay,
      lastDay: [lastDay, other.lastDay].sort()[1] ?? lastDay,
    });
  }
  return [...teachers.values()].sort((a, b) => b.lastDay.localeCompare(a.lastDay));
}

function takeBackOne(tx: Tx, fact: Seen, factId: number, author: Author): UndoStep[] {
  const seen = requireHistory(tx.store, factId);
  if ((currentOf(seen) ?? endedWith(seen))?.seq !== fact.seq) throw changedMeanwhile(factId);
  const plan = planFor(tx.store, seen, author);
  if (plan?.outcome === 'added') return edits.end(tx, edits.asItStands(tx, factId)).undo;
  if (plan?.outcome !== 'edited')
    throw new Failure('stale', `Fact ${factId} is not this ${author.kind}'s alone to take back.`);
  // An end between two of its versions takes a revert of its own.
  const isTheirs = (): boolean => {
    const history = readHistory(tx.store, factId);
    const head = currentOf(history) ?? endedWith(history);
    return head !== undefined && wrote(author, head.source);
  };
  // Their own wordings, which may be dangerous, are only passed through. The one that stays is screened.
  if (plan.earlier && plan.earlier.status !== 'ended')
    assertWritable(plan.earlier.content, { origin: 'said' });
  while (isTheirs()) revert(tx, { factId });
  return [];
}

export async function takeBack(
  memory: Memory,
  author: Author,
  entries: Seen[],
  work?: Work,
): Promise<BulkOutcome> {
  const history = await memory.loadHistory();
  // As they stood before any was written, since each write moves the others' history on.
  const items = entries.map((seen) => ({ ...seen, rebuilt: history.find(seen.ref) }));
  return editEach(memory, items, {
    ...work,
    needsOne: true,
    inTransaction: ({ rebuilt }) => !rebuilt,
    onFact: (tx, fact, factId) => takeBackOne(tx, fact, factId, author),
    async onDocument({ rebuilt }) {
      if (!rebuilt) throw vanished();
      return takeBackRebuilt(memory, rebuilt, author);
    },
  });
}
