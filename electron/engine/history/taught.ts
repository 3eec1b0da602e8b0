// Who wrote what, where only the chats can tell, and taking it back.

import type { UndoStep } from '../../../shared/contract/memory.ts';
import type { Author, AuthorKind, AuthorSummary } from '../../../shared/contract/review.ts';
import { factIdOf } from '../../../shared/entries.ts';
import type { Provenance, Wording } from '../../../shared/facts.ts';
import { Failure } from '../../../shared/failure.ts';
import type { Contribution } from '../../../shared/review.ts';
import { vanished } from '../../sources/documents.ts';
import { factWithText, forget, readFact } from '../../sources/facts/store/index.ts';
import { currentOf } from '../../sources/source.ts';
import { endNote } from '../edit.ts';
import type { Memory } from '../memory.ts';
import type { PastEntry } from './history.ts';
import { rebuiltRow } from './rows.ts';
import { restoreWording } from './timeline.ts';

const idOf = (kind: AuthorKind, source: Provenance): string | null =>
  kind === 'session'
    ? source.sessionId
    : kind === 'chat'
      ? source.chatId
      : (source.userId ?? source.userName);

export const wrote = ({ kind, id, platform }: Author, source: Provenance): boolean =>
  idOf(kind, source) === id && (kind === 'session' || source.platform === platform);

/** A note stands for its mirror, which goes where the note does. */
function withoutMirrors(memory: Memory): PastEntry[] {
  const mirrors = new Set(memory.mirrors().values());
  const isGoneMirror = ({ versions }: PastEntry): boolean =>
    !currentOf({ versions }) && versions[0]?.source.via === 'mirror';
  return memory.history.entries.filter((entry) => !mirrors.has(entry.id) && !isGoneMirror(entry));
}

/** Those who wrote or removed a rebuilt entry, each with `at` for when they last did. */
export function rebuiltAuthors(memory: Memory, kind: AuthorKind): (AuthorSummary & { at: string })[] {
  const authors = new Map<string, AuthorSummary & { at: string }>();
  for (const entry of withoutMirrors(memory)) {
    const counted = new Set<string>();
    const count = (source: Provenance | null | undefined, day: string | null, at: string | null): void => {
      const id = source && idOf(kind, source);
      if (!id || !day || !at) return;
      const { platform, userName } = source;
      const key = JSON.stringify([id, kind !== 'session' && platform]);
      const first = { facts: 0, notes: 0, skills: 0, firstDay: day, lastDay: day, at };
      const author = authors.get(key) ?? { kind, id, platform, userName, ...first };
      authors.set(key, author);
      if (!counted.has(key) && entry.kind !== 'row') author[`${entry.kind}s`]++;
      counted.add(key);
      if (author.userName !== userName) author.userName = null;
      if (day < author.firstDay) author.firstDay = day;
      if (at > author.at) [author.lastDay, author.at] = [day, at];
    };
    for (const { source, recordedOn, recordedAt, rebuilt, validTo, closedAt } of entry.versions) {
      count(source, recordedOn, recordedAt);
      count(rebuilt?.endedBy, validTo, closedAt);
    }
  }
  return [...authors.values()];
}

interface Plan {
  outcome: Contribution['outcome'];
  /** Places in the entry's line. */
  at: number;
  earlier?: number;
}

const isBack = (memory: Memory, { kind }: PastEntry, { content }: Wording): boolean =>
  kind === 'fact'
    ? memory.facts.store.read(() => factWithText(memory.facts.store, content)) !== undefined
    : memory.documents.some(({ all }) => all.some((document) => document.content === content));

function planFor(memory: Memory, entry: PastEntry, author: Author): Plan | undefined {
  const { versions, kind } = entry;
  const isTheirs = (version: Wording | undefined): boolean =>
    Boolean(version && wrote(author, version.source));
  const at = versions.length - 1;
  const { status, rebuilt } = versions[at] as Wording;
  const removedIt = Boolean(rebuilt?.endedBy && wrote(author, rebuilt.endedBy));
  if (status === 'current' ? !isTheirs(versions[at]) : !removedIt) {
    if (!versions.some(isTheirs)) return undefined;
    return { outcome: status === 'current' ? 'edited_since' : 'over', at };
  }
  // Back through their own wordings, to the one that they found.
  let earlier = at;
  let outcome: 'added' | 'edited' | 'unknown_before' = 'edited';
  for (; outcome === 'edited' && isTheirs(versions[earlier]); earlier--) {
    if (versions[earlier]?.rebuilt?.afterGap) outcome = 'unknown_before';
    else if (versions[earlier - 1]?.status !== 'changed') outcome = 'added';
  }
  const found = outcome === 'edited' ? versions[earlier] : undefined;
  if (status === 'current') {
    // They may have put back what they found.
    if (found?.content === versions[at]?.content) return undefined;
    return found ? { outcome, at, earlier } : { outcome, at };
  }
  const canReturn = found && kind !== 'skill' && !isBack(memory, entry, found);
  return canReturn ? { outcome: 'removed', at, earlier } : { outcome: 'over', at };
}

export function rebuiltContributions(memory: Memory, author: Author): Contribution[] {
  return withoutMirrors(memory).flatMap((entry) => {
    const plan = planFor(memory, entry, author);
    const row = plan && rebuiltRow(memory, entry.id, plan.at);
    if (!row) return [];
    const earlier = plan.earlier === undefined ? undefined : rebuiltRow(memory, entry.id, plan.earlier);
    return [{ outcome: plan.outcome, row, earlier: earlier ?? null }];
  });
}

/** A store with no history cannot end a fact. Its row goes, and its wordings stay in the chats. */
async function removeFact(
  { facts }: Memory,
  factId: number,
  content: string | undefined,
): Promise<UndoStep[]> {
  await facts.write((tx) => {
    if (readFact(tx.store, factId)?.content !== content) throw vanished();
    forget(tx, [factId]);
  });
  await facts.forgetting.scrub().catch(() => {});
  return [];
}

export async function takeBackRebuilt(memory: Memory, entry: PastEntry, author: Author): Promise<UndoStep[]> {
  const plan = planFor(memory, entry, author);
  const earlier = entry.versions[plan?.earlier ?? -1];
  if (earlier) return (await restoreWording(memory, entry, earlier.content)).undo;
  if (plan?.outcome !== 'added')
    throw new Failure('stale', `That ${entry.kind} is not this ${author.kind}'s alone to take back.`);
  const factId = factIdOf(entry.ref);
  return factId === undefined
    ? endNote(memory, entry.ref)
    : removeFact(memory, factId, currentOf(entry)?.content);
}
