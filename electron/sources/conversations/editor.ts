import type { StoredMessage } from '../../../shared/conversations.ts';
import { Failure } from '../../../shared/failure.ts';
import { type RedisConnection, readList } from './connection.ts';
import { redactedElement } from './elements.ts';
import { digestList, locate } from './message-ids.ts';
import { decodeList, gone, nameOf } from './reader.ts';

const RETRY_MS = 5_000;

/** The message as it is now; or its whole turn: the user's message and every reply to it. */
export async function findMessages(
  redis: RedisConnection,
  key: string,
  id: string,
  wholeTurn: boolean,
): Promise<StoredMessage[]> {
  const name = nameOf(key);
  const elements = await readList(redis.send, key);
  const [index = 0] = locate(elements, [id]);
  const messages = await decodeList(elements, name);
  let [start, end] = [index, index + 1];
  while (wholeTurn && start > 0 && messages[start]?.role !== 'user') start--;
  while (wholeTurn && messages[end]?.role === 'assistant') end++;
  return messages.slice(start, end);
}

/**
 * Replaces the messages with a marker, all or none, and says how many. They are set in place, so
 * order, pairing and the key's time to live stay as they were.
 */
export function redactMessages(redis: RedisConnection, key: string, ids: string[]): Promise<number> {
  const { layout } = nameOf(key);
  return edit(redis, key, (elements) =>
    locate(elements, ids).map((index) => [
      'LSET',
      key,
      `${index}`,
      redactedElement(elements[index] ?? '', layout),
    ]),
  );
}

/** What `deleteConversation` would remove, and the version that it must be given. */
export async function findConversation(
  redis: RedisConnection,
  key: string,
): Promise<{ messages: StoredMessage[]; version: string }> {
  const name = nameOf(key);
  const elements = await readList(redis.send, key);
  if (elements.length === 0) throw gone();
  return { messages: await decodeList(elements, name), version: digestList(elements) };
}

export async function deleteConversation(
  redis: RedisConnection,
  key: string,
  version: string,
): Promise<void> {
  await edit(redis, nameOf(key).key, (elements) => {
    if (elements.length === 0) throw gone();
    if (digestList(elements) === version) return [['DEL', key]];
    throw new Failure('stale', 'The conversation has changed since it was shown. Nothing was deleted.');
  });
}

/** Runs the planned commands only if nobody wrote to the list meanwhile; otherwise plans again. */
function edit(
  redis: RedisConnection,
  key: string,
  plan: (elements: string[]) => string[][],
): Promise<number> {
  return redis.alone(async (send) => {
    const deadline = performance.now() + RETRY_MS;
    do {
      const [, elements] = await Promise.all([send('WATCH', key), readList(send, key)]);
      const commands = plan(elements);
      const replies = await Promise.all(
        [['MULTI'], ...commands, ['EXEC']].map((command) => send(...command)),
      );
      if (replies.at(-1) !== null) return commands.length;
    } while (performance.now() < deadline);
    throw new Failure(
      'busy',
      'The conversation is being written without pause. Nothing was changed; try again.',
    );
  });
}
