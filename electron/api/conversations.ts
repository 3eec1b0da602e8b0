import type { conversationCalls } from '../../shared/contract/conversations.ts';
import type { ConversationList, ScreenedMessage, StoredMessage } from '../../shared/conversations.ts';
import { Failure } from '../../shared/failure.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { Engine } from '../engine/engine.ts';
import { createRedisSession } from '../engine/redis-session.ts';
import type { Work } from '../platform/jobs.ts';
import { yieldEvery } from '../platform/yield-every.ts';
import { screen } from '../safety/screen.ts';
import type { RedisConnection } from '../sources/conversations/connection.ts';
import { ConversationSource, messageRef } from '../sources/conversations/conversation-source.ts';
import { deleteConversation, findConversation, findMessages } from '../sources/conversations/editor.ts';
import { readConversation, scanNames, summarise } from '../sources/conversations/reader.ts';
import { containing, searchConversations } from '../sources/conversations/search.ts';
import type { Handlers } from './handlers.ts';

export function conversationHandlers(engine: Engine): Handlers<typeof conversationCalls> {
  const session = engine.keep(createRedisSession);
  const { confirmations } = engine;
  /** A token holds for one server only. */
  const onServer = (...action: string[]): string[] => [session.required().label, ...action];
  return {
    'conversations.status': () => session.status(),
    'conversations.connect': (input) => session.connect(input).then(() => session.status()),
    'conversations.disconnect': () => session.disconnect().then(() => session.status()),
    'conversations.setWindow': ({ layout, window }) => {
      session.setWindow(layout, window);
      return null;
    },

    'conversations.list': ({ query, job }) =>
      engine.jobs.run(job, (work) => list(session.required(), query?.trim(), work)),

    'conversations.read': async ({ key, window, last, query }) => {
      const { messages, ...conversation } = await readConversation(session.required(), key, window);
      const matches = query?.trim() ? containing(query) : undefined;
      const wanted = matches ? messages.filter(({ content }) => matches(content)) : messages;
      const earlier = Math.max(0, wanted.length - last);
      return { ...conversation, messages: await screened(wanted.slice(earlier)), earlier };
    },

    'conversations.previewRedact': async ({ key, id, wholeTurn }) => {
      const messages = await findMessages(session.required(), key, id, wholeTurn);
      const token = confirmations.offer(onServer('redact', key, ...messages.map((message) => message.id)));
      return { messages: await screened(messages), token };
    },
    'conversations.redact': async ({ key, ids, token }) => {
      confirmations.require(token, onServer('redact', key, ...ids));
      const source = new ConversationSource(session.required());
      const { count } = await source.erase(await source.planErasure(ids.map((id) => messageRef(key, id))));
      if (count === 0)
        throw new Failure('stale', 'The conversation has changed since it was shown. Nothing was redacted.');
      return { redacted: count };
    },

    'conversations.previewDelete': async ({ key }) => {
      const { messages, version } = await findConversation(session.required(), key);
      return {
        count: messages.length,
        latest: await screened(messages.slice(-2)),
        token: confirmations.offer(onServer('delete', key), version),
      };
    },
    'conversations.delete': async ({ key, token }) => {
      const version = confirmations.require<string>(token, onServer('delete', key));
      await deleteConversation(session.required(), key, version);
      return null;
    },
  };
}

/** With a query, those whose name or messages hold it. */
async function list(
  redis: RedisConnection,
  query: string | undefined,
  work: Work,
): Promise<ConversationList> {
  let names = await scanNames(redis, work.signal);
  const counts = new Map<string, number>();
  if (query) {
    const matches = containing(query);
    for (const { key, messages } of await searchConversations(redis, matches, work))
      counts.set(key, messages.length);
    names = names.filter(
      ({ key, agent, connectionId }) => counts.has(key) || matches(`${agent ?? ''} ${connectionId}`),
    );
  }
  const summaries = await summarise(redis, names, work.signal);
  return {
    conversations: summaries
      .slice(0, LIMITS.page)
      .map((one) => ({ ...one, matches: counts.get(one.key) ?? 0 })),
    total: summaries.length,
  };
}

async function screened<Message extends StoredMessage>(
  messages: Message[],
): Promise<(Message & ScreenedMessage)[]> {
  // A message is not a fact, so the rules about a fact's shape do not apply.
  const findingsIn = (text: string) => screen(text).filter(({ kind }) => kind !== 'shape');
  const pause = yieldEvery();
  const result: (Message & ScreenedMessage)[] = [];
  for (const message of messages) {
    const text = findingsIn(message.text);
    const content = message.content === message.text ? text : findingsIn(message.content);
    result.push({ ...message, findings: { text, content } });
    await pause();
  }
  return result;
}
