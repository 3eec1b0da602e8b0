import type { Span } from '../../shared/facts.ts';
import { type Code, type Hit, hitsOf, matches } from './codes.ts';

/** The plugin makes no exception, not even for emoji. */
const REJECTED_BY_PLUGIN = /(?:(?![\t\n\r])[\p{Cf}\p{Co}\p{Cc}])+/gu;
const UNSEEN = /(?:(?![\t\n\r])[\p{Cf}\p{Co}\p{Cc}\p{Default_Ignorable_Code_Point}\u2800])+/gu;
const PLAIN = /^[\t\n\r -~\u00ae-\u034e\u0370-\u05ff\u3200-\ud7a3]*$/;

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
const JOINING = /[\u0600-\u08ff\u0900-\u0dff\u1000-\u109f\u1780-\u18af]$/;
const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]$/;
const PICTURE = /[\p{Extended_Pictographic}\p{Emoji_Modifier}]$/u;

const asTags = (code: string): string =>
  String.fromCodePoint(...[...code].map((letter) => 0xe0000 + letter.charCodeAt(0)), 0xe007f);
/** The only flags that are spelt with tag characters. Any other such run is hidden text. */
const FLAGS = new Set(['gbeng', 'gbsct', 'gbwls'].map(asTags));

/** Whether spelling, an emoji or the layout of right-to-left text calls for this run here. */
function belongs(text: string, { start, end }: Span, isRightToLeft: boolean): boolean {
  const run = text.slice(start, end);
  const before = text.slice(Math.max(0, start - 2), start);
  const after = text.slice(end, end + 2);
  if (/^\ufe0f?\u200d$/.test(run) && PICTURE.test(before)) return /^\p{Extended_Pictographic}/u.test(after);
  if (/^[\ufe0e\ufe0f]$/.test(run))
    return /[\p{Extended_Pictographic}\p{S}]$/u.test(before) || after[0] === '\u20e3';
  if (/^[\u200c\u200d]$/.test(run)) return JOINING.test(before) || /^[\u0600-\u06ff]/.test(after);
  if (/^\p{Variation_Selector}$/u.test(run)) return /[\p{sc=Han}\p{sc=Mongolian}\p{Sm}]$/u.test(before);
  if (/^[\u0600-\u0605\u061c\u06dd\u200e\u200f\u202a-\u202c\u2066-\u2069]{1,2}$/.test(run))
    return isRightToLeft;
  if (run === '\u00ad') return /\p{L}$/u.test(before) && /^\p{L}/u.test(after);
  if (run === '\u200b') return UNSPACED.test(before) && UNSPACED.test(after.charAt(0));
  if (run === '\u2800') return /[\u2801-\u28ff]/.test(before + after);
  // Apple's keyboards type the company's logo as this private character.
  return run === '\uf8ff' || (before === '🏴' && FLAGS.has(run));
}

function codeFor(run: string): Code {
  if (/[\u{e0000}-\u{e007f}]|\p{Variation_Selector}{2}/u.test(run)) return 'hidden_text';
  if (/[\u202a-\u202e\u2066-\u2069]/.test(run)) return 'direction_override';
  return /\p{Cc}/u.test(run) ? 'control_character' : 'invisible';
}

export const pluginInvisibles = (text: string): Hit[] =>
  PLAIN.test(text) ? [] : hitsOf(text, REJECTED_BY_PLUGIN, 'typographic_mark');

export function dangerousInvisibles(text: string): Hit[] {
  const runs = PLAIN.test(text) ? [] : matches(text, UNSEEN);
  const isRightToLeft = runs.length > 0 && RIGHT_TO_LEFT.test(text);
  return runs
    .map(({ index, 0: run }) => ({ code: codeFor(run), start: index, end: index + run.length }))
    .filter((hit) => !belongs(text, hit, isRightToLeft));
}
