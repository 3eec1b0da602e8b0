import type { Memory } from '../../engine/memory.ts';
import type { Session } from '../session.ts';
import type { Answer } from '../tool.ts';
import type { Args } from './arguments.ts';

/** One action of fact_store. */
export type Action = (args: Args, session: Session) => Answer | Promise<Answer>;

/** An action that only reads. `empty` is its answer in a chat that has no store yet. */
export const reading =
  (
    empty: Answer | Action,
    read: (memory: Memory, args: Args, session: Session) => Answer | Promise<Answer>,
  ): Action =>
  (args, session) => {
    const memory = session.existingMemory();
    if (memory) return read(memory, args, session);
    return typeof empty === 'function' ? empty(args, session) : empty;
  };
