import { z } from 'zod';
import { name, text } from '../../../shared/contract/call.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { RecallCandidate } from '../../engine/recall/recall.ts';
import { RepeatWindow } from '../../engine/recall/repeats.ts';
import type { Session } from '../session.ts';
import { type Answer, defineTool, type Tool } from '../tool.ts';
import { recentForRecall } from './notes.ts';

const input = z.object({
  message: text(LIMITS.message).describe("The user's message, as it came."),
  session_id: name.optional().describe('The conversation. A fact is not repeated within its next few turns.'),
  reset: z
    .boolean()
    .optional()
    .describe('The context was compressed or rewound, so facts may be shown again.'),
});

const newWindow = (): RepeatWindow => new RepeatWindow();

const reported = new Set<string>();

/** By id only, and once: the text is what must not travel, and a log of every turn would bury the news. */
function reportWithheld(path: string, candidates: RecallCandidate[]): void {
  for (const { outcome, version } of candidates) {
    const key = `${version.factId} ${path}`;
    if (outcome !== 'quarantined' || reported.has(key)) continue;
    reported.add(key);
    console.warn(`Fact #${version.factId} was kept out of recall by the safety screen.`);
  }
}

async function recallFacts(args: z.infer<typeof input>, session: Session): Promise<Answer> {
  const memory = session.existingMemory();
  if (!memory) return { facts: [], block: '' };
  const { recall, recalledOf } = await import('../../engine/recall/recall.ts');
  const { sessionId } = session.source('recall', args);
  const window = session.engine.keep(newWindow);
  if (sessionId && args.reset) window.clear(sessionId);
  const { candidates, block } = await recall(memory, args.message, {
    identity: session.identity,
    wasShown: (version) => sessionId !== null && window.wasShown(sessionId, version),
  });
  reportWithheld(memory.facts.store.path, candidates);
  const recalled = recalledOf(candidates);
  const shown = recalled.map(({ version }) => version);
  const { repeatTurns, recallIndicator } = memory.settings;
  if (sessionId) window.record(sessionId, shown, repeatTurns);
  await session.countRecalls(
    memory,
    shown.map(({ factId }) => factId),
  );
  return {
    facts: recalled.map(({ version, trust }) => ({
      fact_id: version.factId,
      content: version.content,
      trust_score: trust,
    })),
    block,
    ...(recallIndicator && shown.length > 0 && { indicator: { label: 'Holographic', count: shown.length } }),
  };
}

export const recallTools: Tool[] = [
  defineTool({
    name: 'recall',
    description:
      'The stored facts that bear on a message, at most five, as {facts, block}. `block` is ready to put in a ' +
      'prompt, and is empty for small talk or when nothing stored answers. `recent` lists the newest notes, ' +
      'whatever the message. Call it before answering; to look for something, use fact_store search.',
    input,
    run: async (args, session) => ({
      ...(await recallFacts(args, session)),
      recent: recentForRecall(session),
    }),
  }),
];
