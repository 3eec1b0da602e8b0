// All that was found of one subject. It is held in RAM under a token, and exported or erased from there.

import { basename, dirname } from 'node:path';
import type { Span } from '../../../shared/facts.ts';
import { Failure, isFailure } from '../../../shared/failure.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { Findings, Subject, SubjectEntry, SubjectTurn } from '../../../shared/subject.ts';
import type { ShownText } from '../../../shared/trace.ts';
import type { ChatHead } from '../../hermes/chats/sessions.ts';
import type { Work } from '../../platform/jobs.ts';
import { screen } from '../../safety/screen.ts';
import type { Engine } from '../engine.ts';
import { excerpted, Names, textsAt } from './claims.ts';
import { type FoundEntry, findEntries, partsOf, withoutMirrors } from './entries.ts';
import { eachMemory } from './stores.ts';
import { type FoundTurn, findTurns, turnId, Writers } from './turns.ts';
import { type Asked, chatsPathOf, findWho, headsOf, PartsOfNames, type Who } from './who.ts';

const SHOWN_CHARACTERS = 400;
const MOST_MAYBE = 8;

export interface Selection {
  asked: Asked;
  who: Who;
  names: Names;
  entries: FoundEntry[];
  turns: FoundTurn[];
  /** How close each turn is in meaning, by a digest of its words. */
  closeness: Map<string, number>;
}

export interface Chosen {
  entries: FoundEntry[];
  turns: FoundTurn[];
}

export const selectionOf = (engine: Engine, token: string): Selection =>
  engine.confirmations.require(token, 'subject');

export function choose(selection: Selection, ids: string[]): Chosen {
  const wanted = new Set(ids);
  const entries = selection.entries.filter(({ id }) => wanted.has(id));
  const turns = selection.turns.filter((turn) => wanted.has(turnId(turn)));
  if (entries.length + turns.length < wanted.size)
    throw new Failure('unconfirmed', 'Only entries and turns that were shown can be chosen. Look again.');
  return { entries, turns };
}

const show = (text: string, matches: Span[] = []): ShownText => ({
  text,
  findings: screen(text).filter(({ secret }) => secret),
  matches,
});

/** Screened before it is cut, as half a secret would not be known for one. */
function showStart(text: string, names: Names): ShownText {
  const { findings } = show(text.slice(0, 4 * SHOWN_CHARACTERS));
  const start = text.slice(0, SHOWN_CHARACTERS);
  return {
    text: start.length < text.length ? `${start}…` : start,
    findings: findings.flatMap((one) =>
      one.start < start.length ? { ...one, end: Math.min(one.end, start.length) } : [],
    ),
    matches: names.in(start),
  };
}

function showEntry(entry: FoundEntry, names: Names): SubjectEntry {
  const { id, store, ref, kind, place, why, action, now, shares } = entry;
  const current = shares.find(({ isCurrent }) => isCurrent);
  const past = shares.filter((share) => share !== current).reverse();
  const marked = (text: string): ShownText => show(text, names.in(text));
  const shown = (text: string): ShownText => {
    if (kind === 'skill')
      return showStart(current && action === 'cut' ? partsOf(current).join('\n') : text, names);
    return action === 'cut' ? show(text, current?.spans) : marked(text);
  };
  return {
    ...{ id, store, ref, kind, place, why, action },
    now: now === undefined ? null : shown(now),
    past: past.map((share) =>
      kind === 'skill' ? showStart(partsOf(share).join('\n'), names) : marked(share.content),
    ),
  };
}

function showTurn(turn: FoundTurn, names: Names): SubjectTurn {
  const { chat, title, at, speaker, why } = turn;
  const side = (text: string): ShownText =>
    showStart(why === 'names' ? excerpted(text, names.claimsIn(text)) : text, names);
  return {
    ...{ id: turnId(turn), chatId: chat.id, at, why },
    chatName: show(title ?? `A ${chat.platform ?? 'Hermes'} chat`),
    speaker: speaker?.name ?? null,
    user: side(turn.user),
    answer: side(turn.answer),
  };
}

