// What the dreaming plugin proposed on its last night, and what it has been told to drop.

import { createHash } from 'node:crypto';
import { z } from 'zod';
import { type DreamSettings, findRejectScript, orElse, readDreamFile } from './files.ts';

const listOf = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item)
    .nullish()
    .transform((list) => list ?? []);

/** NaN for a fact of one chat's store, which it writes as `store#id`. */
const factId = z.union([z.number(), z.string()]).transform(Number);
const side = z.object({ fact_id: factId, content: z.string() });

const candidate = side.extend({
  why: z.string().catch(''),
  evidence: listOf(z.object({ day: z.string().catch(''), text: z.string() })),
  conflicts: listOf(z.object({ entry: z.string() })),
});
export type Candidate = z.output<typeof candidate>;

const reportFile = z.object({
  generated_at: z.string().catch('').transform(Date.parse),
  promotions: listOf(candidate),
  conflicts: listOf(candidate),
  fact_decays: listOf(candidate),
  md_decays: listOf(z.object({ entry: z.string(), reason: z.string().catch('') })),
});

/** A closed proposal may have lost its texts. */
const pair = z.object({
  status: z.string(),
  keep: side.optional().catch(undefined),
  copy: side.optional().catch(undefined),
  why: z.string().catch(''),
});
const proposalsFile = z.object({ proposals: z.record(z.string(), pair).default({}) });
const rejectedFile = z.record(
  z.string(),
  z.object({ content: z.string().nullable().catch(null) }).catch({ content: null }),
);

export type Pairs = Record<string, z.output<typeof pair>>;

export const readPairs = ({ paths }: DreamSettings): Pairs =>
  readDreamFile(paths.proposals, proposalsFile)?.proposals ?? {};

const squeezed = (text: string): string => text.toLowerCase().replace(/\s+/g, ' ').trim();

/** The plugin takes texts for one that differ only so. */
export const dreamWording = (text: string): string => squeezed(text.normalize('NFC')).replaceAll('ё', 'е');

/** Gives the key of the record that rejects a text. */
export type Rejections = (text: string) => string | undefined;

export function readRejections({ paths }: DreamSettings): Rejections {
  const records = readDreamFile(paths.rejected, rejectedFile) ?? {};
  const keys = new Map(
    Object.entries(records).map(([key, { content }]) => [dreamWording(content ?? ''), key]),
  );
  // A secret's record has no text, only a fingerprint, which releases make in two ways.
  const fingerprints = (text: string): string[] =>
    [dreamWording(text), squeezed(text)].map((one) =>
      createHash('md5').update(one).digest('hex').slice(0, 16),
    );
  return (text) =>
    keys.get(dreamWording(text)) ?? fingerprints(text).find((key) => Object.hasOwn(records, key));
}

export interface Night extends z.output<typeof reportFile> {
  pairs: Pairs;
  rejections: Rejections;
  problems: string[];
}

/** Empty where the plugin is not installed. A damaged file costs only what is in it. */
export function readNight(home: string, settings: DreamSettings): Night {
  const problems = [...settings.problems];
  const empty = {
    ...reportFile.parse({ generated_at: '' }),
    pairs: {},
    rejections: () => undefined,
    problems,
  };
  if (!findRejectScript(home)) return empty;
  return {
    ...orElse(() => readDreamFile(settings.paths.report, reportFile), empty, problems),
    pairs: orElse(() => readPairs(settings), {}, problems),
    rejections: orElse(() => readRejections(settings), empty.rejections, problems),
    problems,
  };
}
