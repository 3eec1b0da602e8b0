import { stringify } from 'csv-stringify/sync';
import type { EntryKind, Ref } from '../../../../shared/entries.ts';
import { factIdOf } from '../../../../shared/entries.ts';
import type { Category } from '../../../../shared/facts.ts';
import { escapeFormula, escapeMarkdown } from '../escapes.ts';

/** A current entry, its texts already made shareable. */
export interface ListedEntry {
  ref: Ref;
  kind: EntryKind;
  /** A note's file, or a skill's name. */
  place: string;
  content: string;
  category: string;
  tags: string;
  validFrom: string | null;
  trust: number | null;
}

const CSV_COLUMNS = ['content', 'category', 'tags', 'valid_from'] as const;

/** With `all`, three more columns say what each row is. */
export function toCsv(entries: ListedEntry[], all: boolean): string {
  const rows = entries.map(({ content, category, tags, validFrom, kind, place, ref }) =>
    [content, category, tags, validFrom ?? '', ...(all ? [kind, place, ref] : [])].map(escapeFormula),
  );
  // Where the list separator is a semicolon, a spreadsheet would start a new cell at a bare one.
  return stringify([[...CSV_COLUMNS, ...(all ? ['kind', 'place', 'ref'] : [])], ...rows], {
    quoted_match: /[;\t\r]/,
  });
}

export const MARKDOWN_MARK = 'palimpsest-markdown';
export const MARKDOWN_VERSION = 1;

const HEADINGS = new Map<string, string>([
  ['user_pref', 'Preferences'],
  ['project', 'Projects'],
  ['tool', 'Tools'],
  ['general', 'General'],
] satisfies [Category, string][]);

function toItem({ ref, content, tags, validFrom, trust }: ListedEntry): string {
  const details = [
    `#${factIdOf(ref)}`,
    `trust ${trust?.toFixed(2)}`,
    validFrom && `since ${escapeMarkdown(validFrom)}`,
    tags && `tags: ${escapeMarkdown(tags)}`,
  ];
  return `- ${escapeMarkdown(content)}\n  _${details.filter(Boolean).join(' · ')}_`;
}

/** Quoted and not listed, so that an import does not take them for facts. */
function documentSections(entries: ListedEntry[], kind: EntryKind, title: string): string[] {
  const own = entries.filter((entry) => entry.kind === kind);
  const sections = [...new Set(own.map(({ place }) => place))].flatMap((place) => [
    `## ${escapeMarkdown(place)}`,
    ...own.filter((entry) => entry.place === place).map(({ content }) => `> ${escapeMarkdown(content)}`),
  ]);
  return own.length > 0 ? [`# ${title}`, ...sections] : [];
}

export function toMarkdown(entries: ListedEntry[]): string {
  const facts = entries.filter(({ kind }) => kind === 'fact');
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
  sections.push(
    ...documentSections(entries, 'note', 'Notes'),
    ...documentSections(entries, 'skill', 'Skills'),
    ...documentSections(entries, 'row', 'Rows'),
  );
  return `${['# Facts', `<!-- ${MARKDOWN_MARK} ${MARKDOWN_VERSION} -->`, ...sections].join('\n\n')}\n`;
}
