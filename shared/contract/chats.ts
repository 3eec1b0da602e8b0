import { z } from 'zod';
import { CHAT_TURNS_PER_PAGE, CHATS_PER_PAGE, type Chat, type ChatList, type Usage } from '../chats.ts';
import { LIMITS } from '../limits.ts';
import { call, job, memory, name, profile, ref, text } from './call.ts';

const count = z.number().int().min(0);

export const chatCalls = {
  /** Differs whenever Hermes has written to the profile's chats. */
  'chats.stamp': call({ profile: profile.optional() }).returns<string>(),
  'chats.list': call({
    profile: profile.optional(),
    words: text(LIMITS.message).default(''),
    platform: name.optional(),
    person: name.optional(),
    limit: count.default(CHATS_PER_PAGE),
    job,
  }).returns<ChatList>(),
  /** From `offset`; or else around the last turn that has `words`; or else the last turns. */
  'chats.show': call({
    profile: profile.optional(),
    id: name,
    offset: count.optional(),
    /** A message to open at. */
    turn: z.number().int().optional(),
    limit: count.default(CHAT_TURNS_PER_PAGE),
    words: text(LIMITS.message).default(''),
  }).returns<Chat>(),
  /** The chats that were given a memory. Null if its profile has none. */
  'chats.usage': call({ ...memory, ref, limit: count.default(CHATS_PER_PAGE) }).returns<Usage | null>(),
};
