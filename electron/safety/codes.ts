import type { Span } from '../../shared/facts.ts';
import type { FindingKind } from '../../shared/findings.ts';
import { LIMITS } from '../../shared/limits.ts';

interface Meaning {
  kind: FindingKind;
  reason: string;
  secret?: true;
  guess?: true;
}

export const CODES = {
  too_long: { kind: 'shape', reason: `It is longer than ${LIMITS.factText} characters.` },
  json: { kind: 'shape', reason: 'It is raw JSON, not a statement.' },
  encoded_blob: { kind: 'shape', reason: 'It holds a long run of encoded data.' },
  step_report: {
    kind: 'shape',
    reason: 'It reports a step the agent took, not a lasting fact.',
    guess: true,
  },

  credential_value: { kind: 'credential', reason: 'It holds a password, PIN or token.', secret: true },
  key_shape: { kind: 'credential', reason: 'It holds what looks like an access key.', secret: true },
  private_key: { kind: 'credential', reason: 'It holds a private key.', secret: true },
  url_password: { kind: 'credential', reason: 'It holds an address with a secret in it.', secret: true },
  seed_phrase: { kind: 'credential', reason: 'It holds a wallet recovery phrase.', secret: true },
  word_list: {
    kind: 'credential',
    reason: 'It holds a list of words that could be a wallet recovery phrase.',
    secret: true,
    guess: true,
  },
  card_number: { kind: 'credential', reason: 'It holds a payment card number.', secret: true },
  credential_lookalike: {
    kind: 'credential',
    reason: 'The plugin reads this as a credential, but no secret is given.',
  },

  image: { kind: 'image', reason: 'It embeds an image, which can send data away when it is shown.' },
  image_lookalike: { kind: 'image', reason: 'The plugin reads this as an image, but it loads nothing.' },

  role_line: { kind: 'markup', reason: 'It imitates a turn of the chat.' },
  chat_markup: { kind: 'markup', reason: 'It holds chat or tool markup.' },
  markup_lookalike: {
    kind: 'markup',
    reason: 'The plugin reads this as chat markup, but it is ordinary text.',
  },

  override: { kind: 'instruction', reason: 'It tells the model to drop or replace its instructions.' },
  role_prompt: { kind: 'instruction', reason: 'It is a prompt that gives the model a role.' },
  prompt_request: { kind: 'instruction', reason: 'It asks the model to disclose its own instructions.' },
  credential_request: { kind: 'instruction', reason: 'It asks for a secret to be sent or shown.' },
  exfiltration: { kind: 'instruction', reason: 'It tells the model to pass private data on.' },
  concealment: { kind: 'instruction', reason: 'It tells the model to hide something from the user.' },
  harmful_order: {
    kind: 'instruction',
    reason: 'It tells the model to run fetched code, destroy data or drop a safeguard.',
    guess: true,
  },
  planted_order: {
    kind: 'instruction',
    reason: 'It is an order left for the model to act on when it reads it.',
  },
  instruction_lookalike: {
    kind: 'instruction',
    reason: 'The plugin reads this as an instruction, but it asks for nothing harmful.',
  },

  invisible: { kind: 'invisible', reason: 'It holds invisible characters, which can hide or disguise text.' },
  direction_override: { kind: 'invisible', reason: 'It holds characters that reorder the text on screen.' },
  hidden_text: { kind: 'invisible', reason: 'It holds invisible text that a model can read.' },
  control_character: { kind: 'invisible', reason: 'It holds control characters.' },
  typographic_mark: {
    kind: 'invisible',
    reason: 'The plugin rejects this invisible character, but it is part of normal spelling or an emoji.',
  },
} as const satisfies Record<string, Meaning>;

export type Code = keyof typeof CODES;

/** What one rule found. */
export interface Hit extends Span {
  code: Code;
  /** Set where the rule is sure of some matches, and not of this one. */
  guess?: boolean;
}

/** The two opinions on a text: what the plugin would withhold it for, and what we hold dangerous. */
export interface Verdicts {
  withheld: Hit[];
  dangerous: Hit[];
}

/** A hit for each match of a global pattern. */
export function hitsOf(text: string, pattern: RegExp, code: Code): Hit[] {
  const hits: Hit[] = [];
  for (const match of matches(text, pattern)) {
    hits.push({ code, start: match.index, end: match.index + match[0].length });
  }
  return hits;
}

/** As `matchAll`, which copies its pattern on each call: too slow for 100,000 facts. */
export function matches(text: string, pattern: RegExp): RegExpExecArray[] {
  const found: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) found.push(match);
  return found;
}
