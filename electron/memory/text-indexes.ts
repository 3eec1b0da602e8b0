import { parseTimestamp } from '../../shared/days.ts';
import type { Version } from '../../shared/facts.ts';
import { parseTags } from '../../shared/tags.ts';
import type { SearchIndex } from '../search/search-index.ts';
import type { FactRecord } from '../store/index.ts';
import { checksum } from '../text/checksum.ts';
import { FactNumbers } from './fact-numbers.ts';
import type { Follower } from './feed.ts';
import { Labels } from './labels.ts';

/** Loaded on first use, as most commands search nothing. */
export const newIndex = async (): Promise<SearchIndex> =>
  new (await import('../search/search-index.ts')).SearchIndex();

/** What ranking needs to know of a current fact. */
export interface Standing {
  trust: number;
  category: string;
  /** When its current version was recorded, in milliseconds; NaN if unreadable. */
  recordedAt: number;
}

function searchedText({ content, tags }: Version): string {
  if (!tags) return content;
  const labels = parseTags(tags);
  return [content, labels.tags, ...labels.keywords].join('\n');
}

// The columns of the two indexes' numbers.
const [CHECKSUM, TRUST, CATEGORY, RECORDED] = [0, 1, 2, 3];
const LAST_SEQ = 1;

/** Current facts, by fact id. */
export class PresentIndex implements Follower {
  readonly index: SearchIndex;
  readonly #facts = new FactNumbers(4);
  readonly #categories = new Labels();

  constructor(index: SearchIndex) {
    this.index = index;
  }

  standing(factId: number): Standing | undefined {
    const facts = this.#facts;
    const trust = facts.get(factId, TRUST);
    if (trust === undefined) return undefined;
    const category = this.#categories.names[facts.get(factId, CATEGORY) ?? 0] ?? '';
    return { trust, category, recordedAt: facts.get(factId, RECORDED) ?? Number.NaN };
  }

  update(factId: number, record: FactRecord | undefined): void {
    const version = record?.versions.find(({ status }) => status === 'current');
    if (!version || !record?.fact) {
      if (this.#facts.delete(factId)) this.index.remove(factId);
      return;
    }
    const text = searchedText(version);
    const sum = checksum(text);
    if (this.#facts.get(factId, CHECKSUM) !== sum) this.index.put(factId, text);
    const { trust, category } = record.fact;
    const recordedAt = parseTimestamp(version.recordedAt).getTime();
    this.#facts.set(factId, [sum, trust, this.#categories.idOf(category), recordedAt]);
  }
}

/** More versions than one fact will ever have. */
const SEQ_SPAN = 2 ** 20;

/** An id in the past index names its fact and version, which spares a table from one to the other. */
export const pastId = (factId: number, seq: number): number => factId * SEQ_SPAN + seq;
export const factOfPastId = (id: number): number => Math.floor(id / SEQ_SPAN);

/** Versions that are no longer current. Kept apart so that they cannot sway the present. */
export class PastIndex implements Follower {
  readonly index: SearchIndex;
  readonly #facts = new FactNumbers(2);

  constructor(index: SearchIndex) {
    this.index = index;
  }

  update(factId: number, record: FactRecord | undefined): void {
    const past = record?.versions.filter(({ status }) => status !== 'current') ?? [];
    const sum = checksum(past.map((version) => `${version.seq} ${searchedText(version)}`).join('\n'));
    if (this.#facts.get(factId, CHECKSUM) === sum) return;
    for (let seq = this.#facts.get(factId, LAST_SEQ) ?? -1; seq >= 0; seq--)
      this.index.remove(pastId(factId, seq));
    for (const version of past) this.index.put(pastId(factId, version.seq), searchedText(version));
    const lastSeq = past.at(-1)?.seq;
    if (lastSeq === undefined) this.#facts.delete(factId);
    else this.#facts.set(factId, [sum, Math.min(lastSeq, SEQ_SPAN - 1)]);
  }
}

const DAY_MS = 86_400_000;
/** A fact with no trust left can still be found by someone who looks for it. */
const LEAST_WEIGHT = 0.01;

/** What multiplies a match's relevance: trust, halved for every `halfLife` days of age (0 is off). */
export function weightOf(
  { trust, recordedAt }: Omit<Standing, 'category'>,
  halfLife: number,
  now: number,
): number {
  const age = Math.max(0, (now - recordedAt) / DAY_MS || 0);
  return Math.max(trust, LEAST_WEIGHT) * (halfLife > 0 ? 0.5 ** (age / halfLife) : 1);
}
