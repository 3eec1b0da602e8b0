import { join } from 'node:path';
import { recall, recalledOf } from '../../../electron/agent/recall/recall.ts';
import { Memory } from '../../../electron/memory/memory.ts';
import { searchFacts } from '../../../electron/memory/search.ts';
import { add } from '../../../electron/memory/writes.ts';
import { scratchFolder } from '../../support/scratch.ts';
import type { Question, Trial } from './sets.ts';

/** What one question brought back, as the keys of facts. */
export interface Answer extends Question {
  language: string;
  /** Search's top five. */
  found: string[];
  recalled: string[];
}

/** Adds the facts in order to a new store, and asks each question in a fresh session. */
export async function answersTo({ language, facts, questions }: Trial): Promise<Answer[]> {
  const memory = new Memory(join(scratchFolder(), 'memory_store.db'), { create: true });
  try {
    const ids = await memory.write((tx) =>
      facts.map(({ text, entities }) => add(tx, { content: text, entities }).factId),
    );
    const keyOf = (factId: number): string => facts[ids.indexOf(factId)]?.key ?? '';
    const answers: Answer[] = [];
    for (const question of questions) {
      const found = await searchFacts(memory, question.text, { limit: 5 });
      const { candidates } = await recall(memory, question.text);
      answers.push({
        ...question,
        language,
        found: found.map(({ fact }) => keyOf(fact.factId)),
        recalled: recalledOf(candidates).map(({ version }) => keyOf(version.factId)),
      });
    }
    return answers;
  } finally {
    await memory.close();
  }
}

export const isFound = ({ keys, found }: Answer): boolean => keys.every((key) => found.includes(key));

/** All its targets are recalled, or nothing if it has none. */
export const isRight = ({ keys, recalled }: Answer): boolean =>
  keys.length > 0 ? keys.every((key) => recalled.includes(key)) : recalled.length === 0;
