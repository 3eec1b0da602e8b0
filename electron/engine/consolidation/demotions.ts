// The notes that nothing has mentioned for long.

import { seenAt } from '../../../shared/entries.ts';
import { isWithheld } from '../../../shared/findings.ts';
import { type NoteFile, splitTag } from '../../../shared/notes.ts';
import type { ReviewItem } from '../../../shared/review.ts';
import { whyStoreIsUnread } from '../../hermes/agent-store.ts';
import { screen } from '../../safety/screen.ts';
import { holderOf, pastVersionOf } from '../../sources/facts/store/index.ts';
import { runsTogether } from '../../sources/notes/format.ts';
import { currentRow } from '../rows.ts';
import type { Hearing } from './hearing.ts';
import { recordedAt, wordingsOf } from './said-again.ts';
import { noteQuoted, proposalItem, roomChange, type Survey, WINDOW_MS } from './survey.ts';

/** With fewer messages than this in the window, silence tells nothing. */
const LEAST_MESSAGES = 10;
/** Who someone is matters without being said, so USER.md is left alone until it is this full. */
const NEARLY_FULL = 0.85;

function canTell(hearing: Hearing, since: number): boolean {
  const messages = hearing.messages();
  return (
    (messages[0]?.at ?? Infinity) <= since && messages.filter(({ at }) => at > since).length >= LEAST_MESSAGES
  );
}

/** Whether the agent would recall `text` if it were a fact. */
function wouldBeRecalled({ memory }: Survey, text: string): boolean {
  const findings = screen(text);
  if (isWithheld(findings) || findings.some(({ refused }) => refused)) return false;
  const { defaultTrust, minTrust } = memory.settings;
  if (!memory.hasFacts) return defaultTrust >= minTrust;
  const { store } = memory.facts;
  return store.read(() => {
    const holder = holderOf(store, text);
    const row = holder && currentRow(memory, `fact:${holder.factId}`);
    if (store.readOnly) return false;
    if (row?.kind === 'fact') return row.trust >= minTrust;
    return defaultTrust >= minTrust && !store.wasForgotten(text) && !pastVersionOf(store, text);
  });
}

export async function findDemotions(survey: Survey): Promise<ReviewItem[]> {
  const { memory, profile, hearing, night, settings } = survey;
  const since = memory.now.getTime() - WINDOW_MS;
  const isTelling = hearing !== undefined && canTell(hearing, since);
  const dreamt = new Map(night.md_decays.map(({ entry, reason }) => [noteQuoted(survey, entry), reason]));
  if (!isTelling && dreamt.size === 0) return [];
  if (memory.path !== profile.settings.dbPath || whyStoreIsUnread(profile, survey.state)) return [];
  await memory.loadHistory();
  return survey.notes.flatMap((note) => {
    const { ref, entry, content } = note;
    // Session notes leave by themselves.
    const isCore = (splitTag(entry).tier ?? 'core') === 'core' && !runsTogether(entry);
    const isPinned = settings.pins.some((pin) => entry.toLowerCase().includes(pin.toLowerCase()));
    if (!isCore || isPinned || survey.inQuestion.has(ref)) return [];
    const room = roomChange(survey, note.place as NoteFile, (entries) =>
      entries.filter((one) => one !== entry),
    );
    const wording = wordingsOf(memory, ref).at(-1);
    const written = Math.min(note.writtenAt, wording ? recordedAt(wording) : Infinity);
    const touched = hearing?.lastTouched(content) ?? 0;
    const quietSince = Math.max(written, touched, hearing?.messages()[0]?.at ?? 0);
    const isOurs =
      isTelling &&
      quietSince <= since &&
      (room.file === 'MEMORY.md' || room.used >= NEARLY_FULL * room.limit);
    const why = touched > (night.generated_at || since) ? undefined : dreamt.get(note);
    if ((!isOurs && why === undefined) || !wouldBeRecalled(survey, content)) return [];
    return proposalItem([seenAt(ref, memory.document(ref)?.wording.seq ?? 1)], {
      action: 'demote',
      by: [...(isOurs ? ['palimpsest' as const] : []), ...(why === undefined ? [] : ['dreaming' as const])],
      room,
      quietSince: isOurs ? hearing?.dayOf({ at: quietSince }) : undefined,
      dream: why === undefined ? undefined : { why, quotes: [] },
    });
  });
}
