// Fingerprints of what was forgotten, by which the guard finds it in a request. They are kept even while
// no guard is installed, since an old chat can be resumed after one is.

import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import { splitTag } from '../../shared/notes.ts';
import { collapseWhitespace } from '../../shared/unicode.ts';
import type { State } from '../platform/state.ts';
import { fingerprintOf, plainWords } from '../text/fingerprints.ts';

const fingerprint = z.object({ words: z.number(), hint: z.number(), hash: z.string() });

const schema = z.object({
  /** By the store, the folder or the home that they were forgotten in. */
  places: z.record(z.string(), z.array(fingerprint)).default({}),
  /** A message in which a person said a forgotten wording again. `chat` and `wording` are hashes. */
  saidAgain: z.array(z.object({ chat: z.string(), wording: z.string(), message: fingerprint })).default([]),
});

export type ForgottenWordings = z.infer<typeof schema>;
export const FORGOTTEN_WORDINGS = { name: 'forgotten-wordings', version: 1, schema };

/** A shorter line, such as a heading, says nothing of its own. */
const FEWEST_WORDS_OF_A_LINE = 5;
/** Where the plugin's recall and Hermes's list of skills cut a text short. */
const RECALLED_CHARACTERS = 299;
const LISTED_CHARACTERS = 57;

const shortened = (text: string, most: number): string =>
  [...collapseWhitespace(text)].slice(0, most).join('');

/** The forms in which a text can have reached a chat. */
function formsOf(entry: string): string[] {
  const { text } = splitTag(entry);
  const lines = text.split('\n').filter((line) => plainWords(line).length >= FEWEST_WORDS_OF_A_LINE);
  const forms = [text, shortened(text, RECALLED_CHARACTERS), ...lines];
  const [name, about] = ['name', 'description'].map(
    (key) => new RegExp(`^${key}: *['"]?(.+)`, 'm').exec(text)?.[1],
  );
  if (text.startsWith('---') && name && about)
    forms.push(`${name} ${about}`, `${name} ${shortened(about, LISTED_CHARACTERS)}`);
  if (text.startsWith('---') && about && plainWords(about).length >= FEWEST_WORDS_OF_A_LINE)
    forms.push(about);
  return [...new Set(forms)];
}

export function recordForgotten(state: State, where: string[], texts: string[]): void {
  try {
    const added = texts
      .flatMap(formsOf)
      .flatMap((form) => fingerprintOf(form, (text) => state.hash(text)) ?? []);
    const hashes = new Set(added.map(({ hash }) => hash));
    state.update(FORGOTTEN_WORDINGS, (data) => {
      for (const place of Object.keys(data.places))
        if (!existsSync(dirname(place))) delete data.places[place];
      for (const place of where) {
        const all = [...(data.places[place] ?? []), ...added];
        data.places[place] = [...new Map(all.map((one) => [one.hash, one])).values()];
      }
      data.saidAgain = data.saidAgain.filter(({ wording }) => !hashes.has(wording));
    });
  } catch {
    // The text is gone by now, so a data folder that cannot be written must not cost the user the receipt.
  }
}
