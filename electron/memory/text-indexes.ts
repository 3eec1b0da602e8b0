import { parseTimestamp } from '../../shared/days.ts';
import type { Version } from '../../shared/facts.ts';
import { parseTags } from '../../shared/tags.ts';
import type { SearchIndex } from '../search/search-index.ts';
import type { FactRecord } from '../store/index.ts';
import type { Follower } from './feed.ts';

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

/** FNV-1a, to skip texts that come again unchanged. */
function checksum(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash | 0;
}

/** Current facts, by fact id. */
export class PresentIndex implements Follower {
  readonly index: SearchIndex;
  readonly #facts = new Map<number, Standing & { checksum: number }>();

  constructor(index: SearchIndex) {
    this.index = index;
  }

  standing(factId: number): Standing | undefined {
    return this.#facts.get(factId);
  }

  update(factId: number, record: FactRecord | undefined): void {
    const version = record?.versions.find(({ status }) => status === 'current');
    if (!version || !record?.fact) {
      if (this.#facts.delete(factId)) this.index.remove(factId);
      return;
    }
    const text = searchedText(version);
    const sum = checksum(text);
    if (this.#facts.get(factId)?.checksum !== sum) this.index.put(factId, text);
    const { trust, category } = record.fact;
    this.#facts.set(factId, {
      trust,
      category,
      recordedAt: parseTimestamp(version.recordedAt).getTime(),
      checksum: sum,
    });
  }
}

/** Versions that are no longer current, by version id. Kept apart so that they cannot sway the present. */
export class PastIndex implements Follower {
  readonly index: SearchIndex;
  readonly #checksums = new Map<number, number>();
  readonly #facts = new Map<number, number>();
  readonly #versionsOf = new Map<number, number[]>();

  constructor(index: SearchIndex) {
    this.index = index;
  }

  factOf(versionId: number): number {
    return this.#facts.get(versionId) ?? -1;
  }

  update(factId: number, record: FactRecord | undefined): void {
    const past = record?.versions.filter(({ status }) => status !== 'current') ?? [];
    const ids = past.map(({ versionId }) => versionId);
    for (const versionId of this.#versionsOf.get(factId) ?? []) {
      if (ids.includes(versionId)) continue;
      this.#checksums.delete(versionId);
      this.#facts.delete(versionId);
      this.index.remove(versionId);
    }
    for (const version of past) {
      const text = searchedText(version);
      const sum = checksum(text);
      if (this.#checksums.get(version.versionId) !== sum) this.index.put(version.versionId, text);
      this.#checksums.set(version.versionId, sum);
      this.#facts.set(version.versionId, factId);
    }
    if (ids.length > 0) this.#versionsOf.set(factId, ids);
    else this.#versionsOf.delete(factId);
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
