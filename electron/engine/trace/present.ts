import { createHmac, randomBytes } from 'node:crypto';
import { homedir } from 'node:os';
import { isAbsolute, join, relative } from 'node:path';
import { type Finding, MASK } from '../../../shared/findings.ts';
import type { Profile } from '../../../shared/hermes.ts';
import type { Match, Place, PlaceKind, ShownText, TracedPlace } from '../../../shared/trace.ts';
import { stateDbPath } from '../../hermes/state-db.ts';
import { screen } from '../../safety/screen.ts';
import { hermesCommand, noteOn } from './advice.ts';
import type { Matcher } from './matcher.ts';
import type { Finder } from './redact/finder.ts';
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
  if (kind === 'redis' || (kind === 'service' && !isAbsolute(via))) return via;
  const own = under(homedir(), via);
  return (root && under(root, via)) ?? (own ? join('~', own) : via);
}

/** Whether it stands as whole words somewhere in the match. */
function isExact(match: Match<string>, finder: Finder): boolean {
  const inAny = (...texts: string[]): boolean =>
    texts.some((text) => finder.find(text).some(({ exact }) => exact));
  switch (match.type) {
    case 'fact':
      return inAny(...match.wordings, ...match.tags);
    case 'past':
      return inAny(...match.wordings);
    case 'label':
      return inAny(match.label);
    case 'entry':
      return inAny(match.entry);
    case 'message':
      return inAny(match.content);
    case 'row':
      return inAny(match.content, ...match.others);
    case 'table':
    case 'leftovers':
      return true;
    default:
      return match.exact;
  }
}

const INSIDE_WORDS =
  'It is only inside longer words here. Tick those one by one in the Forget view, if they are to go.';

/** A place with no memory text, unless its path has some. */
export function toPlace(scanned: ScanResult, profiles: Profile[], finder: Finder): Place {
  const { path, via, kind, found, why, conversations = [], matches = [] } = scanned;
  const isInsideWords =
    matches.length > 0 && !scanned.more && !matches.some((match) => isExact(match, finder));
  const place: Place = {
    path,
    name: nameOf(scanned, profiles[0]?.root),
    kind,
    state: found ? 'found' : why ? 'unchecked' : 'clean',
    note: isInsideWords ? INSIDE_WORDS : noteOn(scanned),
    ...(matches.length > 0 && { erasable: true }),
    ...((isInsideWords || found === 'deleted') && { dormant: true }),
  };
  // Only a profile's own state.db is within reach of Hermes's commands.
  const profile = found && profiles.find(({ home }) => stateDbPath(home) === via);
  if (!profile || (conversations.length === 0 && found !== 'deleted')) return place;
  return {
    ...place,
    conversations: conversations.map(({ id, source, startedAt, parts, exactIn, descendants }) => {
      const args = ['sessions', 'delete', ...(id.startsWith('-') ? ['--'] : []), id];
      return { id, source, startedAt, parts, exactIn, descendants, command: hermesCommand(profile, args) };
    }),
    command: hermesCommand(profile, ['sessions', 'optimize']),
  };
}

/** Hermes names these itself, so their names are no copies. */
const FIXED_NAMES: PlaceKind[] = ['store', 'notes', 'notes_backup', 'transcripts', 'redis', 'service'];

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

export interface KnownSecret {
  finding: Finding;
  matcher: Matcher;
}

/** A place with its matches whole, ready to be shown with their secrets masked. */
export async function toTracedPlace(
  scanned: ScanResult,
  profiles: Profile[],
  finder: Finder,
  secrets: KnownSecret[],
  pause: () => unknown,
): Promise<TracedPlace> {
  const { matcher } = finder;
  const findingsIn = (text: string): Finding[] => [
    ...screen(text),
    ...secrets.flatMap(({ finding, matcher }) =>
      matcher.locate(text).map((span) => ({ ...finding, ...span })),
    ),
  ];
  const show = (text: string): ShownText => ({
    text,
    findings: findingsIn(text),
    matches: matcher.locate(text),
  });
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
      case 'past':
        return { ...match, wordings: match.wordings.map(show), kept: show(match.kept) };
      case 'label':
        return { ...match, label: show(match.label) };
      case 'chat':
        return { ...match, excerpts: match.excerpts.map(show) };
      case 'passages': {
        const lines = match.lines?.map(({ before, after }) => ({ before: show(before), after: show(after) }));
        return { ...match, excerpts: match.excerpts.map(show), lines };
      }
      case 'row':
        return { ...match, content: show(match.content), others: match.others.map(show) };
      case 'table':
      case 'leftovers':
        return match;
    }
  };
  const place: TracedPlace = { ...toPlace(scanned, profiles, finder), matches: [] };
  for (const match of scanned.matches ?? []) {
    place.matches.push({ ...shown(match), id: idOf(scanned.path, match), exact: isExact(match, finder) });
    await pause();
  }
  if (!place.conversations) return place;
  const titles = scanned.conversations?.flatMap(({ id, title }) => (title ? [[id, show(title)]] : []));
  return { ...place, titles: Object.fromEntries(titles ?? []) };
}
