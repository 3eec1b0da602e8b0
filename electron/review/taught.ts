import type { BulkOutcome, UndoStep } from '../../shared/contract/facts.ts';
import type { Lesson, Seen, Teacher, TeacherKind, TeacherSummary } from '../../shared/contract/review.ts';
import type { Source, Version } from '../../shared/facts.ts';
import { Failure } from '../../shared/failure.ts';
import { LIMITS } from '../../shared/limits.ts';
import { breather } from '../isolate/breathe.ts';
import type { Work } from '../isolate/run-task.ts';
import * as edits from '../memory/edits.ts';
import type { Memory } from '../memory/memory.ts';
import { type History, readHistory, type Store, type Tx } from '../store/index.ts';
import { currentOf, toRow } from './evidence.ts';
import { asItStands, editEach, requireSeen } from './verdicts.ts';

const ID_COLUMNS: Record<TeacherKind, string> = {
  session: 'src_session_id',
  chat: 'src_chat_id',
  author: 'coalesce(src_user_id, src_user_name)',
};

function wrote({ kind, id, platform }: Teacher, source: Source): boolean {
  if (kind === 'session') return source.sessionId === id;
  return (
    source.platform === platform &&
    (kind === 'chat' ? source.chatId : (source.userId ?? source.userName)) === id
  );
}

/** Those who have written a version, the most recently active first. */
export function listTeachers(store: Store, kind: TeacherKind): TeacherSummary[] {
  const id = ID_COLUMNS[kind];
  return store.read(() => {
    if (!store.layout.history) return [];
    return store.sql
      .all<Omit<TeacherSummary, 'kind'>>(
        `SELECT CAST(${id} AS TEXT) AS id, max(src_platform) AS platform,
           iif(count(DISTINCT src_user_name) = 1, max(src_user_name), NULL) AS userName,
           count(DISTINCT fact_id) AS facts, min(recorded_on) AS firstDay, max(recorded_on) AS lastDay
         FROM fact_versions WHERE ${id} <> ''
         GROUP BY ${id}${kind === 'session' ? '' : ', src_platform'} ORDER BY max(recorded_at) DESC`,
      )
      .map((row) => ({ kind, ...row }));
  });
}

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
  outcome: Lesson['outcome'];
  version: Version;
  /** The version to go back to. */
  earlier?: Version;
}

function planFor(store: Store, history: History, teacher: Teacher): Plan | undefined {
  const isTheirs = ({ source }: Version): boolean => wrote(teacher, source);
  const current = currentOf(history);
  if (!current) {
    const version = history.versions.filter(isTheirs).at(-1);
    return version && { outcome: 'over', version };
  }
  const line = lineage(history, current);
  if (!isTheirs(current))
    return line.some(isTheirs) ? { outcome: 'edited_since', version: current } : undefined;
  const earlier = line.find((version) => !isTheirs(version));
  if (earlier) return { outcome: 'edited', version: current, earlier };
  const copies = history.mergedFrom.flatMap(
    ({ fromFactId }) => readHistory(store, fromFactId)?.versions ?? [],
  );
  return { outcome: copies.every(isTheirs) ? 'added' : 'shared', version: current };
}

/** All that a teacher has written, with what taking it back would do. */
export async function listTaught(store: Store, teacher: Teacher): Promise<Lesson[]> {
  const sql = `SELECT DISTINCT fact_id FROM fact_versions WHERE ${ID_COLUMNS[teacher.kind]} = ? ORDER BY fact_id DESC`;
  const factIds = store.read(() => (store.layout.history ? store.sql.column<number>(sql, teacher.id) : []));
  const breathe = breather();
  const lessons: Lesson[] = [];
  let open = 0;
  for (const factId of factIds) {
    const history = readHistory(store, factId);
    const plan = history && planFor(store, history, teacher);
    await breathe();
    if (!plan) continue;
    // Past the limit of one bulk action, the rest come up once these are taken back.
    if ((plan.outcome === 'added' || plan.outcome === 'edited') && ++open > LIMITS.batch) break;
    const earlier = plan.earlier ? toRow(store, history, plan.earlier) : null;
    lessons.push({ outcome: plan.outcome, row: toRow(store, history, plan.version), earlier });
  }
  return lessons;
}

function takeBackOne(tx: Tx, fact: Seen, teacher: Teacher): UndoStep[] {
  const { factId } = fact;
  const plan = planFor(tx.store, requireSeen(tx, fact).history, teacher);
  if (plan?.outcome === 'added') return edits.end(tx, asItStands(tx, factId)).undo;
  if (plan?.outcome !== 'edited')
    throw new Failure('stale', `Fact ${factId} is not this ${teacher.kind}'s alone to take back.`);
  // An end between two of its versions takes a revert of its own.
  const isTheirs = (): boolean => {
    const history = readHistory(tx.store, factId);
    const head =
      history &&
      (currentOf(history) ?? history.versions.filter(({ status }) => status !== 'corrected').at(-1));
    return head !== undefined && wrote(teacher, head.source);
  };
  while (isTheirs()) edits.revert(tx, asItStands(tx, factId));
  return [];
}

export const takeBack = (
  memory: Memory,
  teacher: Teacher,
  facts: Seen[],
  work?: Work,
): Promise<BulkOutcome> => editEach(memory, facts, (tx, fact) => takeBackOne(tx, fact, teacher), work);
