// What a write is given, and what its answer says about the parts that were not taken as given.

import type { Day } from '../../../shared/days.ts';
import type { ForgottenBefore } from '../../../shared/facts.ts';
import { Failure } from '../../../shared/failure.ts';
import { cleanKeywords, droppedKeywords } from '../../../shared/tags.ts';
import { trim } from '../../../shared/unicode.ts';
import { isTooLong } from '../../safety/shape.ts';
import type { StoreReader } from '../../sources/facts/store/index.ts';
import { type Details, holderOf, type Store, unlinkedNames } from '../../sources/facts/store/index.ts';
import { isWritable } from '../../sources/facts/writes.ts';
import type { Session } from '../session.ts';
import type { Answer } from '../tool.ts';
import type { Args } from './arguments.ts';
import { pinRelativeDays } from './relative-days.ts';

export interface Draft extends Details {
  content: string | undefined;
  validFrom: string | undefined;
  datesAdded: Day[];
}

export function draftOf(store: Store, args: Args, session: Session): Draft {
  const { content, category, tags, keywords, entities } = args;
  const source = session.source(session.via, args);
  const draft = {
    content,
    category,
    tags,
    keywords,
    entities,
    source,
    validFrom: args.valid_from,
    datesAdded: [],
  };
  if (!content || isTooLong(content) || args.dates === 'keep' || !session.settings.absoluteDates)
    return draft;
  const { text, days } = pinRelativeDays(trim(content), store.today());
  return isTooLong(text) ? draft : { ...draft, content: text, datesAdded: days };
}

export const FORGOTTEN_HINT =
  'This text was forgotten on request, and a scheduled job may not bring it back.';

/** A scheduled job may not write a forgotten text, as nobody is there to mean it. */
export function isBarred(store: StoreReader, { content }: Draft, session: Session): boolean {
  if (session.context !== 'cron' || !content || isTooLong(content) || holderOf(store, trim(content)))
    return false;
  return store.wasForgotten(content) !== undefined;
}

export function assertNotBarred(store: StoreReader, draft: Draft, session: Session): void {
  if (isBarred(store, draft, session)) {
    throw new Failure('not_allowed', FORGOTTEN_HINT, { status: 'forgotten', stored: false });
  }
}

function keywordNotes(given: string[] = []): Answer {
  if (given.length === 0) return {};
  const keywords = cleanKeywords(given);
  const dropped = droppedKeywords(given);
  return { keywords, ...(dropped.length > 0 && { keywords_dropped: dropped }) };
}

/** By position, since a refused name may be a secret. */
function unlinked(names: string[] = []): Answer[] {
  const malformed = unlinkedNames(names);
  return names.flatMap((name, position) => {
    const reason = isWritable(name) ? malformed.find((one) => one.position === position)?.reason : 'screened';
    return reason ? [{ position, reason }] : [];
  });
}

/** `stored` is false when an existing text was left as it is, and so kept its keywords. */
export function draftNotes(draft: Draft, stored: boolean, forgotten?: ForgottenBefore): Answer {
  const notLinked = unlinked(draft.entities);
  return {
    ...(stored ? keywordNotes(draft.keywords) : draft.keywords?.length && { keywords_not_set: true }),
    ...(notLinked.length > 0 && { entities_not_linked: notLinked }),
    ...(stored && draft.datesAdded.length > 0 && { dates_added: draft.datesAdded }),
    ...(forgotten && {
      forgotten_before: { fact_id: forgotten.factId, forgotten_at: forgotten.forgottenAt },
      hint: 'This text was once forgotten on request. Forget it again unless the user wants it back.',
    }),
  };
}
