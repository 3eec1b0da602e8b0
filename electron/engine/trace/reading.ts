import { isFailure } from '../../../shared/failure.ts';
import type { Match, TracedConversation } from '../../../shared/trace.ts';
import type { TraceLimits } from './limits.ts';
import type { Matcher } from './matcher.ts';
import type { Finder } from './redact/finder.ts';

/** What each reader is given. */
export interface Search {
  texts: string[];
  matcher: Matcher;
  finder: Finder;
  limits: TraceLimits;
  /** Facts that are about to be forgotten, and so are not offered as matches. */
  leaving?: { store: string; factIds: number[] };
  onRead(bytes: number): void;
}

export type FoundConversation = Omit<TracedConversation, 'command'> & {
  title: string | null;
  ended: boolean;
};

/** What reading one place came to. It is clean if nothing was found and there is no `why`. */
export interface PlaceReading {
  /** How the text was found: in what the place holds, only in deleted bytes, only its start, or in its name. */
  found?: 'held' | 'deleted' | 'start' | 'name';
  /** Why some of it could not be read. */
  why?: string;
  /** It is a state.db, or a copy of one. */
  isChats?: boolean;
  /** It is a LanceDB table, which the Python of the Hermes at this root reads. */
  tableOf?: string;
  /** Why a state.db cannot be redacted. */
  readOnly?: string;
  matches?: Match<string>[];
  conversations?: FoundConversation[];
  /** There are more matches or conversations than are listed. */
  more?: boolean;
}

const REASONS: [RegExp, string][] = [
  [/^(EACCES|EPERM|SQLITE_(CANTOPEN|PERM|READONLY))/, 'There is no permission to read it.'],
  [/^(ENOENT|ENOTDIR|ELOOP)$/, 'It does not exist, or is a link that leads nowhere.'],
  [/^(EBUSY|SQLITE_(BUSY|LOCKED))/, 'Another program has it locked. Try again in a moment.'],
  [/^(SQLITE_(CORRUPT|NOTADB)|Z_|undefined$)/, 'It is damaged, so some of it could not be read.'],
];

/** An error's own message is never used, since it could quote what was being read. */
export function whyUnread(error: unknown): string {
  if (isFailure(error)) return error.message;
  const code = String((error as { code?: unknown }).code);
  return REASONS.find(([pattern]) => pattern.test(code))?.[1] ?? `It could not be read (${code}).`;
}

/** Never throws. */
export async function attempt(read: () => PlaceReading | Promise<PlaceReading>): Promise<PlaceReading> {
  try {
    return await read();
  } catch (error) {
    return { why: whyUnread(error) };
  }
}

/** Reads the parts of a place until one holds the text. A part that cannot be read does not stop the rest. */
export async function firstFind<Part>(
  parts: Iterable<Part> | AsyncIterable<Part>,
  read: (part: Part) => PlaceReading | Promise<PlaceReading>,
): Promise<PlaceReading> {
  let why: string | undefined;
  for await (const part of parts) {
    const outcome = await attempt(() => read(part));
    if (outcome.found) return { found: outcome.found };
    why ??= outcome.why;
  }
  return { why };
}
