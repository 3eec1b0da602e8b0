import { basename } from 'node:path';
import { PLACE_KINDS, type PlaceKind } from '../../../shared/trace.ts';
import type { Work } from '../../platform/jobs.ts';
import { cutsTextsShort } from './kinds.ts';
import type { TraceLimits } from './limits.ts';
import { type FileToScan, type SearchRoots, survey } from './list-files.ts';
import { Matcher } from './matcher.ts';
import { readPlace } from './read-place.ts';
import { attempt, type PlaceReading, type Search } from './reading.ts';
import { withSpellings } from './spellings.ts';

export interface SweepInput {
  texts: string[];
  roots: SearchRoots;
  limits: TraceLimits;
  leaving?: Search['leaving'];
}

export interface ScanResult extends PlaceReading {
  path: string;
  /** As it was come upon, which differs from `path` behind a symlink. */
  via: string;
  kind: PlaceKind;
}

/** The shortest that a text is cut to is 45 characters, with its ellipsis. */
const START_LENGTH = 40;
const PROGRESS_EVERY_MS = 100;

const startOf = (text: string): string => [...text.trim()].slice(0, START_LENGTH).join('');

/** Reads every file that could hold the texts. Only for a process of its own. */
export async function sweep(
  { texts, roots, limits, leaving }: SweepInput,
  { progress }: Work,
): Promise<ScanResult[]> {
  progress?.({ label: 'Listing the places', done: 0 });
  const candidates = survey(roots, limits);
  const total = candidates.reduce((sum, { bytes }) => sum + bytes, 0);
  const matcher = new Matcher(withSpellings(texts));
  const starts = texts.map(startOf).filter((start, at) => start !== texts[at]?.trim());
  const startMatcher = starts.length > 0 ? new Matcher(starts) : undefined;
  const scanned: ScanResult[] = [];
  let before = 0;
  let reportedAt = -Infinity;

  async function read(candidate: FileToScan, onRead: Search['onRead']): Promise<PlaceReading> {
    if (candidate.why) return { why: candidate.why };
    const search: Search = { matcher, limits, leaving, onRead };
    const outcome = await attempt(() => readPlace(candidate, search));
    if (outcome.found) return outcome;
    if (startMatcher && cutsTextsShort(candidate.kind)) {
      const start = await attempt(() => readPlace(candidate, { ...search, matcher: startMatcher }));
      if (start.found) return { found: 'start' };
    }
    // A skill or an export may be named after its subject. Hermes's own names are no copies.
    const named = candidate.kind === 'skill' || candidate.kind === 'other';
    return named && matcher.test(basename(candidate.via)) ? { found: 'name' } : outcome;
  }

  for (const candidate of candidates) {
    const { path, via, kind, bytes } = candidate;
    let bytesRead = 0;
    const onRead = (more: number): void => {
      bytesRead = Math.min(bytes, bytesRead + more);
      if (performance.now() - reportedAt < PROGRESS_EVERY_MS) return;
      reportedAt = performance.now();
      progress?.({ label: `Searching: ${PLACE_KINDS[kind]}`, done: before + bytesRead, total });
    };
    scanned.push({ path, via, kind, ...(await read(candidate, onRead)) });
    before += bytes;
  }
  return scanned;
}
