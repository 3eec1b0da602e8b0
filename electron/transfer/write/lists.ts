import { stringify } from 'csv-stringify/sync';
import type { Category } from '../../../shared/facts.ts';
import { escapeFormula, escapeMarkdown } from '../escapes.ts';

/** A current fact, its texts already made shareable. */
export interface ListedFact {
  factId: number;
  content: string;
  category: string;
  tags: string;
  validFrom: string | null;
  trust: number;
}

const CSV_COLUMNS = ['content', 'category', 'tags', 'valid_from'] as const;

export function toCsv(facts: ListedFact[]): string {
  const rows = facts.map(({ content, category, tags, validFrom }) =>
    [content, category, tags, validFrom ?? ''].map(escapeFormula),
  );
  // Where the list separator is a semicolon, a spreadsheet would start a new cell at a bare one.
  return stringify([[...CSV_COLUMNS], ...rows], { quoted_match: /[;\t\r]/ });
}

export const MARKDOWN_MARK = 'palimpsest-markdown';
export const MARKDOWN_VERSION = 1;

const HEADINGS = new Map<string, string>([
  ['user_pref', 'Preferences'],
  ['project', 'Projects'],
  ['tool', 'Tools'],
  ['general', 'General'],
] satisfies [Category, string][]);

function toItem({ factId, content, tags, validFrom, trust }: ListedFact): string {
  const details = [
    `#${factId}`,
    `trust ${trust.toFixed(2)}`,
    validFrom && `since ${escapeMarkdown(validFrom)}`,
    tags && `tags: ${escapeMarkdown(tags)}`,
  ];
  return `- ${escapeMarkdown(content)}\n  _${details.filter(Boolean).join(' · ')}_`;
}

export function toMarkdown(facts: ListedFact[]): string {
  const items = new Map<string, string[]>([...HEADINGS.keys()].map((category) => [category, []]));
  for (const fact of facts) {
    if (!items.has(fact.category)) items.set(fact.category, []);
    items.get(fact.category)?.push(toItem(fact));
  }
  const sections = [...items]
    .filter(([, listed]) => listed.length > 0)
    .map(
      ([category, listed]) =>
        `## ${HEADINGS.get(category) ?? escapeMarkdown(category)}\n\n${listed.join('\n')}`,
    );
  return `${['# Facts', `<!-- ${MARKDOWN_MARK} ${MARKDOWN_VERSION} -->`, ...sections].join('\n\n')}\n`;
}
