// After a correction: the chats that may go on sending the old text, as no guard takes it out.

import { isFailure } from '../../../shared/failure.ts';
import type { Profile } from '../../../shared/hermes.ts';
import type { OpenChat } from '../../../shared/open-chats.ts';
import { SAMPLE_PROFILE } from '../../../shared/sample.ts';
import { openSessions, replayedIn } from '../../hermes/chats/open-sessions.ts';
import { guardStatus } from '../../hermes/guard/status.ts';
import { readStateDb, stateDbPath } from '../../hermes/state-db.ts';
import type { Journal } from '../../sources/facts/journal.ts';
import { readFact } from '../../sources/facts/store/index.ts';
import type { Engine } from '../engine.ts';
import { Matcher, soughtForm } from '../trace/matcher.ts';

/** Recall cuts a long fact short, so a text is known by its start. */
const START = 100;
/** Such a scrap, like a skill's "---" or "1.", is in every chat. */
const SHORTEST = 6;
/** An edit must not wait on a long search. An open chat that is not read is named all the same. */
const MOST_CHARACTERS = 4_000_000;

/** What was current before the action and no longer is. A note that moved to the store is still current. */
function outdatedBy(engine: Engine, { stores, oldTexts }: Journal): string[] {
  const [before, now] = [new Set(oldTexts), new Set<string | undefined>()];
  for (const [path, changes] of stores) {
    const { store } = engine.facts(path);
    store.read(() => {
      for (const change of changes) {
        if (change.before.row) before.add(String(change.before.row.content));
        now.add(readFact(store, change.factId)?.content);
      }
    });
  }
  return [...before].filter((text) => !now.has(text));
}

function holding({ home }: Profile, texts: string[]): OpenChat[] {
  return readStateDb(stateDbPath(home), (db) => {
    const open = openSessions(db);
    if (open.length === 0) return [];
    const matcher = new Matcher(texts);
    let left = MOST_CHARACTERS;
    return open.filter(({ id }) => {
      if (left < 0) return true;
      for (const text of replayedIn(db, id)) {
        left -= text.length;
        if (left < 0 || matcher.test(text)) return true;
      }
      return false;
    });
  });
}

/** This is advice about an edit that has been made, so what cannot be read is passed over. */
function orNone<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch (error) {
    if (isFailure(error)) return [];
    throw error;
  }
}

/** The open chats that have one of the texts, in those of the profiles that have no working guard. */
export function openChatsWith(profiles: Profile[], texts: string[]): OpenChat[] {
  const starts = texts
    .map((text) => [...text].slice(0, START).join(''))
    .filter((start) => soughtForm(start).length >= SHORTEST);
  if (starts.length === 0) return [];
  return [...new Map(profiles.map((one) => [one.home, one])).values()]
    .filter((one) => one.name !== SAMPLE_PROFILE && !guardStatus(one).working)
    .flatMap((one) => orNone(() => holding(one, starts)));
}

/** `profile` is the one whose notes and skills the action could write. */
export const outdatedChats = (engine: Engine, journal: Journal, profile: string | undefined): OpenChat[] =>
  orNone(() => {
    const texts = outdatedBy(engine, journal);
    if (texts.length === 0) return [];
    const readers = [...journal.stores.keys()].flatMap((path) => engine.facts(path).profiles);
    const isAnother = profile && !readers.some(({ name }) => name === profile);
    return openChatsWith(isAnother ? [...readers, engine.profile(profile)] : readers, texts);
  });
