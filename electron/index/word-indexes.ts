import { parseTimestamp } from '../../shared/days.ts';
import type { Span, Wording } from '../../shared/facts.ts';
import { parseTags } from '../../shared/tags.ts';
import type { EntryRecord, Follower } from '../sources/source.ts';
import { currentOf } from '../sources/source.ts';
import { checksum } from '../text/checksum.ts';
import { EntryNumbers } from './entry-numbers.ts';
import { Labels } from './labels.ts';
import type { MatchOptions } from './words/query.ts';
import type { SearchIndex } from './words/search-index.ts';

/** Loaded on first use, as most commands search nothing. */
export const newIndex = async (unread = 0): Promise<SearchIndex> =>
  new (await import('./words/search-index.ts')).SearchIndex(unread);

/** What ranking needs to know of a current fact. */
export interface Standing {
  trust: number;
  category: string;
  /** When its current version was recorded, in milliseconds; NaN if unreadable. */
  recordedAt: number;
}

export function searchedText({ content, tags }: Pick<Wording, 'content' | 'tags'>): string {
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
  readonly #facts = new EntryNumbers(4);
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

  update(factId: number, record: EntryRecord | undefined): void {
    const version = currentOf(record);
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
  readonly #facts = new EntryNumbers(2);

  constructor(index: SearchIndex) {
    this.index = index;
  }

  update(factId: number, record: EntryRecord | undefined): void {
    const past = record?.versions.filter(({ status }) => status !== 'current') ?? [];
    const sumOf = (versions: Wording[]): number =>
      checksum(versions.map((version) => `${version.seq} ${searchedText(version)}`).join('\n'));
    const [sum, knownSum] = [sumOf(past), this.#facts.get(factId, CHECKSUM)];
    if (knownSum === sum) return;
    // As a rule one version has joined the others, which need not be indexed again.
    let indexed = this.#facts.get(factId, LAST_SEQ) ?? -1;
    if (knownSum !== sumOf(past.filter(({ seq }) => seq <= indexed)))
      for (; indexed >= 0; indexed--) this.index.remove(pastId(factId, indexed));
    for (const version of past)
      if (version.seq > indexed) this.index.put(pastId(factId, version.seq), searchedText(version));
    const lastSeq = past.at(-1)?.seq;
    if (lastSeq === undefined) this.#facts.delete(factId);
    else this.#facts.set(factId, [sum, Math.min(lastSeq, SEQ_SPAN - 1)]);
  }
}

/** Notes and skills, each by its parts. Kept apart so that they cannot sway which facts are recalled. */
export class PartIndex implements Follower {
  readonly index: SearchIndex;
  /** By their ids in the index. */
  readonly #parts = new Map<number, { id: number; span: Span }>();
  readonly #partIds = new Map<number, number[]>();
  #lastPartId = 0;

  constructor(index: SearchIndex) {
    this.index = index;
  }

  update(id: number, record: EntryRecord | undefined): void {
    for (const partId of this.#partIds.get(id) ?? []) {
      this.index.remove(partId);
      this.#parts.delete(partId);
    }
    this.#partIds.delete(id);
    const version = record?.parts && currentOf(record);
    if (!version) return;
    const partIds = record.parts?.map((span) => {
      this.index.put(
        ++this.#lastPartId,
        searchedText({ ...version, content: version.content.slice(span.start, span.end) }),
      );
      this.#parts.set(this.#lastPartId, { id, span });
      return this.#lastPartId;
    });
    this.#partIds.set(id, partIds ?? []);
  }

  /** Of each entry that matches, the part that does so best. */
  bestParts(search: string, options: MatchOptions): Map<number, { span: Span; relevance: number }> {
    const best = new Map<number, { span: Span; relevance: number }>();
    if (this.index.size === 0) return best;
    this.index.eachMatch(search, options, (partId, relevance) => {
      const part = this.#parts.get(partId);
      if (part && relevance > (best.get(part.id)?.relevance ?? 0))
        best.set(part.id, { span: part.span, relevance });
    });
    return best;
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
