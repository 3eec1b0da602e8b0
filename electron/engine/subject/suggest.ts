// What says a topic in other words. No cosine parts that from the rest, so it is a short ranked list.

import type Database from 'better-sqlite3';
import type { Span } from '../../../shared/facts.ts';
import { Failure } from '../../../shared/failure.ts';
import type { Suggestions } from '../../../shared/subject.ts';
import { ERASED } from '../../../shared/trace.ts';
import { type ChatHead, chatReader } from '../../hermes/chats/sessions.ts';
import { spokenTurns } from '../../hermes/chats/spoken-turns.ts';
import { readStateDb } from '../../hermes/state-db.ts';
import { cosine, type Models } from '../../index/meaning/models.ts';
import { partsToEmbed } from '../../index/meaning/parts.ts';
import { digest } from '../../platform/confirmations.ts';
import type { Work } from '../../platform/jobs.ts';
import { plainWords } from '../../text/fingerprints.ts';
import type { Engine } from '../engine.ts';
import type { Meaning } from '../meaning.ts';
import type { Memory } from '../memory.ts';
import { claimsOf, textsAt } from './claims.ts';
import { canBeCut, type FoundEntry, toFound, whole, withoutMirrors } from './entries.ts';
import { type Selection, selectionOf, showFindings } from './selection.ts';
import { eachChat, type FoundTurn } from './turns.ts';
import { chatsPathOf, headsOf } from './who.ts';

const LISTED = 10;
/** Of the latest turns, at about 10 ms each. */
const MOST_TURNS = 1_500;
const PARTS_OF_A_MESSAGE = 2;
const FEWEST_WORDS = 3;
const TURNS_PER_REQUEST = 32;

interface Topic {
  models: Models;
  vector: Float32Array;
}

async function closeness({ models, vector }: Topic, texts: string[], work: Work): Promise<number[]> {
  return (await models.embed(texts, { signal: work.signal })).map((own) => cosine(vector, own));
}

/** A note or a skill has many claims, and only the closest is offered. */
async function closestClaim(topic: Topic, content: string, part: Span, work: Work): Promise<Span[]> {
  const claims = claimsOf(content).filter(({ start, end }) => start < part.end && part.start < end);
  const scores = await closeness(topic, textsAt(content, claims), work);
  return [claims[scores.indexOf(Math.max(...scores))] ?? part];
}

async function closeEntries(
  memory: Memory,
  meaning: Meaning,
  topic: Topic,
  known: FoundEntry[],
  work: Work,
): Promise<FoundEntry[]> {
  const vectors = await meaning.vectors(work);
  await vectors.complete(work);
  const listed = new Set(
    known
      .flatMap((entry) => [entry, ...entry.mirrors])
      .flatMap(({ store, ref }) => (store === memory.path ? ref : [])),
  );
  const mirrors = memory.mirrors();
  const copies = new Set(mirrors.values());
  const nearest = vectors.nearest(
    topic.vector,
    LISTED,
    (id) => !listed.has(memory.refOf(id)) && !copies.has(id),
  );
  const found: FoundEntry[] = [];
  for (const { id, span } of nearest) {
    const record = memory.history.recordOf(id);
    const current = record?.versions.find(({ status }) => status === 'current');
    if (!record || !current) continue;
    const { content, recordedOn: day } = current;
    const spans = canBeCut(record.kind) ? await closestClaim(topic, content, span, work) : whole(content);
    const entry = toFound(memory, { id, ...record }, 'close', [{ content, spans, isCurrent: true, day }]);
    const mirror = mirrors.get(id);
    found.push({ ...entry, mirrors: mirror ? [{ store: memory.path, ref: memory.refOf(mirror) }] : [] });
  }
  return found;
}

async function latestTurns(
  path: string,
  heads: ChatHead[],
  known: FoundTurn[],
  work: Work,
): Promise<FoundTurn[]> {
  const listed = new Set(known.map(({ id }) => id));
  const turns: FoundTurn[] = [];
  const reader = (db: Database.Database) => (chat: ChatHead) => {
    const title = chatReader(db).title(chat);
    for (const turn of spokenTurns(db, chat)
      .reverse()
      .slice(0, MOST_TURNS - turns.length))
      turns.push({ ...turn, why: 'close', chat, title });
    return turns.length < MOST_TURNS;
  };
  await eachChat(path, heads, reader, work);
  return turns.filter(({ id }) => !listed.has(id));
}

/** A turn is as close as the closest part of what its speaker said. */
async function rankTurns(
  topic: Topic,
  turns: FoundTurn[],
  known: Selection['closeness'],
  work: Work,
): Promise<FoundTurn[]> {
  const partsOf = ({ user }: FoundTurn): string[] => {
    const text = user.replaceAll(ERASED, '');
    return plainWords(text).length < FEWEST_WORDS
      ? []
      : textsAt(text, partsToEmbed(text).slice(0, PARTS_OF_A_MESSAGE));
  };
  for (let done = 0; done < turns.length; done += TURNS_PER_REQUEST) {
    work.progress?.({ label: 'Comparing the latest turns', done, total: turns.length });
    const parts = turns.slice(done, done + TURNS_PER_REQUEST).flatMap(partsOf);
    const texts = [...new Set(parts)].filter((text) => !known.has(digest(text)));
    for (const [at, score] of (texts.length > 0 ? await closeness(topic, texts, work) : []).entries())
      known.set(digest(texts[at]), score);
  }
  return turns
    .map((turn) => ({ turn, score: Math.max(...partsOf(turn).map((text) => known.get(digest(text)) ?? -1)) }))
    .filter(({ score }) => Number.isFinite(score))
    .sort((a, b) => b.score - a.score)
    .slice(0, LISTED)
    .map(({ turn }) => turn);
}

const countTurns = (db: Database.Database): number =>
  Number(db.prepare("SELECT count(*) FROM messages WHERE role = 'user'").pluck().get());

export async function suggest(engine: Engine, token: string, work: Work): Promise<Suggestions> {
  const selection = selectionOf(engine, token);
  const memory = engine.memory(selection.asked);
  const [{ meaning }, { name }] = [memory, selection.asked];
  if (!meaning || !name)
    throw new Failure(
      'invalid',
      meaning
        ? 'Suggestions need a name or a topic.'
        : 'Suggestions need the models. See "palimpsest models install".',
    );
  const [vector] = await meaning.models.embed([name], { signal: work.signal });
  const topic = { models: meaning.models, vector: vector as Float32Array };
  const isFound = ({ why }: { why: string }): boolean => why !== 'close';
  const [knownEntries, knownTurns] = [selection.entries.filter(isFound), selection.turns.filter(isFound)];
  const entries = withoutMirrors(await closeEntries(memory, meaning, topic, knownEntries, work));
  const path = chatsPathOf(memory);
  const latest = path ? await latestTurns(path, headsOf(memory), knownTurns, work) : [];
  const turns = await rankTurns(topic, latest, selection.closeness, work);
  [selection.entries, selection.turns] = [
    [...knownEntries, ...entries],
    [...knownTurns, ...turns],
  ];
  const all = path ? readStateDb(path, countTurns) : 0;
  return {
    ...showFindings({ entries, turns }, selection.names),
    read: { turns: Math.min(all, MOST_TURNS), of: all },
  };
}
