// A text that somebody else has too must not be traced, as its copies may be theirs.

import type Database from 'better-sqlite3';
import type { Ref } from '../../../shared/entries.ts';
import type { ChatHead } from '../../hermes/chats/sessions.ts';
import { chatTester, spokenTurns } from '../../hermes/chats/spoken-turns.ts';
import type { Work } from '../../platform/jobs.ts';
import type { Engine } from '../engine.ts';
import type { Memory } from '../memory.ts';
import { Matcher, soughtForm } from '../trace/matcher.ts';
import { type FoundEntry, partsOf } from './entries.ts';
import { eachCurrent, type Named } from './stores.ts';
import { eachChat, type FoundTurn } from './turns.ts';
import { chatsPathOf, headsOf } from './who.ts';

/** Tells which of many texts stand in another. */
function finderOf(texts: string[]): { mayHave(text: string): boolean; in(text: string): string[] } {
  const any = new Matcher(texts);
  const forms = texts.map((text) => ({ text, form: soughtForm(text) }));
  return {
    mayHave: (text) => any.test(text),
    in(within) {
      if (!any.test(within)) return [];
      const folded = soughtForm(within);
      return forms.flatMap(({ text, form }) => (folded.includes(form) ? text : []));
    },
  };
}

/** Those of `texts` that no entry will have once the `chosen` are erased. */
export async function notInOtherEntries(
  engine: Engine,
  named: Named,
  chosen: FoundEntry[],
  texts: string[],
  work: Work,
): Promise<Set<string>> {
  const keyOf = ({ store, ref }: { store: string; ref: Ref }): string => `${store} ${ref}`;
  const going = new Map(chosen.map((entry) => [keyOf(entry), entry]));
  const mirrors = new Set(chosen.flatMap((entry) => entry.mirrors.map(keyOf)));
  const [left, finder] = [new Set(texts), finderOf(texts)];
  function look(content: string, memory: Memory, id: number): void {
    const key = keyOf({ store: memory.path, ref: memory.refOf(id) });
    const entry = going.get(key);
    if (mirrors.has(key) || entry?.action === 'forget') return;
    const cut = entry?.shares.filter(({ isCurrent }) => isCurrent).flatMap(partsOf) ?? [];
    for (const text of finder.in(cut.reduce((rest, part) => rest.replace(part, '|'), content)))
      left.delete(text);
  }
  if (left.size > 0) await eachCurrent(engine, named, look, work);
  return left;
}

/** Those of `texts` that were also said in a turn which is not to be `emptied`. */
export async function saidInOtherTurns(
  memory: Memory,
  emptied: FoundTurn[],
  texts: string[],
  work: Work,
): Promise<Set<string>> {
  const [path, said] = [chatsPathOf(memory), new Set<string>()];
  if (!path || texts.length === 0) return said;
  const [going, finder] = [new Set(emptied.map(({ id }) => id)), finderOf(texts)];
  const reader = (db: Database.Database) => {
    const mayHave = chatTester(db, finder.mayHave);
    return (chat: ChatHead): boolean => {
      for (const { id, user, answer } of mayHave(chat) ? spokenTurns(db, chat) : [])
        if (!going.has(id)) for (const text of [user, answer].flatMap(finder.in)) said.add(text);
      return true;
    };
  };
  await eachChat(path, headsOf(memory), reader, work);
  return said;
}
