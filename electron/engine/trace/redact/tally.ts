import type { Passages } from '../../../../shared/trace.ts';
import type { Finder, Occurrence } from './finder.ts';
import { Redactor } from './redactor.ts';

const EXCERPTS = 3;
const AROUND = 70;

/** Cut between words, so that no secret beside it is cut out of the shape by which it is masked. */
function excerpt(text: string, { start, end }: Occurrence): string {
  const [from, to] = [Math.max(0, start - AROUND), end + AROUND];
  const before = text.slice(from, start).replace(/^.*\n/s, '');
  const after = text.slice(end, to).replace(/\n.*$/s, '');
  return (
    (from > 0 && before.length === AROUND ? `…${before.replace(/^[!-~]*\s/, '')}` : before) +
    text.slice(start, end) +
    (to < text.length && after.length === AROUND ? `${after.replace(/\s[!-~]*$/, '')}…` : after)
  ).trim();
}

/** Counts what a redaction would take, by running it without taking anything. */
export class Tally {
  readonly redactor: Redactor;
  readonly #passages: Passages<string>[] = [true, false].map((exact) => ({ exact, count: 0, excerpts: [] }));

  constructor(finder: Finder) {
    this.redactor = new Redactor(finder, (occurrence, within) => {
      const passages = this.#passages[occurrence.exact ? 0 : 1] as Passages<string>;
      passages.count++;
      if (passages.excerpts.length < EXCERPTS)
        passages.excerpts = [...new Set([...passages.excerpts, excerpt(within, occurrence)])];
      return false;
    });
  }

  /** The exact ones, then those inside longer words. Each is ticked on its own. */
  list(): Passages<string>[] {
    return this.#passages.filter(({ count }) => count > 0);
  }
}
