import { z } from 'zod';
import { name, text } from '../../../shared/contract/call.ts';
import { Failure } from '../../../shared/failure.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { Engine } from '../../engine/engine.ts';
import type { ConversationMemory } from '../../sources/conversations/types.ts';
import { defineTool, type Tool } from '../tool.ts';

async function openMemory(engine: Engine): Promise<ConversationMemory> {
  const { createConversationMemory, loadConversationSettings } = await import(
    '../../sources/conversations/index.ts'
  );
  const memory = createConversationMemory(loadConversationSettings());
  engine.onClose(() => memory.close());
  return memory;
}

const conversation = defineTool({
  name: 'conversation',
  description:
    'The turns of one conversation. `append` saves a message. `window` gives the recent user/assistant ' +
    'pairs that belong in a prompt, and `history` every message, both as {messages: [{role, text}]}, ' +
    'oldest first. `clear` removes the conversation for good.',
  input: z.object({
    action: z.enum(['append', 'window', 'history', 'clear']),
    agent: name.min(1).describe("The agent's name."),
    connection_id: z
      .union([name.min(1), z.int()], 'must be a text or a whole number')
      .describe('Whom the agent is talking to.'),
    role: z.enum(['user', 'assistant']).optional().describe('For append.'),
    text: text(LIMITS.message).optional().describe('For append.'),
  }),
  aliases: { content: 'text', connectionId: 'connection_id' },
  async run({ action, agent, connection_id, role, text }, session) {
    const chat = { agent, connectionId: String(connection_id) };
    const memory = await session.engine.keep(openMemory);
    if (action === 'window' || action === 'history') return { messages: await memory[action](chat) };
    session.requireWrite();
    if (action === 'clear') {
      await memory.clear(chat);
      return { status: 'cleared' };
    }
    if (!role || !text) throw new Failure('invalid', 'append needs a role, and a text that is not empty.');
    await memory.append(chat, { role, text });
    return { status: 'appended' };
  },
});

export const conversationTools: Tool[] = [conversation];
