import { z } from 'zod';
import { name, text } from '../../../shared/contract/call.ts';
import { windowSize } from '../../../shared/contract/conversations.ts';
import { DEFAULT_WINDOW } from '../../../shared/conversations.ts';
import { Failure } from '../../../shared/failure.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { parseInput } from '../../../shared/parse-input.ts';
import { type Backend, inProcessBackend, redisBackend } from './backends.ts';
import { decodeElement, encodeElement } from './elements.ts';
import { keyOf } from './keys.ts';
import type { ConversationId, ConversationMemory, ConversationSettings, Message } from './types.ts';
import { windowStart } from './window.ts';

const settingsInput = z.object({
  backend: z.enum(['memory', 'redis']).default('memory'),
  window: windowSize.default(DEFAULT_WINDOW),
  redisUrl: z.string().optional(),
  ca: z.string().optional(),
});
const idInput = z.object({ agent: name.min(1), connectionId: name.min(1) });
const messagesInput = z
  .array(z.object({ role: z.enum(['user', 'assistant']), text: text(LIMITS.message) }))
  .max(LIMITS.batch);

/** Redis is first contacted by the first call. If it cannot be reached, that call fails. */
export function createConversationMemory(settings: Partial<ConversationSettings> = {}): ConversationMemory {
  const checked = parseInput(settingsInput, settings);
  const backend = openBackend(checked);
  const key = (conversation: ConversationId): string => keyOf(parseInput(idInput, conversation));
  return {
    async append(conversation, ...messages) {
      const at = new Date().toISOString();
      const elements = parseInput(messagesInput, messages).map((message) => encodeElement(message, at));
      if (elements.length > 0) await backend.push(key(conversation), elements);
    },
    window: async (conversation) => readWindow(backend, key(conversation), checked.window),
    history: async (conversation) => toMessages(await backend.all(key(conversation))),
    async clear(conversation) {
      await backend.remove(key(conversation));
    },
    close: () => backend.close(),
  };
}

function openBackend({ backend, redisUrl, ca }: ConversationSettings): Backend {
  if (backend === 'memory') return inProcessBackend();
  if (redisUrl) return redisBackend({ url: redisUrl, ca });
  throw new Failure('bad_config', 'The redis backend needs an address. Set REDIS_URL or memory.redisUrl.');
}

/** Reads only the end of the list, so a turn costs the same however long the history is. */
async function readWindow(backend: Backend, key: string, pairs: number): Promise<Message[]> {
  for (let count = 2 * pairs + 1; ; count *= 2) {
    const elements = await backend.last(key, count);
    const messages = toMessages(elements);
    const start = windowStart(messages, pairs);
    if (start !== undefined || elements.length < count) return messages.slice(start);
  }
}

function toMessages(elements: string[]): Message[] {
  return elements.map((raw) => {
    const { role, text, kind } = decodeElement(raw, 'palimpsest');
    if (kind !== 'unreadable') return { role, text };
    throw new Failure(
      'damaged',
      'This conversation holds an entry that is not a message. Redact it in the Conversations view.',
    );
  });
}
