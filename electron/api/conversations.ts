import type {
  ConversationList,
  conversationCalls,
  ScreenedMessage,
  StoredMessage,
} from '../../shared/contract/conversations.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { RedisConnection } from '../conversations/connection.ts';
import {
  deleteConversation,
  findConversation,
  findMessages,
  redactMessages,
} from '../conversations/editor.ts';
import { readConversation, scanNames, summarise } from '../conversations/reader.ts';
import { containing, searchConversations } from '../conversations/search.ts';
import { breather } from '../isolate/breathe.ts';
import type { Work } from '../isolate/run-task.ts';
import { screen } from '../screen/screen.ts';
import type { App } from './app.ts';
import type { Handlers } from './handlers.ts';
import { redisSession } from './redis-session.ts';

export function conversationHandlers(app: App): Handlers<typeof conversationCalls> {
  const session = redisSession(app);
  return {
    'conversations.status': () => session.status(),
    'conversations.connect': (input) => session.connect(input).then(() => session.status()),
    'conversations.disconnect': () => session.disconnect().then(() => session.status()),

    'conversations.list': ({ query, job }) =>
      app.job(job, (work) => list(session.required(), query?.trim(), work)),

    'conversations.read': async ({ key, window, last, query }) => {
      const { messages, ...conversation } = await readConversation(session.required(), key, window);
      const matches = query?.trim() ? containing(query) : undefined;
      const wanted = matches ? messages.filter(({ content }) => matches(content)) : messages;
      const earlier = Math.max(0, wanted.length - last);
      return { ...conversation, messages: await screened(wanted.slice(earlier)), earlier };
    },

    'conversations.previewRedact': async ({ key, id, wholeTurn }) => {
      const messages = await findMessages(session.required(), key, id, wholeTurn);
      const token = session.token('redact', key, ...messages.map((message) => message.id));
      return { messages: await screened(messages), token };
    },
    'conversations.redact': async ({ key, ids, token }) => {
      session.assertPreviewed(token, 'redact', key, ...ids);
      return { redacted: await redactMessages(session.required(), key, ids) };
    },

    'conversations.previewDelete': async ({ key }) => {
      const { messages, version } = await findConversation(session.required(), key);
      return {
        count: messages.length,
        latest: await screened(messages.slice(-2)),
        token: `${version}.${session.token('delete', key, version)}`,
      };
    },
    'conversations.delete': async ({ key, token }) => {
      const [version = '', proof] = token.split('.');
      session.assertPreviewed(proof, 'delete', key, version);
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
  const breathe = breather();
  const result: (Message & ScreenedMessage)[] = [];
  for (const message of messages) {
    const text = findingsIn(message.text);
    const content = message.content === message.text ? text : findingsIn(message.content);
    result.push({ ...message, findings: { text, content } });
    await breathe();
  }
  return result;
}
