// A running Hermes keeps a chat in RAM, and goes on sending what that was given.

export interface OpenChat {
  id: string;
  source: string | null;
  /** In milliseconds since 1970. */
  startedAt: number | null;
}

const NAMED = 5;

export function nameChats(chats: OpenChat[], nameOf: (chat: OpenChat) => string): string {
  const older = chats.length > NAMED ? [`and ${chats.length - NAMED} older`] : [];
  return [...chats.slice(0, NAMED).map(nameOf), ...older].join(' · ');
}

export const keepsOldText = (chats: OpenChat[], nameOf: (chat: OpenChat) => string): string =>
  `${chats.length === 1 ? 'A chat' : `${chats.length} chats`} may still be running with the old text. Type /new in: ${nameChats(chats, nameOf)}`;
