import { DELIMITER, splitTag, withTag } from '../../../shared/notes.ts';
import { codePoints, trim } from '../../../shared/unicode.ts';

export const withUnixNewlines = (text: string): string => text.replace(/\r\n?/g, '\n');

/** Reads a file's text as Hermes does. */
export function parseEntries(text: string): string[] {
  return [...new Set(withUnixNewlines(text).split(DELIMITER).map(trim))].filter(Boolean);
}

/** A last line of only § would pair up with the delimiter after it and move the boundary. */
function withoutDanglingMark(entry: string): string {
  let rest = trim(entry);
  while (rest.endsWith('\n§')) rest = trim(rest.slice(0, -2));
  return rest;
}

/** The one form that Hermes's own tool is always willing to modify. */
export function joinEntries(entries: string[]): string {
  return [...new Set(entries.map(withoutDanglingMark))].filter(Boolean).join(DELIMITER);
}

/** What Hermes counts against its limit. */
export const measure = (entries: string[]): number => codePoints(entries.join(DELIMITER));

/** Hermes parts entries only at a line of § with nothing else on it, not even a space. */
const PADDED_MARK = /\n[^\S\n]*§[^\S\n]*\n/;

/** The entries that the person who typed the file meant. */
export const partAtPaddedMarks = (entry: string): string[] => entry.split(PADDED_MARK).map(trim);

/** Whether the entry's tag may be meant for only a part of it. */
export const runsTogether = (entry: string): boolean =>
  PADDED_MARK.test(entry) ||
  entry
    .split('\n')
    .slice(1)
    .some((line) => splitTag(trim(line).replace(BULLET, '')).tier);

export const BULLET = /^[ \t]*(?:[-*•+]|\d{1,3}[.)])[ \t]+/;

/** One entry for each line. An indented line stays with the one above it, and a heading with the one below. */
export function splitEntry(entry: string): string[] {
  const { tier, text } = splitTag(entry);
  const parts: string[] = [];
  let underHeading = false;
  for (const line of text.split('\n')) {
    if (['', '§'].includes(trim(line))) continue;
    if (underHeading || (parts.length > 0 && /^[ \t]/.test(line))) parts[parts.length - 1] += `\n${line}`;
    else parts.push(line.replace(BULLET, ''));
    underHeading = /^#{1,6} /.test(line);
  }
  return parts
    .map(trim)
    .filter(Boolean)
    .map((part) => (splitTag(part).tier ? part : withTag(tier, part)));
}
