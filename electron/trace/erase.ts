import { Failure, isFailure } from '../../shared/failure.ts';
import type { Match } from '../../shared/trace.ts';
import type { RedisConnection } from '../conversations/connection.ts';
import { redactMessages } from '../conversations/editor.ts';
import { Memory } from '../memory/memory.ts';
import { rewriteNoteFile } from '../notes/note-file.ts';
import { rebuildIndexes } from '../store/erase.ts';
import { readHistory } from '../store/index.ts';
import { updateManifest } from './manifest.ts';
import type { Swept } from './sweep.ts';

/** How erasing gets at what the app already has open. */
export interface Reach {
  /** A live store. */
  memory(path: string): Memory;
  redis(label: string): RedisConnection;
}

type Of<Type> = Extract<Match<string>, { type: Type }>;

const only = <Type extends Match['type']>(matches: Match<string>[], type: Type): Of<Type>[] =>
  matches.filter((match): match is Of<Type> => match.type === type);

/** Erases one place's ticked matches and says how many went. One that has changed since it was shown stays. */
export async function eraseIn(place: Swept, ticked: Match<string>[], reach: Reach): Promise<number> {
  if (place.kind === 'redis') return redact(reach.redis(place.path), only(ticked, 'message'));
  if (ticked[0]?.type === 'entry') return cutEntries(place.via, only(ticked, 'entry'));
  if (place.kind === 'store') return eraseInStore(reach.memory(place.path), ticked);
  // A copy is closed again at once, which takes away SQLite's side files.
  const copy = new Memory(place.path);
  try {
    return await eraseInStore(copy, ticked);
  } finally {
    await copy.close();
    updateManifest(place.path);
  }
}

async function eraseInStore(memory: Memory, ticked: Match<string>[]): Promise<number> {
  const { forgetting, store } = memory;
  if (ticked[0]?.type === 'leftovers') {
    await memory.write(rebuildIndexes);
    if ((await forgetting.scrub()) === 'done') return 1;
    throw new Failure('busy', 'Another program is reading it, so its scrub is pending.');
  }
  const facts = only(ticked, 'fact');
  const { factIds, gone, token } = store.read(() => {
    // A copy that was merged into a forgotten fact has gone with it.
    const left = facts.filter(({ factId }) => !readHistory(store, factId)?.forgottenAt);
    const factIds = left.filter((fact) => isAsShown(memory, fact)).map(({ factId }) => factId);
    return { factIds, gone: facts.length - left.length, token: forgetting.preview(factIds).token };
  });
  if (factIds.length > 0) await forgetting.commit(factIds, token);
  return factIds.length + gone;
}

function isAsShown({ store }: Memory, { factId, wordings }: Of<'fact'>): boolean {
  const history = readHistory(store, factId);
  const copies = history?.mergedFrom.flatMap(({ fromFactId }) => readHistory(store, fromFactId) ?? []) ?? [];
  return (
    history !== undefined &&
    [history, ...copies].every(({ versions }) => versions.every(({ content }) => wordings.includes(content)))
  );
}

async function cutEntries(path: string, cuts: Of<'entry'>[]): Promise<number> {
  const afterCut = new Map(cuts.map(({ entry, after }) => [entry, after ?? '']));
  let made = 0;
  await rewriteNoteFile(path, ({ entries }) => {
    made = entries.filter((entry) => afterCut.has(entry)).length;
    return made > 0 ? { entries: entries.map((entry) => afterCut.get(entry) ?? entry) } : null;
  });
  return made;
}

async function redact(redis: RedisConnection, messages: Of<'message'>[]): Promise<number> {
  let made = 0;
  for (const key of new Set(messages.map((message) => message.key))) {
    const ids = messages.filter((message) => message.key === key).map(({ messageId }) => messageId);
    try {
      made += await redactMessages(redis, key, ids);
    } catch (error) {
      if (!isFailure(error, 'stale', 'not_found')) throw error;
    }
  }
  return made;
}