export const showFindings = ({ entries, turns }: Chosen, names: Names): Findings => ({
  entries: entries.map((entry) => showEntry(entry, names)),
  turns: turns.map((turn) => showTurn(turn, names)),
});

/** Whether a name, such as Will, mostly stands in these texts without its capital. */
function isOrdinaryWord(name: string, texts: string[]): boolean {
  if (!/^\p{Lu}\p{Ll}+$/u.test(name)) return false;
  const names = new Names([name]);
  const found = texts.flatMap((text) => textsAt(text, names.in(text)));
  return 2 * found.filter((word) => word === word.toLowerCase()).length >= Math.max(1, found.length);
}

export async function findSubject(engine: Engine, asked: Asked, work: Work): Promise<Subject> {
  const memory = engine.memory(asked);
  const problems: string[] = [];
  let heads: ChatHead[] = [];
  try {
    heads = headsOf(memory);
  } catch (error) {
    if (!isFailure(error) || asked.chat) throw error;
    problems.push(error.message);
  }
  const who = await findWho(engine, asked, heads, work);
  const [names, writers, parts] = [new Names(who.names), new Writers(), new PartsOfNames(who)];
  const path = chatsPathOf(memory);
  const turns = path ? await findTurns({ path, heads, who, names }, writers, work) : [];
  const found: FoundEntry[][] = [];
  const clues = { who, names, writers, look: (text: string) => parts.look(text) };
  work.progress?.({ label: 'Reading the memory', done: 0 });
  problems.push(
    ...(await eachMemory(
      engine,
      asked,
      async (one) => found.push(await findEntries(one, clues, work)),
      work,
    )),
  );
  problems.push(...memory.documents.flatMap(({ unreadable }) => unreadable));
  for (const { user, answer } of turns) parts.look(`${user}\n${answer}`);

  const entries = withoutMirrors(found.flat()).map((entry) =>
    entry.store === memory.path
      ? entry
      : { ...entry, id: `${entry.ref}@${basename(dirname(entry.store))}/${basename(entry.store)}` },
  );
  const texts = [
    ...entries.flatMap(({ wordings }) => wordings),
    ...turns.flatMap(({ user, answer }) => [user, answer]),
  ];
  const ordinary = who.names.filter((name) => isOrdinaryWord(name, texts));
  const unasked = ordinary.filter(
    (name) => ![asked.name, ...asked.also].some((typed) => typed?.trim() === name),
  );
  if (unasked.length > 0) {
    const subject = await findSubject(engine, { ...asked, except: [...asked.except, ...unasked] }, work);
    return { ...subject, maybe: [...unasked, ...subject.maybe] };
  }
  for (const name of ordinary)
    problems.push(
      `“${name}” is also an ordinary word here, which would be erased too. Give a longer name, or pick the author.`,
    );
  if (Math.max(entries.length, turns.length) > LIMITS.batch)
    problems.push(
      `Only ${LIMITS.batch.toLocaleString('en')} entries and as many turns are listed at once. Look again afterwards.`,
    );
  const selection: Selection = {
    ...{ asked, who, names, closeness: new Map() },
    entries: entries.slice(0, LIMITS.batch),
    turns: turns.slice(0, LIMITS.batch),
  };
  const longer = who.others.flatMap(({ name }) => (names.areIn(name) && !asked.author ? name : []));
  return {
    ...showFindings(selection, names),
    names: who.names,
    maybe: [...new Set([...longer, ...parts.seen])]
      .filter((name) => !asked.except.includes(name))
      .slice(0, MOST_MAYBE),
    authors: who.authors,
    problems,
    canSuggest: memory.meaning !== null && Boolean(asked.name?.trim()),
    token: engine.confirmations.offer('subject', selection),
  };
}
