import type { Span } from './facts.ts';
import type { Finding } from './findings.ts';

/** Every kind of place with its heading, in the order in which they are searched and shown. */
export const PLACE_KINDS = {
  store: 'Memory files',
  notes: 'Notes',
  notes_backup: 'Backups of notes',
  transcripts: 'Conversations',
  redis: 'Redis',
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

/** `clean` is said only of a place that was read to its end. */
export type PlaceState = 'found' | 'clean' | 'unchecked';

/** A conversation in state.db that holds the text. */
export interface TracedConversation {
  id: string;
  source: string | null;
  /** In milliseconds since 1970. */
  startedAt: number | null;
  /** Such as "messages" and "stored prompt". */
  parts: string[];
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
  conversations?: TracedConversation[];
  /** To run after the conversations' own. */
  command?: string;
}

export interface ShownText {
  text: string;
  findings: Finding[];
  matches: Span[];
}

/** Something that we can erase, as the user is to see it first. */
export type Match<Text = ShownText> =
  /** Every wording of it and of the copies merged into it, newest first. */
  | { type: 'fact'; factId: number; wordings: Text[]; tags: Text[] }
  /** `after` is null when the whole entry would go. */
  | { type: 'entry'; entry: Text; after: Text | null }
  | { type: 'message'; key: string; messageId: string; role: string; content: Text }
  /** What a store has deleted without clearing its bytes. */
  | { type: 'leftovers' };

/** Its id stays the same from one search to the next, unless what it shows has changed. */
export type OfferedMatch = Match & { id: string };

export interface TracedPlace extends Place {
  matches: OfferedMatch[];
  /** The titles of `conversations`, by id. They are memory text, so no receipt has them. */
  titles?: Record<string, ShownText>;
}

export interface Erasure {
  /** How many of the ticked matches went. */
  erased: number;
  /** The places where some did not. */
  failures: { name: string; reason: string }[];
}

export const BEYOND_REACH =
  'A trace finds these words only. Paraphrases, pictures, recordings and whatever a model provider has kept are beyond its reach.';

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
