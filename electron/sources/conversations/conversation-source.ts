import type { StoredMessage } from '../../../shared/conversations.ts';
import type { Ref } from '../../../shared/entries.ts';
import { isFailure } from '../../../shared/failure.ts';
import type { Match } from '../../../shared/trace.ts';
import type { Work } from '../../platform/jobs.ts';
import type { Cut, Erased, Source } from '../source.ts';
import { cutsOf } from '../source.ts';
import type { RedisConnection } from './connection.ts';
import { findMessages, redactMessages } from './editor.ts';
import { searchConversations } from './search.ts';

export const messageRef = (key: string, id: string): Ref => `message:${id} ${key}`;

const cutOf = (key: string, { id, role, content }: StoredMessage): Match<string> => ({
  type: 'message',
  key,
  messageId: id,
  role,
  content,
});

/** The messages in one Redis. They are searched and redacted, but are too many and short-lived to be listed with the rest. */
export class ConversationSource implements Source {
  readonly redis: RedisConnection;

  constructor(redis: RedisConnection) {
    this.redis = redis;
  }

  /** `holds` is given each message as it is stored. */
  async find(holds: (stored: string) => boolean, work: Work): Promise<Match<string>[]> {
    const found = await searchConversations(this.redis, (_content, raw) => holds(raw), work);
    return found.flatMap(({ key, messages }) => messages.map((message) => cutOf(key, message)));
  }

  async planErasure(refs: Ref[]): Promise<Cut[]> {
    const cuts: Cut[] = [];
    for (const ref of refs) {
      const [, id = '', key = ''] = /^message:(\S+) (.*)$/s.exec(ref) ?? [];
      cuts.push(...(await findMessages(this.redis, key, id, false)).map((message) => cutOf(key, message)));
    }
    return cuts;
  }

  async erase(cuts: Cut[]): Promise<Erased> {
    const messages = cutsOf(cuts, 'message');
    let count = 0;
    for (const key of new Set(messages.map((message) => message.key))) {
      const ids = messages.filter((message) => message.key === key).map(({ messageId }) => messageId);
      try {
        count += await redactMessages(this.redis, key, ids);
      } catch (error) {
        if (!isFailure(error, 'stale', 'not_found')) throw error;
      }
    }
    return { count };
  }
}
