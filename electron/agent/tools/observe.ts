import { z } from 'zod';
import { text } from '../../../shared/contract/call.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { sessionId } from '../facts/arguments.ts';
import { defineTool, type Tool } from '../tool.ts';

const NOTHING = { stored: [], count: 0, skipped: [] };

const observe = defineTool({
  name: 'observe',
  description:
    'Give it what the user has just written. With auto_extract on, the preferences and decisions that it ' +
    'states are stored as facts. Answers {extraction: "on" | "off", stored: [{fact_id, content, category}]}.',
  input: z.object({
    text: text(LIMITS.message).describe("The user's message, as it came."),
    session_id: sessionId,
  }),
  async run(args, session) {
    session.requireWrite();
    if (!session.isPrimary || !session.settings.autoExtract) {
      const reason = session.isPrimary ? 'auto_extract is off.' : 'Nothing is extracted in a scheduled job.';
      return { extraction: 'off', reason, ...NOTHING };
    }
    const { statementsOf } = await import('../../engine/extraction/statements.ts');
    const statements = statementsOf(args.text);
    if (statements.length === 0) return { extraction: 'on', ...NOTHING };
    const { extract } = await import('../../engine/extraction/extract.ts');
    const source = session.source('auto_extract', { ...args, origin: 'said' });
    const { stored, skipped } = await extract(session.memory({ create: true }), statements, source);
    return {
      extraction: 'on',
      stored: stored.map(({ factId, content, category }) => ({ fact_id: factId, content, category })),
      count: stored.length,
      skipped,
    };
  },
});

export const observeTools: Tool[] = [observe];
