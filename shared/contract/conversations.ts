import { z } from 'zod';
import {
  type ConversationList,
  type ConversationPage,
  MAX_SHOWN,
  MAX_WINDOW,
  type RedisStatus,
  type ScreenedMessage,
} from '../conversations.ts';
import { LIMITS } from '../limits.ts';
import { call, job, name, path, text } from './call.ts';

export const windowSize = z.number().int().min(0).max(MAX_WINDOW);

const key = path;
const ids = z.array(name).min(1).max(LIMITS.page);
const query = text(LIMITS.query).optional();

export const conversationCalls = {
  'conversations.status': call({}).returns<RedisStatus>(),
  'conversations.connect': call({
    url: path.optional(),
    username: name.optional(),
    password: text(LIMITS.path).optional(),
    caFile: path.optional(),
  }).returns<RedisStatus>(),
  'conversations.disconnect': call({}).returns<RedisStatus>(),
  'conversations.setWindow': call({
    layout: z.enum(['palimpsest', 'hologram']),
    window: windowSize,
  }).returns<null>(),
  'conversations.list': call({ query, job }).returns<ConversationList>(),
  'conversations.read': call({
    key,
    window: windowSize,
    last: z.number().int().min(1).max(MAX_SHOWN),
    query,
  }).returns<ConversationPage>(),
  'conversations.previewRedact': call({ key, id: name, wholeTurn: z.boolean() }).returns<{
    messages: ScreenedMessage[];
    token: string;
  }>(),
  /** It takes the ids of the preview's messages. */
  'conversations.redact': call({ key, ids, token: name }).returns<{ redacted: number }>(),
  'conversations.previewDelete': call({ key }).returns<{
    count: number;
    latest: ScreenedMessage[];
    token: string;
  }>(),
  'conversations.delete': call({ key, token: name }).returns<null>(),
};
