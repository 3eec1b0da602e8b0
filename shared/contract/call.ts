import { z } from 'zod';
import { isDay } from '../days.ts';
import type { Ref } from '../entries.ts';
import { factRef, isRef } from '../entries.ts';
import { LIMITS } from '../limits.ts';

export interface Call<Input extends z.ZodType = z.ZodType, Result = unknown> {
  input: Input;
  /** Carries the type only. */
  result?: Result;
}

export type Calls = Record<string, Call>;
export type ResultOf<C extends Call> = C extends Call<z.ZodType, infer Result> ? Result : never;

/** Names a call's input and result: `call({ store }).returns<StoreInfo>()`. */
export function call<Shape extends z.ZodRawShape>(shape: Shape) {
  return { returns: <Result>(): Call<z.ZodObject<Shape>, Result> => ({ input: z.object(shape) }) };
}

/** Text of at most `limit` code points. Zod's own `max` counts UTF-16 units. */
export const text = (limit: number): z.ZodString =>
  z
    .string()
    .refine((value) => value.length <= limit || (value.length <= 2 * limit && [...value].length <= limit), {
      message: `is over the limit of ${limit.toLocaleString('en')} characters`,
      params: { tooLong: true },
    });

export const name = text(LIMITS.name);
export const path = text(LIMITS.path).min(1);
/** Every call names its store by path, so two windows never write to each other's selection. */
export const store = path;
export const profile = name;
/** With a profile, its notes and skills count too, and the store need not exist. Without one, only facts do. */
export const memory = { store, profile: profile.optional() };
export const ref = z.string().refine(isRef, 'must name an entry, as fact:12 does');
export const id = z.number().int().positive();
export const day = z.string().refine(isDay, 'must be a real day, as YYYY-MM-DD');
/** Chosen by the caller of long work, to follow its progress and to cancel it. */
export const job = name.optional();
/** Overrules a refusal whose details say `guess`. */
export const anyway = z.boolean().optional();

/** An entry at the version that was looked at. A fact may be given by its number. */
export const seen = z.union([
  z.object({ ref, seq: id }),
  z.object({ factId: id, seq: id }).transform(({ factId, seq }) => ({ ref: factRef(factId), seq })),
]);

/** Some entries. Facts may be given by their numbers. */
export const entries = {
  refs: z.array(ref).max(LIMITS.batch).default([]),
  factIds: z.array(id).max(LIMITS.batch).default([]),
};

export const refsIn = ({ refs, factIds }: { refs: Ref[]; factIds: number[] }): Ref[] => [
  ...new Set([...factIds.map(factRef), ...refs]),
];
