import type { Span } from './facts.ts';
import type { Finding } from './findings.ts';

/** Every kind of place with its heading, in the order in which they are searched and shown. */
export const PLACE_KINDS = {
  store: 'Memory files',
  notes: 'Notes',
  notes_backup: 'Backups of notes',
  transcripts: 'Conversations',
  redis: 'Redis',
  service: 'Memory provider',
  snapshot: 'Snapshots',
  backup: 'Backups',
  pending: 'Pending writes',
  dream: 'Dreaming plugin',
  session: 'Session files',
  skill: 'Skills',
  log: 'Logs',
  other: 'Other files',
} as const;

export type PlaceKind = keyof typeof PLACE_KINDS;

/** `clean` is said only of a place whose format was understood, and that was read to its end. */
export type PlaceState = 'found' | 'clean' | 'unchecked';

/** A conversation in state.db that holds the text. */
export interface TracedConversation {
  id: string;
  source: string | null;
  /** In milliseconds since 1970. */
  startedAt: number | null;
  /** Such as "messages" and "stored prompt". */
  parts: string[];
  /** Where it stands as whole words: in what was said, or only in a stored prompt that we cannot drop. */
  exactIn: 'turns' | 'prompt' | null;
  /** How many sessions go on from it: continuations, branches and subagents. */
  descendants: number;
  /** Hermes's own command to delete it. */
  command: string;
}

/** A file, a folder that could not be listed, or a Redis. */
export interface Place {
  path: string;
  /** The path from the Hermes root, if it lies under it. */
  name: string;
  kind: PlaceKind;
  state: PlaceState;
  /** What to do about a find, or why it is unchecked. */
  note?: string;
  /** It was found only in deleted bytes or inside longer words, where the agent does not get at it. */
  dormant?: boolean;
  /** Palimpsest can erase it itself, so Hermes's commands are not needed. */
  erasable?: boolean;
  conversations?: TracedConversation[];
  /** To run after the conversations' own. */
  command?: string;
}

export interface ShownText {
  text: string;
  findings: Finding[];
  matches: Span[];
}

/** The places in one file or chat where the text would be replaced by a mark. */
export interface Passages<Text> {
  /** False for those inside a longer word or number. */
  exact: boolean;
  count: number;
  /** The first few. */
  excerpts: Text[];
}

/** One chat, all stored prompts, or all the records of the gateway and of subagents. */
export type ChatPart = 'chat' | 'prompts' | 'records';

/** Something that we can erase, as the user is to see it first. */
export type Match<Text = ShownText> =
  /** Every wording of it and of the copies merged into it, newest first. */
  | { type: 'fact'; factId: number; wordings: Text[]; tags: Text[] }
  /** `after` is null when the whole entry would go. */
  | { type: 'entry'; entry: Text; after: Text | null }
  | { type: 'message'; key: string; messageId: string; role: string; content: Text }
  /** A fact that said it only in the past. These wordings and tags lose the text, and `kept` stays. */
  | { type: 'past'; factId: number; wordings: Text[]; kept: Text }
  /** The name or id of the author or chat that `count` rows of a store came from. */
  | { type: 'label'; label: Text; count: number }
  | ({ type: 'chat'; part: ChatPart; sessionId: string } & Passages<Text>)
  /** `lines` are those of a skill that can be mended by hand. */
  | ({ type: 'passages'; lines?: { before: Text; after: Text; mended?: string }[] } & Passages<Text>)
  /**
   * Of a LanceDB table: a fact, or the turn of a `role`. `others` are its abstract and tags, where they match.
   * One that is `deleted` is returned only by earlier versions.
   */
  | { type: 'row'; rowId: string; role: string | null; content: Text; others: Text[]; deleted: boolean }
  /** What a LanceDB table has deleted and keeps in its files. */
  | { type: 'table' }
  /** What a database has deleted without clearing its bytes. */
  | { type: 'leftovers' };

/** Its id stays the same from one search to the next, unless what it shows has changed. */
export type OfferedMatch = Match & { id: string; exact: boolean };

export interface TracedPlace extends Place {
  matches: OfferedMatch[];
  /** The titles of `conversations`, by id. They are memory text, so no receipt has them. */
  titles?: Record<string, ShownText>;
}

/** What is to stand after a cut: for a note by its match's id, and for a skill's line by `lineId`. */
export type Mended = Record<string, string>;

export const lineId = (matchId: string, line: number): string => `${matchId}:${line}`;

export interface Erasure {
  /** How many of the ticked matches went. */
  erased: number;
  /** The places where some did not. */
  failures: { name: string; reason: string }[];
}

export const BEYOND_REACH =
  'A trace finds these words only. Paraphrases, pictures, recordings and whatever a model provider has kept are beyond its reach.';

export const DELETING_CHATS =
  'Every turn of these chats goes, with their subagents’ sessions. A Hermes newer than 0.19 also deletes the sessions that continue them.';

export const matchesIn = (places: TracedPlace[] = []): OfferedMatch[] =>
  places.flatMap(({ matches }) => matches);

/** What one tick selects. A match inside a longer word is left to be ticked on its own. */
export const exactIds = (places?: TracedPlace[]): string[] =>
  matchesIn(places).flatMap(({ id, exact }) => (exact ? [id] : []));

export const inState = <P extends Place>(places: P[], state: PlaceState): P[] =>
  places.filter((place) => place.state === state);

/** The kinds that `places` has, in their order, each with its places. */
export function byKind<P extends Place>(places: P[]): { kind: PlaceKind; title: string; places: P[] }[] {
  return (Object.keys(PLACE_KINDS) as PlaceKind[])
    .map((kind) => ({
      kind,
      title: PLACE_KINDS[kind],
      places: places.filter((place) => place.kind === kind),
    }))
    .filter((group) => group.places.length > 0);
}

const times = (count: number): string => (count === 1 ? 'once' : `${count.toLocaleString('en')} times`);

/** What ticking it will do. */
export function actionOf(match: Match): string {
  switch (match.type) {
    case 'fact':
      return `Forget fact #${match.factId}`;
    case 'past':
      return `Blank it in the past of fact #${match.factId}`;
    case 'label':
      return `Remove it as a source, ${times(match.count)}`;
    case 'entry':
      return match.after ? 'Cut from a note' : 'Remove a note';
    case 'message':
      return 'Redact a message';
    case 'passages':
      return `Redact it ${times(match.count)}`;
    case 'chat':
      if (match.part === 'prompts') return 'Drop the stored prompts that hold it';
      return `Redact it ${times(match.count)} in ${match.part === 'chat' ? 'a chat' : 'Hermes’s records'}`;
    case 'row':
      if (match.deleted) return 'Erase a deleted row from earlier versions';
      return match.role ? 'Delete a whole turn' : 'Forget a LanceDB row';
    case 'table':
      return 'Rewrite the table without its deleted rows';
    case 'leftovers':
      return 'Scrub deleted bytes';
  }
}

/** What is left in a chat or a log in the place of an erased text. */
export const ERASED = '[erased]';

export const REWRITES_TABLE =
  'The LanceDB table is rewritten and loses its earlier versions. Keep the agent stopped until that is done.';
