import type { Category } from '../../../../shared/facts.ts';
import { Failure } from '../../../../shared/failure.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import { splitList } from '../../../../shared/tags.ts';
import type { ImportFormat } from '../../../../shared/transfer.ts';

/** A fact as a file states it, not yet checked against the screen or the store. */
export interface ImportedFact {
  place: string;
  content: string;
  category?: string | undefined;
  tags?: string | undefined;
  keywords?: string[] | undefined;
  validFrom?: string | undefined;
  trust?: number | undefined;
  /** Names that the text alone would not link. */
  entities?: string[] | undefined;
  /** Its id in the store that it was exported from. */
  formerId?: number | undefined;
  /** Why it must be refused, if reading it showed that. */
  problem?: string | undefined;
}

export interface Listed {
  format: ImportFormat;
  candidates: ImportedFact[];
  notices: string[];
}

/** From a line's index, which starts at 0. */
export const placeOf = (index: number): string => `Line ${index + 1}`;

export function assertCount(count: number): void {
  if (count <= LIMITS.importFacts) return;
  const limit = LIMITS.importFacts.toLocaleString('en');
  throw new Failure('too_long', `The file has too many facts: the limit is ${limit}. Split it.`);
}

const CATEGORY_SPELLINGS: [Category, RegExp][] = [
  ['user_pref', /^(user)?pref(erence)?s?$/],
  ['project', /^projects?$/],
  ['tool', /^tools?$/],
  ['general', /^general$/],
];

/** Case, spacing and punctuation are left out, as in `Valid From` and `valid_from`. */
export const bareName = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

export function categoryNamed(name: string): Category | undefined {
  const bare = bareName(name);
  return CATEGORY_SPELLINGS.find(([, spellings]) => spellings.test(bare))?.[0];
}

/** Longer, it is more likely the rest of a fact that an unquoted comma cut in two, and stays refused. */
const CATEGORY_LIKE = /^\S{1,40}(?: \S{1,40}){0,2}$/;

/** A category of someone's own becomes a tag of a general fact. Any other fact is returned as it is. */
export function withKnownCategory(fact: ImportedFact): ImportedFact {
  const { category, tags = '' } = fact;
  if (!category || categoryNamed(category) || !CATEGORY_LIKE.test(category)) return fact;
  const all = new Set([...splitList(tags), ...splitList(category)]);
  return { ...fact, category: 'general', tags: [...all].join(', ') };
}
