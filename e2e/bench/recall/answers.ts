import { join } from 'node:path';
import { recall, recalledOf } from '../../../electron/engine/recall/recall.ts';
import { searchEntries } from '../../../electron/engine/search/by-meaning.ts';
import { memoryOfFile } from '../../../electron/engine/testing/memories.ts';
import type { Models } from '../../../electron/index/meaning/models.ts';
import { add } from '../../../electron/sources/facts/writes.ts';
import { scratchFolder } from '../../../electron/testing/scratch.ts';
import { isFactRow } from '../../../shared/listing.ts';
import type { Question, Trial } from './sets.ts';

/** What one question brought back, as the keys of facts. */
export interface Answer extends Question {
  language: string;
  /** Search's top five. */
  found: string[];
  recalled: string[];
}

/** Adds the facts in order to a new store, and asks each question in a fresh session. */
export async function answersTo({ language, facts, questions }: Trial, models?: Models): Promise<Answer[]> {
  const memory = memoryOfFile(join(scratchFolder(), 'memory_store.db'), { create: true }, models);
  try {
    const ids = await memory.facts.write((tx) =>
      facts.map(({ text, entities }) => add(tx, { content: text, entities }).factId),
    );
    const keyOf = (factId: number): string => facts[ids.indexOf(factId)]?.key ?? '';
    const answers: Answer[] = [];
    for (const question of questions) {
      const found = (await searchEntries(memory, { search: question.text }, { limit: 5 })).rows.filter(
        isFactRow,
      );
      const { candidates } = await recall(memory, question.text);
      answers.push({
        ...question,
        language,
        found: found.map(({ factId }) => keyOf(factId)),
        recalled: recalledOf(candidates).map(({ version }) => keyOf(version.factId)),
      });
    }
    return answers;
  } finally {
    await memory.facts.close();
  }
}

const hasTargets = ({ keys, any }: Answer, got: string[]): boolean =>
  keys.length === 0 || keys[any ? 'some' : 'every']((key) => got.includes(key));

export const isFound = (answer: Answer): boolean => hasTargets(answer, answer.found);

/** Its targets are recalled, or nothing if it has none. */
export const isRight = (answer: Answer): boolean =>
  answer.keys.length > 0 ? hasTargets(answer, answer.recalled) : answer.recalled.length === 0;
