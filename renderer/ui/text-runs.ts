import type { Span } from '../../shared/facts.ts';
import { type Finding, MASK } from '../../shared/findings.ts';

/** A stretch of text that looks the same throughout. */
export interface Run {
  start: number;
  text: string;
  masked: boolean;
  matched: boolean;
  /** The gravest finding that covers it. */
  finding: Finding | undefined;
}

export function toRuns(
  text: string,
  findings: readonly Finding[],
  matches: readonly Span[],
  revealed: boolean,
): Run[] {
  if (text && findings.length + matches.length === 0)
    return [{ start: 0, text, masked: false, matched: false, finding: undefined }];
  const edges = [...findings, ...matches].flatMap(({ start, end }) => [start, end]);
  const cuts = [...new Set([0, ...edges, text.length])]
    .filter((cut) => cut <= text.length)
    .sort((a, b) => a - b);
  const runs: Run[] = [];
  for (const [index, start] of cuts.slice(0, -1).entries()) {
    const covers = (span: Span): boolean => span.start <= start && start < span.end;
    const here = findings.filter(covers);
    const masked = !revealed && here.some((finding) => finding.secret);
    if (masked && runs.at(-1)?.masked) continue;
    runs.push({
      start,
      text: masked ? MASK : text.slice(start, cuts[index + 1]),
      masked,
      matched: !masked && matches.some(covers),
      finding: here.find((finding) => finding.dangerous) ?? here[0],
    });
  }
  return runs;
}

const LEAD_IN = 24;

/** Shortens a long opening, so that a preview shows the first match. */
export function skipToMatch(runs: Run[]): Run[] {
  const [first, second] = runs;
  if (!first || first.matched || !second?.matched || first.text.length < 2 * LEAD_IN) return runs;
  const leadIn = [...first.text].slice(-LEAD_IN).join('');
  return [{ ...first, text: `…${leadIn.replace(/^\S* (?=\S)/, '')}` }, ...runs.slice(1)];
}

// Joiners, direction marks and variation selectors belong in ordinary Persian, Hebrew and emoji.
const NEVER_ORDINARY = /(?:(?![\t\n\r\u061c\u200c-\u200f])[\p{Cc}\p{Cf}])+/gu;
const ANY_INVISIBLE = /(?:(?![\t\n\r])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}])+/gu;

interface Piece {
  start: number;
  text: string;
  /** `text` then names the characters: "U+200B", or "U+E0041 +11" for a run of twelve. */
  invisible: boolean;
}

export function splitInvisible(text: string, flagged: boolean): Piece[] {
  const pieces: Piece[] = [];
  let start = 0;
  for (const { 0: run, index } of text.matchAll(flagged ? ANY_INVISIBLE : NEVER_ORDINARY)) {
    if (index > start) pieces.push({ start, text: text.slice(start, index), invisible: false });
    const code = (run.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
    const more = [...run].length - 1;
    pieces.push({ start: index, text: `U+${code}${more ? ` +${more}` : ''}`, invisible: true });
    start = index + run.length;
  }
  if (start < text.length) pieces.push({ start, text: text.slice(start), invisible: false });
  return pieces;
}
