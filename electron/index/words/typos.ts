import type { Vocabulary } from './vocabulary.ts';

/** Whether at most `edits` insertions, deletions, substitutions or swaps turn `typed` into `word`. */
function isWithin(typed: string, word: string, edits: number, unfinished: boolean): boolean {
  let at = 0;
  while (at < typed.length && typed[at] === word[at]) at++;
  if (at === typed.length) return unfinished || word.length - at <= edits;
  if (edits === 0) return false;
  const rest = (fromTyped: number, fromWord: number): boolean =>
    isWithin(typed.slice(at + fromTyped), word.slice(at + fromWord), edits - 1, unfinished);
  const swapped = typed[at] === word[at + 1] && typed[at + 1] === word[at];
  return rest(1, 1) || rest(1, 0) || rest(0, 1) || (swapped && rest(2, 2));
}

/** The words nearest in spelling: one slip from four letters on, two from eight. Numbers are never guessed. */
export function nearSpellings(
  vocabulary: Vocabulary,
  typed: string,
  unfinished: boolean,
  isHeld: (word: number) => boolean,
): number[] {
  if (typed.length < 4 || /\d/.test(typed)) return [];
  const whole = (edits: number): number[] =>
    vocabulary.resembling(typed, edits, (word) => isWithin(typed, word, edits, false));
  const attempts = [
    () => whole(1),
    () => (typed.length >= 8 ? whole(2) : []),
    () =>
      unfinished && typed.length >= 5
        ? vocabulary
            .startingWith(typed.slice(0, 2))
            .filter((id) => isWithin(typed, vocabulary.keyOf(id), 1, true))
        : [],
  ];
  for (const attempt of attempts) {
    const found = attempt().filter(isHeld);
    if (found.length > 0) return found;
  }
  return [];
}
