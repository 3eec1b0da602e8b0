import { existsSync } from 'node:fs';
import type { Person, Usage } from '../../../shared/contract/chats.ts';
import { factIdOf, type Ref } from '../../../shared/entries.ts';
import type { Provenance } from '../../../shared/facts.ts';
import { chatReader, readChatHeads } from '../../hermes/chats/sessions.ts';
import { readStateDb, stateDbPath } from '../../hermes/state-db.ts';
import { readHistory } from '../../sources/facts/store/index.ts';
import type { Engine } from '../engine.ts';
import type { Memory } from '../memory.ts';
import { storeOfChat } from './show.ts';
import { summaryOf } from './summary.ts';
import { abridgedKey, skillKey, type UsageIndex, usageIndex, wordingKey } from './usage-index.ts';

/** Every wording by which chats may know an entry, and who the store says it came from. */
function wordingsOf(memory: Memory, index: UsageIndex, ref: Ref): { keys: string[]; source?: Provenance } {
  const factId = factIdOf(ref);
  if (factId === undefined) {
    const document = memory.document(ref);
    if (!document) return { keys: [] };
    return { keys: [document.kind === 'skill' ? skillKey(document.place) : wordingKey(document.content)] };
  }
  const { store } = memory.facts;
  const versions = readHistory(store, factId)?.versions ?? [];
  const keys = versions.flatMap(({ content }) => [wordingKey(content), abridgedKey(factId, content)]);
  // A store with no history has only the last wording.
  const earlier = store.layout.history || keys.length === 0 ? [] : index.wordingsOf(factId);
  return { keys: [...earlier, ...keys], source: versions[0]?.source };
}

const authorOf = (source?: Provenance): Person | undefined =>
  source?.userId
    ? { id: `${source.platform}:${source.userId}`, name: source.userName ?? source.userId }
    : undefined;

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
  await Promise.all([index.catchUp(), memory.syncDocuments()]);
  const { keys, source } = wordingsOf(memory, index, ref);
  const given = index.turnsGiven(keys);
  const learntIn = index.learntIn(keys) ?? '';
  const isPerChat = factIdOf(ref) !== undefined && profile.settings.scope !== 'profile';

  return readStateDb(stateDbPath(profile.home), (db) => {
    const heads = readChatHeads(db);
    const learntFrom =
      authorOf(source) ?? heads.find(({ sessionIds }) => sessionIds.includes(learntIn))?.person ?? null;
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
