import type { ChatSummary } from '../../../shared/chats.ts';
import { formatAgo, sourceName } from '../../ui/index.ts';

/** "Telegram · Ines · 3 hours ago". A name is isolated, as it may run from right to left. */
export const aboutChat = ({ platform, person, lastAt }: ChatSummary): string =>
  [platform && sourceName(platform), person && `\u2068${person.name}\u2069`, formatAgo(lastAt)]
    .filter(Boolean)
    .join(' · ');
