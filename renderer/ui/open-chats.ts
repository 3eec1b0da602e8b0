import type { OpenChat } from '../../shared/open-chats.ts';
import { sourceName } from './fact-labels.tsx';
import { formatMoment } from './format.ts';

/** By platform, which is where a person finds them: "Telegram, begun 3 Oct 2026, 09:12 · Terminal (4 chats)". */
export function nameChats(chats: OpenChat[]): string {
  const placeOf = ({ source, id }: OpenChat): string => (source ? sourceName(source) : id);
  return [...new Set(chats.map(placeOf))]
    .map((place) => {
      const [first, ...rest] = chats.filter((chat) => placeOf(chat) === place);
      if (rest.length > 0) return `${place} (${rest.length + 1} chats)`;
      return first?.startedAt ? `${place}, begun ${formatMoment(first.startedAt)}` : place;
    })
    .join(' · ');
}
