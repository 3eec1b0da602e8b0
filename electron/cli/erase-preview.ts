import { maskSecrets } from '../../shared/findings.ts';
import {
  actionOf,
  matchesIn,
  type OfferedMatch,
  type ShownText,
  type TracedPlace,
} from '../../shared/trace.ts';

const shown = ({ text, findings }: ShownText): string => maskSecrets(text, findings).replace(/\s+/g, ' ');

function textsOf(match: OfferedMatch): string[] {
  switch (match.type) {
    case 'fact':
    case 'past':
      return match.wordings.map(shown);
    case 'entry':
      return [shown(match.entry), ...(match.after ? [`becomes: ${shown(match.after)}`] : [])];
    case 'message':
      return [shown(match.content)];
    case 'label':
      return [shown(match.label)];
    case 'leftovers':
      return [];
    default:
      return match.excerpts.map(shown);
  }
}

/** What `palimpsest erase` would do. */
export function erasePreview(places: TracedPlace[], ids: string[]): string[] {
  const chosen = new Set(ids);
  const left = matchesIn(places).length - chosen.size;
  const lines = places.flatMap(({ name, matches }) => {
    const own = matches
      .filter(({ id }) => chosen.has(id))
      .flatMap((match) => [
        `    ${actionOf(match)}${match.type === 'chat' && match.sessionId ? ` (${match.sessionId})` : ''}`,
        ...textsOf(match).map((text) => `      ${text}`),
      ]);
    return own.length > 0 ? [`  ${name}`, ...own] : [];
  });
  return [
    'This erases, for good:',
    ...lines,
    ...(left > 0 ? [`Left as they are: ${left} inside longer words. --inside-words takes those too.`] : []),
  ];
}
