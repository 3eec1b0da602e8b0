import { readFileSync } from 'node:fs';
import { referencePath } from '../../../electron/testing/needs.ts';

export interface Question {
  /** All but the first must recall nothing. `adversarial` asks about one person what is known of another. */
  kind: 'answered' | 'unanswered' | 'adversarial' | 'chat';
  text: string;
  keys: string[];
  /** Any one of its targets will do. */
  any?: boolean;
}

/** The facts of one store, and what is asked of it. */
export interface Trial {
  /** Its language, or else its name. */
  language: string;
  facts: { key: string; text: string; entities: string[] }[];
  questions: Question[];
}

const listOf = (cell = ''): string[] =>
  cell
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);

function readTable(name: string): Record<string, string>[] {
  const lines = readFileSync(referencePath('recall', name), 'utf8').split(/\r?\n/).filter(Boolean);
  const [header = [], ...rows] = lines.map((line) => line.split('\t'));
  return rows.map((cells) => Object.fromEntries(header.map((column, at) => [column, cells[at] ?? ''])));
}

function question(text = '', targets = '', isChat = false): Question {
  const keys = listOf(targets);
  return { kind: isChat ? 'chat' : keys.length > 0 ? 'answered' : 'unanswered', text, keys };
}

const fact = (key = '', text = '', entities = ''): Trial['facts'][number] => ({
  key,
  text,
  entities: listOf(entities),
});

export function eighteenLanguages(): Trial[] {
  const rows = readTable('multi-18-languages.tsv');
  return [...new Set(rows.map(({ lang = '' }) => lang))].map((language) => {
    const ofKind = (kind: string): typeof rows =>
      rows.filter((row) => row.lang === language && row.kind === kind);
    return {
      language,
      facts: ofKind('fact').map((row) => fact(row.keys, row.text, row.entities)),
      questions: ofKind('query').map((row) => question(row.text, row.keys)),
    };
  });
}

/** In each language, a fact and the text that contradicts it. */
export function eighteenConflicts(): [fact: string, rival: string][] {
  const rows = readTable('multi-18-languages.tsv');
  return rows
    .filter(({ kind }) => kind === 'conflict')
    .map(({ lang, keys, text = '' }) => [
      rows.find((row) => row.lang === lang && row.kind === 'fact' && row.keys === keys)?.text ?? '',
      text,
    ]);
}

export function household(): Trial[] {
  const facts = readTable('household-facts.tsv');
  const rows = readTable('household-questions.tsv');
  const asked = ['plain', 'multi', 'nooverlap', 'noanswer'];
  return ['en', 'ru', 'zh'].map((language) => ({
    language,
    facts: facts.map((row) => fact(row.key, row[language], row[`entities_${language}`])),
    questions: rows.map((row) => question(row[language], row.targets, !asked.includes(row.slice ?? ''))),
  }));
}

export function technicalChinese(): Trial[] {
  const rows = readTable('synthetic-zh.tsv');
  const facts = rows.filter(({ kind }) => kind === 'fact').map((row) => fact(row.id, row.text));
  const questions = rows
    .filter(({ kind }) => kind !== 'fact')
    .map((row) => question(row.text, row.target, row.slice === 'negative'));
  return [{ language: 'zh', facts, questions }];
}

/** One store for each conversation. */
export function locomo(): Trial[] {
  const [facts, rows] = [readTable('locomo-facts.tsv'), readTable('locomo-questions.tsv')];
  return [...new Set(facts.map(({ store = '' }) => store))].map((name) => ({
    language: name,
    facts: facts.filter(({ store }) => store === name).map((row) => fact(row.id, row.content)),
    questions: rows
      .filter(({ store }) => store === name)
      .map((row): Question => {
        if (row.kind === 'adversarial') return { ...question(row.question), kind: 'adversarial' };
        return { ...question(row.question, row.kind === 'other_people' ? '' : row.targets), any: true };
      }),
  }));
}

/** A set in our own format, which the top of held-out.txt describes. */
export function ownSet(path: string): Trial[] {
  const trials: Trial[] = [];
  for (const line of readFileSync(path, 'utf8').split(/\r?\n/)) {
    const [, language] = /^\[(.+)\]$/.exec(line) ?? [];
    if (language) trials.push({ language, facts: [], questions: [] });
    const [, kind, keys, text, entities] =
      /^(fact|ask|none|chat) ?(\S*): (.+?)(?: \| (.+))?$/.exec(line) ?? [];
    if (kind === 'fact') trials.at(-1)?.facts.push(fact(keys, text, entities));
    else if (kind) trials.at(-1)?.questions.push(question(text, keys, kind === 'chat'));
  }
  return trials;
}
