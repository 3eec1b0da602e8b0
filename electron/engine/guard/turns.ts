import type { Speaker } from './chat-store.ts';
import type { Place } from './given-log.ts';
import type { OwnBlock } from './own-block.ts';

const MOST_CHATS = 1_000;

/** What Hermes said as a turn began. */
export interface Turn {
  id: string | undefined;
  said: string;
  /** The person's own part of it, where Hermes has put a skill's text around that. */
  asked: string;
  speaker: Speaker | undefined;
  /** Ours, once the turn's first request has come. Null if the provider's stays. */
  block?: OwnBlock | null;
  place?: Place;
}

/** The latest turn of each chat, in RAM. */
export class Turns {
  readonly #latest = new Map<string, { turn: Turn; senders: Set<string> }>();

  begin(sessionId: string, turn: Turn): void {
    const senders = this.#latest.get(sessionId)?.senders ?? new Set();
    if (turn.speaker?.user) senders.add(turn.speaker.user);
    this.#latest.delete(sessionId);
    this.#latest.set(sessionId, { turn, senders });
    const [idlest = ''] = this.#latest.keys();
    if (this.#latest.size > MOST_CHATS) this.#latest.delete(idlest);
  }

  /** By its id first: compression can move a turn to a new session while it runs. */
  find(sessionId: string, turnId: string | undefined): Turn | undefined {
    const own = this.#latest.get(sessionId)?.turn;
    if (!turnId || own?.id === turnId) return own;
    return [...this.#latest.values()].find(({ turn }) => turn.id === turnId)?.turn;
  }

  hasSeveralSenders(sessionId: string): boolean {
    return (this.#latest.get(sessionId)?.senders.size ?? 0) > 1;
  }
}
