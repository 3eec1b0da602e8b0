import { z } from 'zod';
import type { Finding } from '../findings.ts';
import { LIMITS } from '../limits.ts';
import type { FactDetail } from '../listing.ts';
import { anyway, call, day, id, name, store, text } from './call.ts';
import type { Edited } from './memory.ts';
import { labels } from './memory.ts';

const content = text(LIMITS.factText);
const target = { store, factId: id, revision: name, anyway };

export interface Edit extends Edited {
  factId: number;
}

/** What only a fact has or can have done to it. */
export const factCalls = {
  'facts.detail': call({ store, factId: id }).returns<FactDetail>(),
  /** The current fact that says this text, if any. */
  'facts.holder': call({ store, text: content }).returns<number | null>(),
  'facts.screen': call({ text: text(LIMITS.message) }).returns<Finding[]>(),

  'facts.add': call({ store, content, validFrom: day.optional(), ...labels, anyway }).returns<Edit>(),
  /** Also resumes an ended fact. */
  'facts.change': call({ ...target, content, validFrom: day.optional(), ...labels }).returns<Edit>(),
  'facts.correct': call({
    ...target,
    content: content.optional(),
    validFrom: day.optional(),
  }).returns<Edit>(),
  'facts.label': call({ ...target, ...labels }).returns<Edit>(),
  'facts.feedback': call({ ...target, helpful: z.boolean() }).returns<Edit>(),
  'facts.end': call({ ...target, validTo: day.optional() }).returns<Edit>(),
  'facts.revert': call(target).returns<Edit>(),
};
