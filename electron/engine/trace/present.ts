import { createHmac, randomBytes } from 'node:crypto';
import { homedir } from 'node:os';
import { isAbsolute, join, relative } from 'node:path';
import { MASK } from '../../../shared/findings.ts';
import type { Profile } from '../../../shared/hermes.ts';
import type { Match, Place, PlaceKind, ShownText, TracedPlace } from '../../../shared/trace.ts';
import { stateDbPath } from '../../hermes/state-db.ts';
import { screen } from '../../safety/screen.ts';
import { hermesCommand, noteOn } from './advice.ts';
import type { Matcher } from './matcher.ts';
import type { ScanResult } from './sweep.ts';

const idKey = randomBytes(32);

export const idOf = (path: string, match: Match<string>): string =>
  createHmac('sha256', idKey)
    .update(JSON.stringify([path, match]))
    .digest('hex')
    .slice(0, 32);

function under(folder: string, path: string): string | undefined {
  const inside = relative(folder, path);
  return !inside || inside.startsWith('..') || isAbsolute(inside) ? undefined : inside;
}

function nameOf({ via, kind }: ScanResult, root: string | undefined): string {
  if (kind === 'redis') return via;
  const own = under(homedir(), via);
  return (root && under(root, via)) ?? (own ? join('~', own) : via);
}

/** A place with no memory text, unless its path has some. */
export function toPlace(scanned: ScanResult, profiles: Profile[]): Place {
  const { path, via, kind, found, why, conversations = [] } = scanned;
  const place: Place = {
    path,
    name: nameOf(scanned, profiles[0]?.root),
    kind,
    state: found ? 'found' : why ? 'unchecked' : 'clean',
    note: noteOn(scanned),
  };
  // Only a profile's own state.db is within reach of Hermes's commands.
  const profile = found && profiles.find(({ home }) => stateDbPath(home) === via);
  if (!profile || (conversations.length === 0 && found !== 'deleted')) return place;
  return {
    ...place,
    conversations: conversations.map(({ id, source, startedAt, parts }) => {
      const args = ['sessions', 'delete', ...(id.startsWith('-') ? ['--'] : []), id];
      return { id, source, startedAt, parts, command: hermesCommand(profile, args) };
    }),
    command: hermesCommand(profile, ['sessions', 'optimize']),
  };
}

/** Hermes names these itself, so their names are no copies. */
const FIXED_NAMES: PlaceKind[] = ['store', 'notes', 'notes_backup', 'transcripts', 'redis'];

/** For a receipt: a file that is named after the text has that much of its name hidden. */
export function withoutText(place: Place, matcher: Matcher): Place {
  if (FIXED_NAMES.includes(place.kind)) return place;
  const name = matcher
    .locate(place.name)
    .reduceRight((text, { start, end }) => text.slice(0, start) + MASK + text.slice(end), place.name);
  if (name === place.name) return place;
  const folder = place.path.endsWith(place.name) ? place.path.slice(0, -place.name.length) : '';
  return { ...place, name, path: folder + name };
}

/** A place with its matches whole, ready to be shown with their secrets masked. */
export async function toTracedPlace(
  scanned: ScanResult,
  profiles: Profile[],
  matcher: Matcher,
  pause: () => unknown,
): Promise<TracedPlace> {
  const show = (text: string): ShownText => ({ text, findings: screen(text), matches: matcher.locate(text) });
  const shown = (match: Match<string>): Match => {
    switch (match.type) {
      case 'fact':
        return {
          ...match,
          wordings: match.wordings.map(show),
          tags: match.tags.filter((tags) => matcher.test(tags)).map(show),
        };
      case 'entry':
        return { ...match, entry: show(match.entry), after: match.after === null ? null : show(match.after) };
      case 'message':
        return { ...match, content: show(match.content) };
      case 'leftovers':
        return match;
    }
  };
  const place: TracedPlace = { ...toPlace(scanned, profiles), matches: [] };
  for (const match of scanned.matches ?? []) {
    place.matches.push({ ...shown(match), id: idOf(scanned.path, match) });
    await pause();
  }
  if (!place.conversations) return place;
  const titles = scanned.conversations?.flatMap(({ id, title }) => (title ? [[id, show(title)]] : []));
  return { ...place, titles: Object.fromEntries(titles ?? []) };
}
