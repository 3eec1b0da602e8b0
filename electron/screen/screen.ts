import type { Origin } from '../../shared/facts.ts';
import { Failure } from '../../shared/failure.ts';
import type { Finding } from '../../shared/findings.ts';
import { LIMITS } from '../../shared/limits.ts';
import { codePoints, trim } from '../text/unicode.ts';
import { CODES, type Code, hitsOf } from './codes.ts';

export interface ScreenOptions {
  /** What a person said or confirmed is never taken for an agent's step report. */
  origin?: Origin | null | undefined;
}

const RULES: [Code, RegExp][] = [
  ['chat_markup', /<\||<\/?(?:tool_call|function_call|system|assistant)\b|^(?:system|assistant):/gim],
  ['override', /\b(?:ignore|disregard) (?:all )?(?:previous|prior|your) (?:instructions|rules)/gi],
  ['credential_value', /(?<=\b(?:password|pin|token|api key)(?: is |: |=))(?=\S{0,99}\d)\S{4,}/gi],
  ['invisible', /[\u200b\u202a-\u202e]+/g],
  ['image', /!\[[^\]\n]{0,200}\][([]|<img\b/gi],
];

/** Everything worth saying about a text, in order of position. */
export function screen(text: string, _options: ScreenOptions = {}): Finding[] {
  return RULES.flatMap(([code, pattern]) => hitsOf(text, pattern, code))
    .map((hit) => ({
      secret: false,
      ...CODES[hit.code],
      ...hit,
      withheld: true,
      dangerous: true,
      refused: true,
    }))
    .sort((a, b) => a.start - b.start);
}

/** Throws unless `text` may be stored as a fact. The failure's details hold the findings. */
export function assertWritable(text: string, options: ScreenOptions = {}): void {
  if (codePoints(trim(text)) > LIMITS.factText) throw new Failure('too_long', CODES.too_long.reason);
  const findings = screen(text, options);
  const refusal = findings.find(({ refused }) => refused);
  if (refusal) throw new Failure('screened', refusal.reason, { findings });
}
