import type { Send } from '../connection.ts';
import type { Message } from '../types.ts';

/** Pairs `from` to `to`, both included. */
export const pairs = (from: number, to: number): Message[] =>
  Array.from({ length: to - from + 1 }, (_, offset): Message[] => [
    { role: 'user', text: `question ${from + offset}` },
    { role: 'assistant', text: `answer ${from + offset}` },
  ]).flat();

/** An invented template with the shape of Hologram's. */
export const wrapped = (text: string, label = 'Question: '): string =>
  `The user is called Nora.\n\n${label}${text}\n\nReply briefly.\n`;

/** Appends as the Hologram agent does: three commands, with no transaction. */
export async function hologramAppend(
  send: Send,
  key: string,
  role: 'user' | 'system',
  content: unknown,
  window = 8,
): Promise<void> {
  await send('RPUSH', key, JSON.stringify({ role, content }));
  await send('LTRIM', key, `${-window}`, '-1');
  await send('EXPIRE', key, '14400');
}
