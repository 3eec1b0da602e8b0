// A turn at which the guard gave our recall. state.db has the provider's block there, which the model never got.

import type { ChatMemory } from '../../../shared/chats.ts';
import { factRef } from '../../../shared/entries.ts';
import { splitTag } from '../../../shared/notes.ts';
import type { State } from '../../platform/state.ts';
import { readHistory } from '../../sources/facts/store/index.ts';
import { currentOf } from '../../sources/source.ts';
import { memo } from '../../text/memo.ts';
import { GivenLog, type GivenTurn } from '../guard/given-log.ts';
import type { Memory } from '../memory.ts';
import { withSecrets } from './summary.ts';
import type { Today } from './today.ts';

const UNREAD = { ref: null, copyOf: null, content: '', findings: [], place: null, now: null };

/** A note is given without its tag. */
const spellingsOf = (text: string): string[] => [text, splitTag(text).text];

/** The log has only hashes, so each text is looked for among those that memory has, or once had. */
export function givenByGuard(turn: GivenTurn, memory: Memory, today: Today, state: State): ChatMemory[] {
  const withHash = (wording: string, texts: { content: string }[]): string | undefined =>
    texts.flatMap(({ content }) => spellingsOf(content)).find((text) => state.hash(text) === wording);

  function fact(factId: number, wording: string): ChatMemory {
    if (!memory.hasFacts || state.hash(memory.path) !== turn.store)
      return { ...UNREAD, kind: 'fact', state: 'untracked' };
    const stored = readHistory(memory.facts.store, factId);
    const ref = factRef(factId);
    const content = withHash(wording, [
      ...(stored?.versions ?? []),
      ...(memory.history.find(ref)?.versions ?? []),
    ]);
    if (content !== undefined) return today.sent({ kind: 'fact', content, factId, abridged: false });
    const now = currentOf(stored);
    if (now) return { ...UNREAD, kind: 'fact', ref, state: 'changed', now: withSecrets(now.content) };
    return { ...UNREAD, kind: 'fact', state: stored?.forgottenAt ? 'forgotten' : 'gone' };
  }

  const notes = turn.notes.map(({ wording, place }): ChatMemory => {
    if (typeof place === 'number') return fact(place, wording);
    const past = memory.history.entries.flatMap(({ kind, versions }) => (kind === 'note' ? versions : []));
    const present = memory.documents.flatMap(({ all }) => all).filter(({ kind }) => kind === 'note');
    const content = withHash(wording, [...present, ...past]);
    return content === undefined
      ? { ...UNREAD, kind: 'note', place, state: 'gone' }
      : today.note(place, content);
  });
  return [...turn.facts.map(({ id, wording }) => fact(id, wording)), ...notes];
}

/** Whether the guard's block for a turn had one of these texts. Undefined where the provider's block stayed. */
export function guardGave(
  state: State,
  texts: string[],
): (sessionId: string, seconds: number) => boolean | undefined {
  const log = new GivenLog(state);
  if (log.isEmpty) return () => undefined;
  const hashes = new Set(texts.flatMap(spellingsOf).map((text) => state.hash(text)));
  const finderOf = memo((sessionId) => log.finder([sessionId]));
  return (sessionId, seconds) => {
    const turn = finderOf(sessionId)(Math.round(seconds * 1000));
    if (turn === 'dropped') return false;
    return turn && [...turn.facts, ...turn.notes].some(({ wording }) => hashes.has(wording));
  };
}
