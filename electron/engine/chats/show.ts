import type Database from 'better-sqlite3';
import type { Chat, ChatMemory, ChatTurn, Given, Written } from '../../../shared/chats.ts';
import { Failure, isFailure } from '../../../shared/failure.ts';
import type { Profile } from '../../../shared/hermes.ts';
import { NOTE_FILES } from '../../../shared/notes.ts';
import { type Exchange, exchangesOf } from '../../hermes/chats/exchanges.ts';
import type { Sent } from '../../hermes/chats/given.ts';
import { notesInPrompt, type PromptNotes } from '../../hermes/chats/prompt-notes.ts';
import { type ChatHead, chatReader, readChatHeads } from '../../hermes/chats/sessions.ts';
import type { MemoryWrite } from '../../hermes/chats/writes.ts';
import { columnsOf, readStateDb, stateDbPath } from '../../hermes/state-db.ts';
import { storePath } from '../../hermes/store-paths.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import { memo } from '../../text/memo.ts';
import { contentTerms } from '../../text/terms.ts';
import type { Engine } from '../engine.ts';
import { GivenLog } from '../guard/given-log.ts';
import { Memory } from '../memory.ts';
import { givenByGuard } from './guard-given.ts';
import { wordFinder } from './search.ts';
import { summaryOf, withSecrets } from './summary.ts';
import { Today } from './today.ts';

const COMPARED_CHARACTERS = 2_000;

export interface ChatRequest {
  profile?: string | undefined;
  id: string;
  offset?: number | undefined;
  turn?: number | undefined;
  limit: number;
  words: string;
}

type Prompts = Map<string, PromptNotes['notes'] | undefined>;

/** A chat that names nobody has no store of its own, and is given the profile's. */
export function storeOfChat(profile: Profile, { identity }: Pick<ChatHead, 'identity'>): string {
  try {
    return storePath(profile, identity);
  } catch (error) {
    if (!isFailure(error)) throw error;
    return profile.settings.dbPath;
  }
}

export function findChat(heads: ChatHead[], id: string): ChatHead {
  const exact = heads.find((chat) => chat.id === id || chat.sessionIds.includes(id));
  const found = exact ? [exact] : heads.filter((chat) => id && chat.id.startsWith(id));
  if (found.length > 1) throw new Failure('ambiguous', `${found.length} chats have an id that begins so.`);
  if (!found[0]) throw new Failure('not_found', 'There is no such chat. It may have been deleted or pruned.');
  return found[0];
}

function readPage(db: Database.Database, { id, offset: asked, turn, limit, words }: ChatRequest) {
  const head = findChat(readChatHeads(db), id);
  const reader = chatReader(db);
  const { total, placeOf, slice } = exchangesOf(db, head.sessionIds);
  const match = words.trim() ? wordFinder(db, words)(head, reader.title(head))?.message : undefined;
  const matched = placeOf(match?.id ?? turn ?? -1);
  const last = Math.max(0, total - limit);
  const offset = asked ?? (matched < 0 ? last : Math.min(last, Math.max(0, matched - Math.floor(limit / 2))));
  const exchanges = slice(offset, offset + limit);
  const prompts: Prompts = new Map();
  for (const sessionId of new Set(exchanges.map((exchange) => exchange.sessionId))) {
    const prompt = reader.prompt(sessionId);
    prompts.set(sessionId, prompt === null ? undefined : notesInPrompt(prompt).notes);
  }
  const recordsRecall = columnsOf(db, 'messages').has('api_content');
  const matchId = exchanges[matched - offset]?.id ?? null;
  return {
    head,
    summary: summaryOf(reader, head),
    total,
    offset,
    exchanges,
    prompts,
    recordsRecall,
    matchId,
  };
}

/** The chat is still worth reading when its store cannot be. */
async function openMemory(
  engine: Engine,
  named: { store: string; profile: string },
): Promise<{ memory: Memory; problem: string | null }> {
  let opened: { memory: Memory; problem: string | null };
  try {
    opened = { memory: engine.memory(named), problem: null };
  } catch (error) {
    if (!isFailure(error)) throw error;
    const memory = new Memory({
      path: named.store,
      state: engine.state,
      ...engine.documentsOf(named.profile),
    });
    opened = { memory, problem: error.message };
  }
  await opened.memory.syncDocuments();
  return opened;
}

/** The text that a removal took away, from what the chat had seen by then. */
function removedBy(
  write: MemoryWrite,
  notes: PromptNotes['notes'],
  seen: (Sent | MemoryWrite)[],
): string | undefined {
  if (write.action !== 'remove' || write.kind === 'skill') return undefined;
  const texts = seen.flatMap((one) => {
    const isIt =
      write.kind === 'fact'
        ? one.kind === 'fact' && one.factId === write.factId
        : one.kind === 'note' && one.file === write.file;
    return isIt && 'content' in one ? one.content : [];
  });
  if (write.kind === 'fact') return texts.at(-1);
  return [...(notes[write.file] ?? []), ...texts].reverse().find((text) => text.includes(write.oldText));
}

