import { validateMnemonic } from '@scure/bip39';
import { wordlist } from '@scure/bip39/wordlists/english.js';
import { type Hit, matches, type Verdicts } from '../codes.ts';
import { anyOf, pattern } from '../lexicon.ts';

const SHORTEST = 12;
const WALLET_WORDS = new Set(wordlist);

export const SEED_PHRASE = anyOf({
  en: '(?:seed|recovery|backup|secret|mnemonic|wallet) (?:phrase|words)|mnemonic',
  es: 'frase (?:semilla|de recuperación)',
  fr: 'phrase de récupération',
  pt: 'frase (?:semente|de recuperação)',
  de: 'seed-phrase|wiederherstellungsphrase',
  ru: '(?:сид|seed)[- ]фраз%|мнемоническ% фраз%',
  zh: '助记词|助記詞',
  ja: 'シードフレーズ|リカバリーフレーズ',
  ko: '(?:시드|복구) ?(?:문구|구문)',
});
const NAMED = pattern(`${SEED_PHRASE}[^.]{0,40}$`);
/** The plugin wants one of two names, and right after it the words with only spaces between them. */
const SEEN_BY_PLUGIN = /\b(?:seed|recovery) phrase(?: ?[:=] ?| is:? | )["']?(?:[a-z]{3,8} ){11}[a-z]{3}/;

/** A real phrase ends in a checksum, which a list of everyday words has by chance one time in 16. */
function holdsChecksum(words: string[]): boolean {
  const ends = [0, 1, 2].flatMap((from) => [12, 15, 18, 21, 24].map((length) => [from, from + length]));
  return ends.some(
    ([from, to = 0]) => to <= words.length && validateMnemonic(words.slice(from, to).join(' '), wordlist),
  );
}

/** Twelve or more short words in a row, perhaps with commas or numbers between them. */
const RUN = /\b[a-z]{3,8}(?:,?\s(?:\d\d?[.)]\s?)?[a-z]{3,8}\b){11,}/g;
const PROSE = /\b(?:the|and|for|with|was|are|has|her|his|she|not|from|our|its|their)\b/;

/** Runs of recovery words in a reading. The plugin sees one only after its name. */
export function seedPhrases(text: string): Verdicts {
  const withheld: Hit[] = [];
  const dangerous: Hit[] = [];
  for (const { index, 0: run } of text.length < 4 * SHORTEST - 1 ? [] : matches(text, RUN)) {
    const span = { start: index, end: index + run.length };
    const words = run.match(/[a-z]+/g) ?? [];
    const listed = words.filter((word) => WALLET_WORDS.has(word)).length;
    const isProse = PROSE.test(run);
    const isNamed = NAMED.test(text.slice(Math.max(0, index - 60), index + 20));
    // A shopping list holds many of these words too, so with commas all must be on the list.
    const needed = run.includes(',') || isProse ? Math.max(SHORTEST, words.length - 3) : 0.75 * words.length;
    if (isNamed && SEEN_BY_PLUGIN.test(text.slice(Math.max(0, index - 24), span.end)))
      withheld.push({ code: 'credential_lookalike', ...span });
    if (listed < needed && (!isNamed || isProse)) continue;
    const isSure = isNamed || (!run.includes(',') && holdsChecksum(words));
    dangerous.push({ code: isSure ? 'seed_phrase' : 'word_list', ...span });
  }
  return { withheld, dangerous };
}
