import { z } from 'zod';
import type { Person } from '../chats.ts';
import { LIMITS } from '../limits.ts';
import type { Subject, SubjectExport, SubjectReceipt, Suggestions, Watch } from '../subject.ts';
import { call, job, memory, name, path, text } from './call.ts';
import { mended, type Trace } from './trace.ts';

export interface SubjectTrace extends Trace {
  /** The exact copies, but for those in entries that are to stay. */
  ticked: string[];
}

const words = z.array(text(LIMITS.query)).max(LIMITS.traceTexts).default([]);
const chosen = { token: name, ids: z.array(name) };
const exporting = { ...chosen, format: z.enum(['text', 'json']), revealSecrets: z.boolean().optional(), job };

export const subjectCalls = {
  /** Those who have chatted with the agent or taught it. */
  'subject.people': call(memory).returns<Person[]>(),
  /** By a name or topic, an author (`PLATFORM:ID`) or a chat's id. It writes nothing. */
  'subject.find': call({
    ...memory,
    name: name.optional(),
    author: name.optional(),
    chat: name.optional(),
    /** Further names. */
    also: words,
    /** Those of `names` that are not wanted. */
    except: words,
    job,
  }).returns<Subject>(),
  /** What else is close in meaning. It can then be chosen too. After erasing, what still is. */
  'subject.suggest': call({ token: name, job }).returns<Suggestions>(),
  /** Looks everywhere for copies of what is chosen. */
  'subject.trace': call({
    ...chosen,
    /** Also empties the turns that only name them. */
    wholeTurns: z.boolean().optional(),
    texts: words,
    except: z.array(text(LIMITS.query)).default([]),
    job,
  }).returns<SubjectTrace>(),
  /** `token` is from `subject.trace`. Asked again, it gives the same receipt. */
  'subject.erase': call({ token: name, matchIds: z.array(name), mended, job }).returns<SubjectReceipt>(),
  'subject.export': call(exporting).returns<SubjectExport>(),
  'subject.save': call({ ...exporting, path }).returns<SubjectExport>(),
  'subject.watches': call(memory).returns<Watch[]>(),
  'subject.unwatch': call({ ...memory, id: name }).returns<null>(),
};
