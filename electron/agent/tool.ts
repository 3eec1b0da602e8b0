import type { z } from 'zod';
import { Failure } from '../../shared/failure.ts';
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

/**
 * Models often send null or "" for an argument that they mean to leave out. "" is kept where it is a
 * value, as in `tags`, which it clears.
 */
function withoutBlanks({ shape }: z.ZodObject, args: object): Record<string, unknown> {
  const isBlank = (name: string, value: unknown): boolean =>
    value === null || (value === '' && Object.hasOwn(shape, name) && !shape[name].safeParse(value).success);
  return Object.fromEntries(Object.entries(args).filter(([name, value]) => !isBlank(name, value)));
}

function parseArguments<Input extends z.ZodObject>(
  { input, aliases = {} }: Definition<Input>,
  args: unknown,
): z.output<Input> {
  if (typeof args !== 'object' || args === null || Array.isArray(args))
    throw new Failure('invalid', 'The arguments must be a JSON object.');
  const given = withoutBlanks(input, args);
  // An argument wins over its alias.
  for (const [alias, name] of Object.entries(aliases)) if (alias in given) given[name] ??= given[alias];
  for (const [name, schema] of Object.entries(input.shape)) {
    if (given[name] === undefined && !schema.safeParse(undefined).success)
      throw new Failure('invalid', `Missing argument: ${name}.`);
  }
  return parseInput(input, given) as z.output<Input>;
}

/** A tool whose arguments are validated before it runs. Unknown ones are ignored, as the plugin does. */
export function defineTool<Input extends z.ZodObject>(definition: Definition<Input>): Tool {
  return {
    ...definition,
    run: async (args, session) => definition.run(parseArguments(definition, args), session),
  };
}
