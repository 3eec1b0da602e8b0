import { createHash } from 'node:crypto';
import type { Version } from '../../../shared/facts.ts';

const MOST_SESSIONS = 1_000;

type Wording = Pick<Version, 'factId' | 'content'>;

/** A fact whose text has changed is news again. */
const keyOf = ({ factId, content }: Wording): string =>
  `${factId} ${createHash('sha1').update(content).digest('base64')}`;

/** What each conversation was shown in its last turns, and so still has before it. */
export class RepeatWindow {
  /** By session, the one least recently heard from first. */
  readonly #turns = new Map<string, string[][]>();

  wasShown(sessionId: string, fact: Wording): boolean {
    const key = keyOf(fact);
    return this.#turns.get(sessionId)?.some((turn) => turn.includes(key)) ?? false;
  }

  /** Call for every turn, also one that recalled nothing. */
  record(sessionId: string, shown: Wording[], turnsKept: number): void {
    const turns = [shown.map(keyOf), ...(this.#turns.get(sessionId) ?? [])].slice(0, turnsKept);
    this.clear(sessionId);
    this.#turns.set(sessionId, turns);
    const [idlest = ''] = this.#turns.keys();
    if (this.#turns.size > MOST_SESSIONS) this.clear(idlest);
  }

  clear(sessionId: string): void {
    this.#turns.delete(sessionId);
  }
}
