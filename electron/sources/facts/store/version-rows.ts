import type { Day, Timestamp } from '../../../../shared/days.ts';
import type { Fact, Provenance, Version, VersionStatus } from '../../../../shared/facts.ts';
import { Failure } from '../../../../shared/failure.ts';
import { nameDigests, wasDeleted } from './entity-rows.ts';
import type { RowText } from './fact-rows.ts';
import { declaredNames } from './links.ts';
import { nameKey } from './name-keys.ts';
import { toSource, versionById } from './rows.ts';
import type { Tx } from './tx.ts';

// Writes to `fact_versions`.

export interface NewVersion extends RowText {
  validFrom: Day | null;
  source: Partial<Provenance> | undefined;
  supersedes?: number | null;
  recordedAt?: Timestamp;
  recordedOn?: Day;
}

export interface Opened {
  versionId: number;
  seq: number;
}

/** When a version stopped holding. An inexact end means "at some time before". */
export interface End {
  validTo: Day;
  exact: boolean;
}

export const endAt = (tx: Tx, day: Day | undefined): End => ({
  validTo: day ?? tx.today,
  exact: day !== undefined,
});

/** Inserts a current version, and points the one it supersedes at it. */
export function openVersion(tx: Tx, factId: number, version: NewVersion): Opened {
  const seq = (tx.sql.value<number>('SELECT max(seq) FROM fact_versions WHERE fact_id = ?', factId) ?? 0) + 1;
  const hasOrigin = tx.layout.has('fact_versions', 'src_origin');
  const { supersedes = null, recordedAt = tx.now, recordedOn = tx.today } = version;
  const versionId = tx.sql.insert(
    `INSERT INTO fact_versions (fact_id, seq, content, category, tags, valid_from, status, recorded_at, recorded_on,
       supersedes, src_via, src_platform, src_chat_type, src_chat_id, src_thread_id, src_session_id, src_user_id,
       src_user_name ${hasOrigin ? ', src_origin' : ''})
     VALUES (:factId, :seq, :content, :category, :tags, :validFrom, 'current', :recordedAt, :recordedOn,
       :supersedes, :via, :platform, :chatType, :chatId, :threadId, :sessionId, :userId,
       :userName ${hasOrigin ? ', :origin' : ''})`,
    { ...version, ...toSource(version.source), factId, seq, supersedes, recordedAt, recordedOn },
  );
  if (supersedes !== null)
    tx.sql.run('UPDATE fact_versions SET superseded_by = ? WHERE version_id = ?', versionId, supersedes);
  return { versionId, seq };
}

export function closeVersion(
  tx: Tx,
  version: Version,
  status: VersionStatus,
  trust: number,
  end?: End,
): void {
  tx.sql.run(
    'UPDATE fact_versions SET status = ?, closed_at = ?, trust_score = ? WHERE version_id = ?',
    status,
    tx.now,
    trust,
    version.versionId,
  );
  if (end) setEnd(tx, version, end);
}

function setEnd(tx: Tx, version: Version, { validTo, exact }: End): void {
  tx.sql.run(
    'UPDATE fact_versions SET valid_to = ?, valid_to_exact = ? WHERE version_id = ?',
    validTo,
    Number(exact),
    version.versionId,
  );
}

export function reopenVersion(tx: Tx, version: Version): void {
  tx.sql.run(
    `UPDATE fact_versions SET status = 'current', valid_to = NULL, valid_to_exact = 1, closed_at = NULL, superseded_by = NULL
     WHERE version_id = ?`,
    version.versionId,
  );
}

/** The version before this one, not counting mistakes. */
export function predecessor(tx: Tx, version: Pick<Version, 'supersedes'>): Version | undefined {
  let previous = versionById(tx.store, version.supersedes);
  while (previous?.status === 'corrected') {
    const next = versionById(tx.store, previous.supersedes);
    // Links lead backwards. One that does not would loop for ever.
    previous = next && next.seq < previous.seq ? next : undefined;
  }
  return previous;
}

/** Makes the version that a change closed end where the current one begins. */
export function alignPredecessor(tx: Tx, current: Pick<Version, 'supersedes' | 'validFrom'>): void {
  const previous = predecessor(tx, current);
  if (previous?.status !== 'changed') return;
  if (current.validFrom) {
    assertAfterStart(current.validFrom, previous, 'previous');
    setEnd(tx, previous, { validTo: current.validFrom, exact: true });
    return;
  }
  const replacedOn = versionById(tx.store, previous.supersededBy)?.recordedOn;
  if (replacedOn) setEnd(tx, previous, { validTo: replacedOn, exact: false });
}

export function assertAfterStart(
  day: Day | undefined,
  version: Version,
  which: 'current' | 'previous',
): void {
  if (day && version.validFrom && day <= version.validFrom) {
    throw new Failure(
      'refused',
      `The date must be after ${version.validFrom}, when the ${which} version began.`,
    );
  }
}

/** A fact cannot start again before it ended. */
export function assertResumable(day: Day | undefined, ended: Version): void {
  if (day && ended.validTo && ended.validToExact && day < ended.validTo) {
    throw new Failure('refused', `The date must not be before ${ended.validTo}, when the fact ended.`);
  }
  assertAfterStart(day, ended, 'previous');
}

/** Closes the current version and opens its successor. Call it before the row is relinked. */
export function replaceVersion(tx: Tx, fact: Fact, old: Version, next: NewVersion, end?: End): Opened {
  closeVersion(tx, old, end ? 'changed' : 'corrected', fact.trust, end);
  const successor = { ...next, supersedes: old.versionId };
  const opened = openVersion(tx, fact.factId, successor);
  recordNames(tx, old, opened.versionId);
  alignPredecessor(tx, successor);
  return opened;
}

/** Notes a version's declared names, for a revert to bring back. A row without a name marks the list. */
function recordNames(tx: Tx, version: Version, closedBy: number): void {
  if (!tx.layout.has('version_names')) return;
  tx.sql.run('DELETE FROM version_names WHERE version_id = ?', version.versionId);
  const insert = `INSERT OR IGNORE INTO version_names (version_id, closed_by, name, name_key, d_key, d_fold, d_old)
    VALUES (?, ?, ?, ?, ?, ?, ?)`;
  tx.sql.run(insert, version.versionId, closedBy, '', '', null, null, null);
  for (const name of declaredNames(tx, version.factId)) {
    tx.sql.run(insert, version.versionId, closedBy, name, nameKey(name), ...nameDigests(tx, name));
  }
}

/** Removes a version's noted names. Returns them if it was `undone` that closed it. */
export function takeRecordedNames(tx: Tx, version: Version, undone: Version): string[] | undefined {
  if (!tx.layout.has('version_names')) return undefined;
  const rows = tx.sql.tuples<[string, number]>(
    'SELECT name, closed_by FROM version_names WHERE version_id = ? ORDER BY rowid',
    version.versionId,
  );
  tx.sql.run('DELETE FROM version_names WHERE version_id = ?', version.versionId);
  if (!rows.some(([name, closedBy]) => name === '' && closedBy === undone.versionId)) return undefined;
  return rows.map(([name]) => name).filter((name) => name !== '' && !wasDeleted(tx, name));
}
