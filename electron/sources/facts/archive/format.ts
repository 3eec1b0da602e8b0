import { z } from 'zod';
import { isDay } from '../../../../shared/days.ts';

export const ARCHIVE_FORMAT = 'palimpsest-archive';
export const ARCHIVE_VERSION = 1;

/** It leaves room for the ids that follow. */
const counter = z
  .number()
  .int()
  .min(0)
  .max(2 ** 48);
const id = counter.min(1);
const text = z.string().refine((value) => !/\p{Cs}/u.test(value), 'must be valid Unicode');
const day = z.string().refine(isDay, 'must be a real day, as YYYY-MM-DD');
const anyText = text.nullish();
const anyNumber = z.number().nullish();

/**
 * The store's own tables and columns, each with the columns that order its rows. What can be worked
 * out again is left out: vectors, banks, embeddings, relations and search indexes.
 */
export const TABLES = {
  facts: {
    key: ['fact_id'],
    row: z.object({
      fact_id: id,
      content: text,
      category: anyText,
      tags: anyText,
      trust_score: anyNumber,
      retrieval_count: anyNumber,
      helpful_count: anyNumber,
      created_at: anyText,
      updated_at: anyText,
    }),
  },
  fact_versions: {
    key: ['fact_id', 'seq'],
    row: z.object({
      version_id: id,
      fact_id: id,
      seq: id,
      content: text,
      category: anyText,
      tags: anyText,
      status: z.enum(['current', 'changed', 'ended', 'corrected', 'merged']),
      valid_from: day.nullish(),
      valid_to: day.nullish(),
      valid_to_exact: counter,
      recorded_at: text,
      recorded_on: day,
      closed_at: anyText,
      supersedes: id.nullish(),
      superseded_by: id.nullish(),
      trust_score: anyNumber,
      src_via: anyText,
      src_platform: anyText,
      src_chat_type: anyText,
      src_chat_id: anyText,
      src_thread_id: anyText,
      src_session_id: anyText,
      src_user_id: anyText,
      src_user_name: anyText,
      src_origin: anyText,
    }),
  },
  fact_merges: {
    key: ['from_fact_id'],
    row: z.object({ from_fact_id: id, into_fact_id: id, into_version_id: id, merged_at: text }),
  },
  fact_confirmations: {
    key: ['fact_id', 'rowid'],
    row: z.object({ fact_id: id, confirmed_at: text, session_id: anyText, user_id: anyText, via: anyText }),
  },
  forgotten: {
    key: ['fact_id'],
    row: z.object({ fact_id: id, forgotten_at: text, digests: text }),
  },
  entities: {
    key: ['entity_id'],
    row: z.object({
      entity_id: id,
      name: text,
      entity_type: anyText,
      aliases: anyText,
      created_at: anyText,
      name_key: anyText,
    }),
  },
  entity_aliases: {
    key: ['alias_key'],
    row: z.object({ alias_key: text, entity_id: id, alias: text, source: anyText }),
  },
  fact_entities: {
    key: ['fact_id', 'entity_id'],
    row: z.object({ fact_id: id, entity_id: id }),
  },
  entity_tombstones: {
    key: ['digest'],
    row: z.object({ digest: text, created_at: anyText }),
  },
  version_names: {
    key: ['version_id', 'name_key'],
    row: z.object({
      version_id: id,
      name: text,
      name_key: text,
      closed_by: id,
      d_key: anyText,
      d_fold: anyText,
      d_old: anyText,
    }),
  },
} as const;

export type Table = keyof typeof TABLES;
export const TABLE_NAMES = Object.keys(TABLES) as Table[];
export type Row<Name extends Table> = z.infer<(typeof TABLES)[Name]['row']>;

/** The tables whose ids are never given out twice. */
export const NUMBERED = ['facts', 'fact_versions', 'entities'] as const;

export const header = z.object({
  meta: z.object({
    history_schema: z.enum(['1', '2']).optional(),
    tombstone_key: z
      .string()
      .regex(/^([0-9a-f]{2})+$/i, 'must be hexadecimal')
      .optional(),
    entity_rules: z.string().regex(/^\d+$/, 'must be digits').optional(),
  }),
  last_ids: z.record(z.enum(NUMBERED), counter),
});

export type Archive = z.infer<typeof header> & { [Name in Table]: Row<Name>[] };
