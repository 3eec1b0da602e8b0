import { basename, sep } from 'node:path';
import { PLACE_KINDS, type PlaceKind } from '../../../shared/trace.ts';
import { canonicalPath } from '../../hermes/files.ts';
import type { Work } from '../../platform/jobs.ts';
import { cutsTextsShort } from './kinds.ts';
import type { TraceLimits } from './limits.ts';
import { type FileToScan, type SearchRoots, survey } from './list-files.ts';
import { readPlace } from './read-place.ts';
import { attempt, type PlaceReading, type Search } from './reading.ts';
import { isRedactable, matchesInFile } from './redact/files.ts';
import { Finder, startMatcher } from './redact/finder.ts';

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

const PROGRESS_EVERY_MS = 100;

/** The part of a path that people or the agent chose. Hermes's own names are no copies. */
function chosenName({ via, kind }: FileToScan): string {
  if (kind === 'skill') return /^.*[\\/]skills[\\/](.*)$/.exec(via)?.[1] ?? '';
  return kind === 'other' ? basename(via) : '';
}

/** Reads every file that could hold the texts. Only for a process of its own. */
export async function sweep(
  { texts, roots, limits, leaving }: SweepInput,
  { progress }: Work,
): Promise<ScanResult[]> {
  progress?.({ label: 'Listing the places', done: 0 });
  const candidates = survey(roots, limits);
  const total = candidates.reduce((sum, { bytes }) => sum + bytes, 0);
  const [finder, cutFinder] = [new Finder(texts), new Finder(texts, true)];
  const { matcher } = finder;
  const starts = startMatcher(texts);
  const homes = roots.homes.map((home) => canonicalPath(home) + sep);
  const scanned: ScanResult[] = [];
  let before = 0;
  let reportedAt = -Infinity;

  async function read(candidate: FileToScan, onRead: Search['onRead']): Promise<PlaceReading> {
    if (candidate.why) return { why: candidate.why };
    const search: Search = { texts, matcher, finder, limits, leaving, onRead };
    const outcome = await attempt(() => readPlace(candidate, search));
    if (outcome.found) return outcome;
    if (starts && cutsTextsShort(candidate.kind)) {
      const start = await attempt(() => readPlace(candidate, { ...search, matcher: starts }));
      if (start.found) return { found: 'start' };
    }
    return matcher.test(chosenName(candidate)) ? { found: 'name' } : outcome;
  }

  async function withPassages(
    { path, kind, bytes }: FileToScan,
    reading: PlaceReading,
  ): Promise<PlaceReading> {
    const holds = reading.found === 'held' || reading.found === 'start';
    // A skill that is linked from elsewhere may be in other use.
    const isForeign = kind === 'skill' && !homes.some((home) => path.startsWith(home));
    if (!holds || reading.matches || reading.why || isForeign || !isRedactable(kind, bytes)) return reading;
    const { matches } = await attempt(() => ({
      matches: matchesInFile(path, kind, cutsTextsShort(kind) ? cutFinder : finder),
    }));
    return { ...reading, matches };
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
    scanned.push({ path, via, kind, ...(await withPassages(candidate, await read(candidate, onRead))) });
    before += bytes;
  }
  return scanned;
}
