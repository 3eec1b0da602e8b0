import type { ConversationName } from '../../../shared/conversations.ts';
import type { ConversationId } from './types.ts';

const OURS = 'palimpsest:chat:';
const HOLOGRAM = 'chat:history:';

export const KEY_PATTERNS = [`${OURS}*`, `${HOLOGRAM}*`];

// Lone surrogates are escaped too, since UTF-8 would turn them all into the same character.
const escapePart = (part: string): string =>
  part.replace(/[%:\p{Cs}]/gu, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);

const unescapePart = (part: string): string =>
  part.replace(/%(25|3A|D[89A-F][0-9A-F]{2})/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));

export const keyOf = ({ agent, connectionId }: ConversationId): string =>
  `${OURS}${escapePart(agent)}:${escapePart(connectionId)}`;

/** Undefined for a key of neither layout, which we never read or write. */
export function parseKey(key: string): ConversationName | undefined {
  if (key.startsWith(HOLOGRAM)) {
    return { key, layout: 'hologram', agent: null, connectionId: key.slice(HOLOGRAM.length) };
  }
  const [agent = '', connectionId = ''] = key.slice(OURS.length).split(':').map(unescapePart);
  return keyOf({ agent, connectionId }) === key
    ? { key, layout: 'palimpsest', agent, connectionId }
    : undefined;
}
