import { casefold, codePoints, collapseWhitespace, strip, trim } from './unicode.ts';

const MARKER = 'keywords: ';
const MAX_KEYWORDS = 12;
const MAX_KEYWORD_LENGTH = 40;

/** The two things that a fact's `tags` column holds. */
export interface Labels {
  /** The user's own tags, comma-separated, as they were typed. */
  tags: string;
  keywords: string[];
}

export function parseTags(stored: string): Labels {
  if (stored.startsWith(MARKER)) return { tags: '', keywords: splitList(stored.slice(MARKER.length)) };
  const at = stored.lastIndexOf(`\n${MARKER}`);
  if (at < 0) return { tags: stored, keywords: [] };
  return { tags: stored.slice(0, at), keywords: splitList(stored.slice(at + 1 + MARKER.length)) };
}

export const splitList = (list: string): string[] => list.split(',').map(trim).filter(Boolean);

/** The keywords that would be stored: the first 12 distinct ones of at most 40 characters. */
export function cleanKeywords(keywords: readonly string[]): string[] {
  const kept = new Map<string, string>();
  for (const given of keywords) {
    const keyword = strip(collapseWhitespace(given), ' ,;');
    if (!keyword || codePoints(keyword) > MAX_KEYWORD_LENGTH) continue;
    const key = casefold(keyword);
    if (!kept.has(key)) kept.set(key, keyword);
    if (kept.size === MAX_KEYWORDS) break;
  }
  return [...kept.values()];
}

/** The keywords that `cleanKeywords` has no room for. Repeats and blanks are no loss. */
export function droppedKeywords(keywords: readonly string[]): string[] {
  const kept = new Set(['', ...cleanKeywords(keywords).map(casefold)]);
  return keywords.filter((given) => !kept.has(casefold(strip(collapseWhitespace(given), ' ,;'))));
}

export const KEYWORD_LIMITS = `A fact keeps ${MAX_KEYWORDS} keywords, of up to ${MAX_KEYWORD_LENGTH} characters each.`;

/** Why they cannot all be stored, if so. */
export const keywordFault = (keywords: readonly string[]): string | undefined =>
  droppedKeywords(keywords.flatMap(splitList)).length > 0 ? KEYWORD_LIMITS : undefined;

/** The column's value. A keywords line inside `tags` is cut off. */
export function composeTags(tags = '', keywords: readonly string[] = []): string {
  const own = trim(parseTags(trim(tags)).tags);
  const cleaned = cleanKeywords(keywords);
  if (cleaned.length === 0) return own;
  return `${own && `${own}\n`}${MARKER}${cleaned.join(', ')}`;
}

/** Replaces the parts that are given, and keeps the other. */
export function replaceLabels(stored: string, given: Partial<Labels>): string {
  if (given.tags === undefined && given.keywords === undefined) return stored;
  const old = parseTags(stored);
  return composeTags(given.tags ?? old.tags, given.keywords ?? old.keywords);
}
