import type { Message } from './types.ts';

/**
 * The index at which the last `pairs` pairs begin; undefined if there are fewer. A pair is a user
 * message with the replies that follow it. A last question with no reply yet is not counted, so
 * saving it before the model is asked costs the model no history.
 */
export function windowStart(messages: readonly Pick<Message, 'role'>[], pairs: number): number | undefined {
  if (pairs === 0) return messages.length;
  let left = pairs;
  for (let index = messages.length - 2; index >= 0; index--) {
    if (messages[index]?.role === 'user' && --left === 0) return index;
  }
  return undefined;
}
