import { maskSecrets } from '../../../shared/findings.ts';
import { screen } from '../../safety/screen.ts';
import { contentTerms } from '../../text/terms.ts';

const CLAUSE_END = /[.!?;,](?:\s+|$)|[。！？；，、\n]+|\s+(?:and|but)\s+/u;

/**
 * The clauses of `before` of which most words are in none of `after`. A text of one clause drops nothing:
 * it is simply replaced, and its diff says so. Secrets are masked.
 */
export function droppedClaims(before: string, after: string[]): string[] {
  const clauses = maskSecrets(before, screen(before))
    .split(CLAUSE_END)
    .map((clause) => clause.replace(/^\s*(?:[-*•]|and|but)\s+/, '').trim())
    .filter(Boolean);
  if (clauses.length < 2) return [];
  const kept = new Set(after.flatMap((text) => contentTerms(maskSecrets(text, screen(text)))));
  return clauses.filter((clause) => {
    const terms = contentTerms(clause);
    return 2 * terms.filter((term) => kept.has(term)).length < terms.length;
  });
}
