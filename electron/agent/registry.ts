import { Failure, toFailureData } from '../../shared/failure.ts';
import type { Session } from './session.ts';
import type { Answer, Tool } from './tool.ts';
import { conversationTools } from './tools/conversation.ts';
import { factTools } from './tools/facts.ts';
import { notesTools } from './tools/notes.ts';
import { observeTools } from './tools/observe.ts';
import { recallTools } from './tools/recall.ts';

export const TOOLS: Tool[] = [
  ...factTools,
  ...recallTools,
  ...observeTools,
  ...notesTools,
  ...conversationTools,
];

export function toErrorAnswer(error: unknown): Answer {
  const { code, message, details } = toFailureData(error);
  return { ...details, error: message, code };
}

/** Never throws: a failure is the answer `{error, code}`. */
export async function callTool(session: Session, name: unknown, args: unknown): Promise<Answer> {
  try {
    const tool = TOOLS.find((candidate) => candidate.name === name);
    if (!tool) {
      throw new Failure(
        'unknown_call',
        `Unknown tool. Use one of: ${TOOLS.map((known) => known.name).join(', ')}.`,
      );
    }
    return await tool.run(args ?? {}, session);
  } catch (error) {
    return toErrorAnswer(error);
  }
}
