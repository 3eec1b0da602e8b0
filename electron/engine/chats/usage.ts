import { existsSync } from 'node:fs';
import type { Person, Usage } from '../../../shared/chats.ts';
import { factIdOf, kindOfRef, type Ref } from '../../../shared/entries.ts';
import type { Provenance } from '../../../shared/facts.ts';
import { type ChatHead, chatReader, readChatHeads } from '../../hermes/chats/sessions.ts';
import { readStateDb, stateDbPath } from '../../hermes/state-db.ts';
import { readHistory } from '../../sources/facts/store/index.ts';
import type { Engine } from '../engine.ts';
import type { Memory } from '../memory.ts';
import { guardGave } from './guard-given.ts';
import { storeOfChat } from './show.ts';
import { summaryOf } from './summary.ts';
import { abridgedKey, skillKey, usageIndex, wordingKey } from './usage-index.ts';

/** Every wording by which chats may know an entry, and where it first came from. */
function wordingsOf(
  memory: Memory,
  ref: Ref,
): { keys: string[]; texts?: string[]; source?: Provenance | undefined } {
  const factId = factIdOf(ref);
  const past = memory.history.find(ref);
  const stored =
    factId !== undefined && memory.hasFacts ? readHistory(memory.facts.store, factId) : undefined;
  const document = memory.document(ref);
  const versions = [
    ...(past?.versions ?? []),
    ...(stored?.versions ?? []),
    ...(document ? [document.wording] : []),
  ];
  const source = versions[0]?.source;
  if (kindOfRef(ref) === 'skill') return { keys: [skillKey((document ?? past)?.place ?? '')], source };
  const keys = versions.flatMap(({ content }) => [
    wordingKey(content),
    ...(factId === undefined ? [] : [abridgedKey(factId, content)]),
  ]);
  return { keys: [...new Set(keys)], texts: versions.map(({ content }) => content), source };
}

function authorOf(source: Provenance | undefined, heads: ChatHead[]): Person | undefined {
  if (!source?.userId) return undefined;
  const id = `${source.platform}:${source.userId}`;
  return (
    heads.find(({ person }) => person?.id === id)?.person ?? { id, name: source.userName ?? source.userId }
  );
}

/** One name on two platforms is taken for one person. */
function differ(a: Person | null, b: Person | null): boolean {
  if (!a || !b || a.id === b.id) return false;
  return a.name !== b.name || a.id.split(':')[0] === b.id.split(':')[0];
}

/** The chats in which the model was sent an entry, in any of its wordings. */
export async function usageOf(
  engine: Engine,
  memory: Memory,
  ref: Ref,
  limit: number,
): Promise<Usage | null> {
  const { profile } = memory;
  if (!profile || !existsSync(stateDbPath(profile.home))) return null;
  const index = usageIndex(engine, profile.home);
  await Promise.all([index.catchUp(), memory.syncDocuments().then(() => memory.history.load())]);
  const { keys, texts = [], source } = wordingsOf(memory, ref);
  const given = index.turnsGiven(keys, guardGave(engine.state, texts));
  const learntIn = source?.sessionId ?? '';
  const isPerChat = factIdOf(ref) !== undefined && profile.settings.scope !== 'profile';

  return readStateDb(stateDbPath(profile.home), (db) => {
    const heads = readChatHeads(db);
    const learntFrom =
      authorOf(source, heads) ??
      heads.find(({ sessionIds }) => sessionIds.includes(learntIn))?.person ??
      null;
    const uses = heads
      .map((chat) => ({
        chat,
        turns: new Set(chat.sessionIds.flatMap((id) => given.get(id) ?? [])).size,
        otherPerson: differ(learntFrom, chat.person),
      }))
      .filter(({ chat, turns }) => turns > 0 && (!isPerChat || storeOfChat(profile, chat) === memory.path))
      .sort((a, b) => Number(b.otherPerson) - Number(a.otherPerson));
    const reader = chatReader(db);
    return {
      profile: profile.name,
      turns: uses.reduce((sum, { turns }) => sum + turns, 0),
      chatCount: uses.length,
      otherPeopleCount: uses.filter(({ otherPerson }) => otherPerson).length,
      learntFrom,
      chats: uses.slice(0, limit).map(({ chat, ...use }) => ({ ...summaryOf(reader, chat), ...use })),
    };
  });
}
