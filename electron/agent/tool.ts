import type { z } from 'zod';
import { parseInput } from '../../shared/parse-input.ts';
import type { Session } from './session.ts';

/** One JSON object, with snake_case keys. */
export type Answer = Record<string, unknown>;

export interface Tool {
  name: string;
  /** For the model: when to use it, and what it answers. */
  description: string;
  input: z.ZodObject;
  /** Tells MCP clients that it never changes anything. */
  readOnly?: boolean;
  /** Throws a `Failure` to answer `{error, code}`. */
  run(args: unknown, session: Session): Promise<Answer>;
}

interface Definition<Input extends z.ZodObject> extends Omit<Tool, 'input' | 'run'> {
  input: Input;
  /** Other names that callers use for an argument, each with the name that it stands for. */
  aliases?: Record<string, keyof z.output<Input> & string>;
  run(args: z.output<Input>, session: Session): Answer | Promise<Answer>;
}

/** Models often send null for an argument that they mean to leave out. An argument wins over its alias. */
function normalised(args: unknown, aliases: Record<string, string> = {}): unknown {
  if (typeof args !== 'object' || args === null || Array.isArray(args)) return args;
  const given = Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null));
  for (const [alias, name] of Object.entries(aliases)) if (alias in given) given[name] ??= given[alias];
  return given;
}

/** A tool whose arguments are validated before it runs. Unknown ones are ignored, as the plugin does. */
export function defineTool<Input extends z.ZodObject>(definition: Definition<Input>): Tool {
  return {
    ...definition,
    run: async (args, session) =>
      definition.run(
        parseInput(definition.input, normalised(args, definition.aliases)) as z.output<Input>,
        session,
      ),
  };
}
