import { AIMessage, HumanMessage, SystemMessage, ToolMessage } from '@langchain/core/messages';
import type { ChatPromptValue } from '@langchain/core/prompt_values';
import { ChatPromptTemplate, MessagesPlaceholder } from '@langchain/core/prompts';
import { RunnableWithMessageHistory } from '@langchain/core/runnables';
import { expect, it } from 'vitest';
import { createConversationMemory } from './index.ts';
import { ConversationChatHistory } from './langchain.ts';
import { pairs } from './testing/samples.ts';

const chat = { agent: 'support', connectionId: 'c-1' };

it('fills the placeholder of a real prompt with the window, and saves each turn', async () => {
  const memory = createConversationMemory({ window: 2 });
  let prompted: string[] = [];
  const model = ({ messages }: ChatPromptValue): AIMessage => {
    prompted = messages.map((message) => `${message.getType()}: ${message.text}`);
    return new AIMessage(messages.at(-1)?.text.replace('question', 'answer') ?? '');
  };
  const prompt = ChatPromptTemplate.fromMessages([
    ['system', 'Be brief.'],
    new MessagesPlaceholder('chat_history'),
    ['human', '{input}'],
  ]);
  const chain = new RunnableWithMessageHistory({
    runnable: prompt.pipe((value) => model(value as ChatPromptValue)),
    getMessageHistory: (connectionId) => new ConversationChatHistory(memory, { ...chat, connectionId }),
    inputMessagesKey: 'input',
    historyMessagesKey: 'chat_history',
  });
  for (const n of [1, 2, 3, 4])
    await chain.invoke({ input: `question ${n}` }, { configurable: { sessionId: 'c-1' } });

  expect(prompted).toEqual([
    'system: Be brief.',
    ...['human: question 2', 'ai: answer 2', 'human: question 3', 'ai: answer 3'],
    'human: question 4',
  ]);
  expect(await memory.history(chat)).toEqual(pairs(1, 4));
});

it('keeps only what the two sides said, and clears it', async () => {
  const memory = createConversationMemory();
  const history = new ConversationChatHistory(memory, chat);
  await history.addMessages([
    new SystemMessage('Be brief.'),
    new HumanMessage({ content: [{ type: 'text', text: 'question 1' }] }),
    new AIMessage({ content: '', tool_calls: [{ id: 't', name: 'look', args: {} }] }),
    new ToolMessage({ content: 'result', tool_call_id: 't' }),
  ]);
  await history.addAIMessage('answer 1');
  expect(await memory.history(chat)).toEqual(pairs(1, 1));
  await history.clear();
  expect(await history.getMessages()).toEqual([]);
});
