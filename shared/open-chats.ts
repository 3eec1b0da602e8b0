// A running Hermes keeps a chat in RAM, and goes on sending what that was given.

export interface OpenChat {
  id: string;
  source: string | null;
  /** In milliseconds since 1970. */
  startedAt: number | null;
}

export const TYPE_NEW = 'type /new in a chat that is running';

export const keepsOldText = (chats: OpenChat[], names: string): string =>
  `${chats.length === 1 ? 'A chat' : `${chats.length} chats`} may still be running with the old text. Type /new in: ${names}`;
