// The arguments of fact_store. Models spell them loosely, so each is tidied before it is checked.
import { z } from 'zod';
import { name, text } from '../../../shared/contract/call.ts';
import { CATEGORIES, ORIGINS } from '../../../shared/facts.ts';
import { Failure } from '../../../shared/failure.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { splitList } from '../../../shared/tags.ts';

// biome-ignore format: grouped by job
const ACTIONS = [
  'add', 'change', 'correct', 'end', 'revert', 'update', 'merge', 'forget', 'remove',
  'search', 'list', 'history', 'probe', 'related', 'reason', 'contradict', 'stats', 'export',
  'entities', 'alias', 'rename', 'delete_entity',
] as const;
export type ActionName = (typeof ACTIONS)[number];

const DEFAULT_LIMIT = 10;
const MAX_LIMIT = 100;
const MAX_LIST_ITEMS = 100;

/** Accepts `7`, `"7"` and `7.0`, but no boolean. */
const numeric = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess(
    (value) =>
      typeof value === 'string' && /^\s*[+-]?(\d+\.?\d*|\.\d+)\s*$/.test(value) ? Number(value) : value,
    schema,
  );

const listOf = <Item extends z.ZodType>(item: Item, split: (text: string) => string[]) =>
  z.preprocess(
    (value) => (Array.isArray(value) ? value : typeof value === 'string' ? split(value) : [value]),
    z.array(item).max(MAX_LIST_ITEMS),
  );

const flag = z.preprocess(
  (value) => (value === 'true' ? true : value === 'false' ? false : value),
  z.boolean(),
);
const wholeNumber = numeric(z.int('It must be a whole number.'));

export const factId = wholeNumber;
export const sessionId = name.optional().describe('The conversation session, recorded with what is written.');

export const factStoreInput = z.object({
  action: z.enum(ACTIONS, `Unknown action. Use one of: ${ACTIONS.join(', ')}.`),
  fact_id: factId.optional(),
  content: z
    .string()
    .optional()
    .describe(
      `One self-contained statement of at most ${LIMITS.factText} characters. For alias and rename: the name.`,
    ),
  query: text(LIMITS.query).optional().describe('search: words in any language.'),
  category: name.optional().describe(`One of ${CATEGORIES.join(', ')}. On a read, it filters.`),
  tags: z
    .preprocess((value) => (Array.isArray(value) ? value.join(', ') : value), text(LIMITS.tags))
    .optional()
    .describe('Comma-separated.'),
  keywords: listOf(text(LIMITS.tags), splitList)
    .optional()
    .describe('Up to 12 other words by which the fact should be found.'),
  entity: name.optional().describe('The name of a person, project or thing.'),
  entities: listOf(text(LIMITS.tags), (one) => [one])
    .optional()
    .describe('On a write: names to link the fact to. reason: names that must all be involved.'),
  origin: z.enum(ORIGINS).optional().describe('Whether the user said it, confirmed it, or you inferred it.'),
  valid_from: name.optional().describe('YYYY-MM-DD: when it became true. Leave it out if you do not know.'),
  valid_to: name.optional().describe('end: YYYY-MM-DD, when it stopped being true.'),
  as_of: name.optional().describe('search, list: YYYY-MM-DD, to see what was true on that day.'),
  believed_on: name.optional().describe('search, list: YYYY-MM-DD, to see what was on record on that day.'),
  dates: z
    .enum(['absolute', 'keep'])
    .optional()
    .describe('Words such as "tomorrow" get their date appended, unless this is keep.'),
  supersedes: factId.optional().describe('add: the same as change of this fact.'),
  from: listOf(factId, splitList).optional().describe('merge: the duplicates to fold into fact_id.'),
  expect: z
    .record(z.string().regex(/^\d+$/), wholeNumber)
    .optional()
    .describe('merge: fact id to the version_id that you read.'),
  trust_delta: numeric(z.number()).optional().describe('update: added to the trust, which is from 0 to 1.'),
  min_trust: numeric(z.number()).optional(),
  status: z.enum(['all', 'established', 'provisional']).optional().describe('entities: which to list.'),
  explain: flag.optional().describe('search: say which words matched.'),
  limit: numeric(z.number()).optional().describe(`1 to ${MAX_LIMIT}; ${DEFAULT_LIMIT} if left out.`),
  offset: numeric(z.number().int().min(0))
    .optional()
    .describe('For the next page, the last answer’s next_offset.'),
  session_id: sessionId,
});
export type Args = z.infer<typeof factStoreInput>;

export function required<Name extends keyof Args>(args: Args, argument: Name): NonNullable<Args[Name]> {
  const value = args[argument];
  if (value === undefined)
    throw new Failure('invalid', `Missing argument: ${args.action} needs ${argument}.`);
  return value;
}

interface Range {
  offset: number;
  limit: number;
}

export const rangeOf = ({ offset = 0, limit = DEFAULT_LIMIT }: Args): Range => ({
  offset,
  limit: Math.min(MAX_LIMIT, Math.max(1, Math.trunc(limit))),
});

export const sliceOf = <T>(items: T[], { offset, limit }: Range): T[] => items.slice(offset, offset + limit);

/** Part of an answer whenever there is more to fetch. */
export const nextPage = (total: number, { offset, limit }: Range): { next_offset?: number } =>
  total > offset + limit ? { next_offset: offset + limit } : {};
