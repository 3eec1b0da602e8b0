import { createHash, randomUUID } from 'node:crypto';
import { Failure } from '../../shared/failure.ts';

/** A window that is closed without a word leaves its previews behind, and their texts must not stay in RAM. */
const KEPT_MS = 60 * 60_000;

/** Stands for anything that can be written as JSON. */
export const digest = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32);

interface Offer {
  action: string;
  shown: unknown;
  expiry: NodeJS.Timeout;
  result?: Promise<unknown>;
}

/** What cannot be undone needs the token of its own preview. Tokens live in RAM, and end with the process. */
export class Confirmations {
  readonly #offers = new Map<string, Offer>();

  /** `action` says what may be done and to what. `shown` is kept, for telling whether that has changed since. */
  offer(action: unknown, shown?: unknown): string {
    const token = randomUUID();
    const expiry = setTimeout(() => this.withdraw(token), KEPT_MS).unref();
    this.#offers.set(token, { action: digest(action), shown, expiry });
    return token;
  }

  allows(token: string, action: unknown): boolean {
    return this.#offers.get(token)?.action === digest(action);
  }

  /** What was shown with the offer. */
  require<Shown>(token: string, action: unknown): Shown {
    return this.#offer(token, action).shown as Shown;
  }

  /** Runs the action once, however often it is confirmed. After a failure it may be tried again. */
  once<Shown, T>(token: string, action: unknown, run: (shown: Shown) => Promise<T>): Promise<T> {
    const offer = this.#offer(token, action);
    offer.result ??= run(offer.shown as Shown).catch((error) => {
      offer.result = undefined;
      throw error;
    });
    return offer.result as Promise<T>;
  }

  withdraw(token: string): void {
    clearTimeout(this.#offers.get(token)?.expiry);
    this.#offers.delete(token);
  }

  #offer(token: string, action: unknown): Offer {
    const offer = this.#offers.get(token);
    if (offer?.action !== digest(action))
      throw new Failure(
        'unconfirmed',
        'This cannot be undone, so it needs the token of its own preview. Look again.',
      );
    offer.expiry.refresh();
    return offer;
  }
}
