import { lookUp } from './dictionary.ts';
import type { Language } from './languages.ts';
import { memo } from './memo.ts';

const SHORTEST_PART = 3;
const SURE_PART = 5;
const LONGEST_COMPOUND = 40;
const LINKS = ['', 's', 'es', 'n', 'en', 'e'];

export const formsCompounds = (language: Language): boolean => language === 'de' || language === 'nl';

/** The word that `front` stands for at the start of a compound: "Arbeits" for Arbeit, "Schul" for Schule. */
function frontWord(front: string, language: Language): string | undefined {
  const unlinked = LINKS.filter((link) => front.endsWith(link)).map((link) =>
    front.slice(0, front.length - link.length),
  );
  return [...unlinked, `${front}e`].find((word) => lookUp(language, 'parts', word).length > 0);
}

function split(word: string, language: Language): string[] {
  if (word.length > LONGEST_COMPOUND) return [];
  const parts = new Set<string>();
  for (let cut = SHORTEST_PART; cut <= word.length - SHORTEST_PART; cut++) {
    const front = frontWord(word.slice(0, cut), language);
    if (!front) continue;
    const rest = word.slice(cut);
    if (lookUp(language, 'parts', rest)[0] === 'head') return [front, rest];
    const restParts = compoundParts(rest, language);
    if (restParts.length > 0 && parts.size === 0) for (const part of [front, ...restParts]) parts.add(part);
  }
  return [...parts];
}

/** A word of which the dictionary knows one half only: Grafanaserver. Short halves turn up by chance. */
function splitHalfKnown(word: string, language: Language): string[] {
  const isHead = (part: string): boolean =>
    part.length >= SURE_PART && lookUp(language, 'parts', part)[0] === 'head';
  if (word.length > LONGEST_COMPOUND) return [];
  for (let cut = SURE_PART - 1; cut <= word.length - SURE_PART; cut++) {
    const halves = [word.slice(0, cut), word.slice(cut)];
    if (halves.some(isHead)) return halves;
  }
  return [];
}

const partsIn = memo((code) =>
  memo((word) => {
    const language = code as Language;
    const parts = split(word, language);
    return parts.length > 0 || language !== 'de' ? parts : splitHalfKnown(word, language);
  }),
);

/** The fewest dictionary words that a folded German or Dutch compound is made of; none for a simple word. */
export const compoundParts = (word: string, language: Language): string[] => partsIn(language)(word);

/** A compound's parts, and theirs: Zahnarzttermin holds Zahnarzt, Termin, Zahn and Arzt. */
export const allParts = (word: string, language: Language): string[] =>
  compoundParts(word, language).flatMap((part) =>
    part.length < word.length - 1 ? [part, ...allParts(part, language)] : [part],
  );
