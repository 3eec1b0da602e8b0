// The wordings that one entry has had, as far as the chats tell.

import type { Provenance } from '../../../shared/facts.ts';

/** When something happened, in milliseconds since 1970. */
export interface Moment {
  /** It had happened by then. */
  at: number;
  /** It had not happened yet by then. The same as `at` if the time is known, and -Infinity if nothing is. */
  after: number;
  /** The chat whose tool call did it. */
  by?: Provenance | undefined;
}

export interface Stint {
  text: string;
  start: Moment;
  end?: Moment;
  /** The last time that it is known to have been there. */
  seenAt: number;
  /** It replaced a wording that is not on record. */
  afterGap?: boolean;
}

/** Oldest first. Only the last may be open. */
export type Line = Stint[];

export const exactly = (at: number, by?: Provenance): Moment => ({ at, after: at, by });

export const between = (after: number, at: number): Moment => ({
  // Bounds that meet must not pass for a known time.
  after: Math.min(after, at - 1),
  at,
});

export const isExact = ({ at, after }: Moment): boolean => at === after;

export function openStint(line: Line): Stint | undefined {
  const last = line.at(-1);
  return last?.end ? undefined : last;
}

export function close(line: Line, end: Moment): void {
  const open = openStint(line);
  if (open) open.end = end;
}

/** Gives the line a new wording, unless it has that one. */
export function reword(line: Line, text: string, start: Moment, afterGap = false): void {
  const open = openStint(line);
  if (open?.text === text) open.seenAt = Math.max(open.seenAt, start.at);
  else {
    close(line, start);
    line.push({ text, start, seenAt: start.at, afterGap });
  }
}

/** Brings a line to what is there now, which no tool call on record accounts for. It was so by `at`. */
export function settle(line: Line, text: string | undefined, at: number): void {
  const last = line.at(-1);
  const known = last?.end?.at ?? last?.seenAt ?? -Infinity;
  const moment = between(known, Math.max(at, known + 1));
  if (text === undefined) close(line, moment);
  else reword(line, text, moment);
}
