import { type KeyVisitor, tokens, visitWordKeys } from './tokens.ts';
import { visitUnspacedKeys } from './unspaced.ts';

/** Visits everything that a text is filed under. The index and highlighting both read a text this way. */
export function visitKeys(text: string, visit: KeyVisitor): void {
  for (const token of tokens(text)) (token.unspaced ? visitUnspacedKeys : visitWordKeys)(token, visit);
}