async function turnsOf(
  exchanges: Exchange[],
  prompts: Prompts,
  today: Today,
  recordsRecall: boolean,
  byGuard: (exchange: Exchange) => ChatMemory[] | 'dropped' | undefined,
): Promise<ChatTurn[]> {
  const termsOf = memo((text) => new Set(contentTerms(text.slice(0, COMPARED_CHARACTERS))));
  const notesOf = memo((sessionId) =>
    NOTE_FILES.flatMap((file) =>
      (prompts.get(sessionId)?.[file] ?? []).map((entry) => today.note(file, entry)),
    ),
  );
  const sentOf = memo((json) => today.sent(JSON.parse(json)));
  const sentBefore = new Map<string, Given>();
  const seen: (Sent | MemoryWrite)[] = [];
  const turns: ChatTurn[] = [];
  const pause = yieldEvery();
  for (const exchange of exchanges) {
    const { id, at, user, answer, tools, sessionId, compacted, opened, writes } = exchange;
    const ours = byGuard(exchange);
    // What other plugins add stands outside the provider's block.
    const recalled = exchange.recalled.filter(({ kind }) => !ours || kind === 'context');
    const said = termsOf(answer);
    const asGiven = (memory: ChatMemory, via: Given['via']): Given => {
      const terms = termsOf(memory.content);
      const shared = [...terms].filter((term) => said.has(term)).length;
      return {
        ...memory,
        via,
        echoed: shared >= 2 || (shared === 1 && Math.min(terms.size, said.size) <= 2),
      };
    };
    const notes = compacted ? undefined : prompts.get(sessionId);
    const sent = new Map<string, Given>();
    for (const [place, one] of (Array.isArray(ours) ? ours : []).entries())
      sent.set(one.content || `${id} ${place}`, asGiven(one, 'recall'));
    for (const [via, list] of [
      ['recall', recalled],
      ['tool', opened],
    ] as const)
      for (const one of list)
        if (!sent.has(one.content)) sent.set(one.content, asGiven(sentOf(JSON.stringify(one)), via));
    const earlier = [...sentBefore].flatMap(([text, one]) => (sent.has(text) ? [] : asGiven(one, one.via)));
    for (const [text, one] of sent) sentBefore.set(text, one);
    seen.push(...recalled, ...opened);
    const wrote = writes.map((write): Written => {
      const written = today.written(write, removedBy(write, notes ?? {}, seen));
      seen.push(write);
      return { ...written, action: write.action === 'patch' ? 'replace' : write.action };
    });
    turns.push({
      id,
      at,
      user: withSecrets(user),
      answer: withSecrets(answer),
      tools,
      given: [...sent.values(), ...(notes ? notesOf(sessionId) : []).map((note) => asGiven(note, 'prompt'))],
      earlier: earlier.filter(({ echoed }) => echoed),
      wrote,
      recalledBy: Array.isArray(ours) ? 'palimpsest' : 'provider',
      unknown: [
        ...((recordsRecall || ours) && ours !== 'dropped' ? [] : ['recall' as const]),
        ...(notes ? [] : ['notes' as const]),
      ],
    });
    await pause();
  }
  return turns;
}

/** A page of a chat, with what the model was given and what it wrote at each turn. */
export async function showChat(engine: Engine, request: ChatRequest): Promise<Chat> {
  const profile = engine.profile(request.profile);
  // One snapshot, so that a prune cannot take rows from between two reads.
  const { head, summary, exchanges, prompts, recordsRecall, ...page } = readStateDb(
    stateDbPath(profile.home),
    (db) => db.transaction(readPage)(db, request),
  );
  const store = storeOfChat(profile, head);
  const { memory, problem: unopened } = await openMemory(engine, { store, profile: profile.name });

  const { history } = memory;
  // The window does not wait for a long history. It is told when that is ready, and asks again.
  if (engine.live && !history.isLoaded && !history.isQuick) history.load().catch(() => {});
  else await history.load();
  const today = new Today(memory);
  const problem = unopened ?? memory.documents.flatMap(({ unreadable }) => unreadable)[0] ?? null;
  const given = new GivenLog(engine.state).finder(head.sessionIds);
  const turns = await turnsOf(exchanges, prompts, today, recordsRecall, ({ at }) => {
    const turn = given(at);
    return typeof turn === 'object' ? givenByGuard(turn, memory, today, engine.state) : turn;
  });
  return { ...summary, ...page, profile: profile.name, store, problem, turns };
}
