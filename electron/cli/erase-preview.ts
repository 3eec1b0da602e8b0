import { maskSecrets } from '../../shared/findings.ts';
import {
  actionOf,
  DELETING_CHATS,
  matchesIn,
  type OfferedMatch,
  type ShownText,
  type TracedConversation,
  type TracedPlace,
} from '../../shared/trace.ts';

export const shown = ({ text, findings }: ShownText): string =>
  maskSecrets(text, findings).replace(/\s+/g, ' ');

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
    case 'row':
      return [match.content, ...match.others].map(shown);
    case 'table':
    case 'leftovers':
      return [];
    default:
      return match.excerpts.map(shown);
  }
}

interface Plan {
  ids: string[];
  /** For Hermes to do. With no chats, it only compacts the file. */
  deletions: { place: TracedPlace; chats: TracedConversation[] }[];
}

/** What `palimpsest erase` would do. */
export function planErasing(
  places: TracedPlace[],
  options: { insideWords?: boolean; deleteChats?: boolean; evenPrompts?: boolean },
): Plan {
  const plan: Plan = { ids: [], deletions: [] };
  for (const place of places) {
    const { conversations = [], command, erasable, matches } = place;
    const byHermes = options.deleteChats && command !== undefined;
    const chats = conversations.filter(
      ({ exactIn }) => byHermes && (exactIn === 'turns' || (exactIn === 'prompt' && options.evenPrompts)),
    );
    if (chats.length > 0 || (byHermes && !erasable && conversations.length === 0))
      plan.deletions.push({ place, chats });
    const deleted = new Set(chats.map(({ id }) => id));
    for (const match of matches)
      if ((match.exact || options.insideWords) && !(match.type === 'chat' && deleted.has(match.sessionId)))
        plan.ids.push(match.id);
  }
  return plan;
}

function deletionLines({ place, chats }: Plan['deletions'][number]): string[] {
  const line = ({ id, descendants }: TracedConversation): string => {
    const title = place.titles?.[id];
    const more = descendants > 0 ? ` (sessions that go on from it: ${descendants})` : '';
    return `    Have Hermes delete chat ${id}${title ? `, ${shown(title)}` : ''}${more}`;
  };
  const warning = chats.length > 0 ? [`      ${DELETING_CHATS}`] : [];
  return [`  ${place.name}`, ...chats.map(line), ...warning, '    Have Hermes compact the file'];
}

export function erasePreview(places: TracedPlace[], { ids, deletions }: Plan): string[] {
  const chosen = new Set(ids);
  const left = matchesIn(places).filter(({ id, exact }) => !exact && !chosen.has(id)).length;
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
    ...deletions.flatMap(deletionLines),
    ...lines,
    ...(left > 0 ? [`Left as they are: ${left} inside longer words. --inside-words takes those too.`] : []),
  ];
}
