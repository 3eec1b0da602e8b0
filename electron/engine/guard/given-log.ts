// What the guard gave at each turn. Hermes records only its provider's block, so later requests and Chats need this.

import { z } from 'zod';
import { NOTE_FILES, TIERS } from '../../../shared/notes.ts';
import type { State, StateFile } from '../../platform/state.ts';

/** Chats are spread over 16 files, so that a turn rewrites a small one. */
const MOST_TURNS_A_FILE = 2_000;

/** Every string but a tier and a file's name is a keyed hash. */
const givenTurn = z.object({
  chat: z.string(),
  /** The message without its provider's block, and how many with that text came before it in the request. */
  message: z.string(),
  nth: z.number(),
  /** What looks like a provider's block in it was typed by the person. */
  typed: z.boolean(),
  /** The timestamp of its row in state.db, in milliseconds. Null if it has none. */
  at: z.number().nullable(),
  store: z.string(),
  facts: z.array(z.object({ id: z.number(), wording: z.string(), trust: z.number() })),
  notes: z.array(
    z.object({
      wording: z.string(),
      tier: z.enum(TIERS),
      /** Its file, or the id of its fact. */
      place: z.union([z.enum(NOTE_FILES), z.number()]),
    }),
  ),
});
export type GivenTurn = z.infer<typeof givenTurn>;
export type Place = Pick<GivenTurn, 'message' | 'nth'>;

const schema = z.object({
  turns: z.array(givenTurn).default([]),
  /** The times between which turns were dropped to make room. */
  dropped: z.tuple([z.number(), z.number()]).nullable().default(null),
});
type Log = z.infer<typeof schema>;

const fileOf = (chat: string): StateFile<Log> => ({ name: `guard-recall-${chat[0]}`, version: 1, schema });

/** It reads each file again only when that has changed. */
export class GivenLog {
  readonly #state: State;
  readonly #read = new Map<string, { stamp: string; log: Log }>();

  constructor(state: State) {
    this.#state = state;
  }

  /** The switch has never been used. Asking makes no key for hashes, which a data folder that cannot be written lacks. */
  get isEmpty(): boolean {
    return [...'0123456789abcdef'].every((digit) => this.#logOf(digit).turns.length === 0);
  }

  /** Oldest first. */
  turnsOf(sessionId: string): GivenTurn[] {
    const chat = this.#state.hash(sessionId);
    return this.#logOf(chat).turns.filter((turn) => turn.chat === chat);
  }

  /** What was given with the message of that time. `dropped` if that may have been recorded once. */
  finder(sessionIds: string[]): (at: number) => GivenTurn | 'dropped' | undefined {
    if (this.isEmpty) return () => undefined;
    const byTime = new Map(sessionIds.flatMap((id) => this.turnsOf(id)).map((turn) => [turn.at, turn]));
    const gaps = sessionIds.map((id) => this.#logOf(this.#state.hash(id)).dropped);
    const isInGap = (at: number): boolean => gaps.some((gap) => gap && at >= gap[0] && at <= gap[1]);
    return (at) => byTime.get(at) ?? (isInGap(at) ? 'dropped' : undefined);
  }

  add(turn: GivenTurn): void {
    this.#state.update(fileOf(turn.chat), (log) => {
      log.turns.push(turn);
      const times = log.turns.splice(0, log.turns.length - MOST_TURNS_A_FILE).flatMap(({ at }) => at ?? []);
      const span = [...times, ...(log.dropped ?? [])];
      if (times.length > 0) log.dropped = [Math.min(...span), Math.max(...span)];
    });
  }

  #logOf(chat: string): Log {
    const file = fileOf(chat);
    const stamp = this.#state.stamp(file);
    const known = this.#read.get(file.name);
    if (known?.stamp === stamp) return known.log;
    const log = this.#state.read(file);
    this.#read.set(file.name, { stamp, log });
    return log;
  }
}
