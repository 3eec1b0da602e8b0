import type { SaidAgain } from '../../../shared/consolidation.ts';
import { parseTimestamp } from '../../../shared/days.ts';
import { factIdOf, kindOfRef, type Ref } from '../../../shared/entries.ts';
import type { Wording } from '../../../shared/facts.ts';
import { splitTag } from '../../../shared/notes.ts';
import { readDreamSettings } from '../../hermes/dreaming/files.ts';
import { readRecords } from '../../sources/facts/store/index.ts';
import { withSecrets } from '../chats/summary.ts';
import type { Memory } from '../memory.ts';
import { Hearing, type Judged, type Restated } from './hearing.ts';

/** A store keeps whole seconds. */
const ROUNDING_MS = 1_000;
/** A message and the write that it leads to are at most this far apart. */
const TURN_MS = 15 * 60_000;

/** Every wording that an entry has had, the latest last. Those of notes need the history to be loaded. */
export function wordingsOf(memory: Memory, ref: Ref): Wording[] {
  const factId = factIdOf(ref);
  const own =
    factId === undefined
      ? [memory.document(ref)?.wording ?? []].flat()
      : (readRecords(memory.facts.store, factId, factId)[0]?.versions ?? []);
  const rebuilt = memory.history.find(ref)?.versions;
  return rebuilt && (own.length === 0 || rebuilt.at(-1)?.content === own.at(-1)?.content) ? rebuilt : own;
}

export const recordedAt = (wording: Wording): number => parseTimestamp(wording.recordedAt).getTime();

/** The message in answer to which a wording was written. Hermes may store a turn only when it is over. */
function teacherOf(wording: Wording, said: Restated[]): Restated | undefined {
  const { sessionId } = wording.source;
  const written = recordedAt(wording) + ROUNDING_MS;
  const before = said.filter(({ at }) => at < written);
  const inSession = ({ session }: Restated): boolean => session === sessionId;
  return (
    before.filter(inSession).at(-1) ??
    said.find((message) => inSession(message) && message.at < written + TURN_MS) ??
    before.filter(({ at }) => at > written - TURN_MS).at(-1)
  );
}

/** The messages that say an entry again. Where none is known to have taught it, the first one before it did. */
export function repeatsOf(hearing: Hearing, wordings: Wording[], judged?: Judged): Restated[] {
  const latest = wordings.at(-1);
  if (!latest) return [];
  const said = hearing.restating(splitTag(latest.content).text, judged);
  const taught = wordings.flatMap((wording) => teacherOf(wording, said) ?? []);
  if (taught.length === 0 && said[0] && said[0].at < recordedAt(latest)) taught.push(said[0]);
  return said.filter((message) => !taught.includes(message));
}

export const summarise = (hearing: Hearing, repeats: Restated[], limit: number): SaidAgain => ({
  times: repeats.length,
  days: hearing.countDays(repeats),
  turns: [...repeats]
    .reverse()
    .slice(0, limit)
    .map(({ session, id, at, sentence, matches }) => ({
      chat: session,
      turn: id,
      at,
      day: hearing.dayOf({ at }),
      ...withSecrets(sentence),
      matches,
    })),
});

/** Null for a skill, and where there are no chats. */
export async function saidAgain(memory: Memory, ref: Ref, limit: number): Promise<SaidAgain | null> {
  const { profile } = memory;
  if (!profile || kindOfRef(ref) === 'skill') return null;
  const { trust } = readDreamSettings(profile.home);
  const hearing = await Hearing.of(memory, profile, { trust, ofStore: kindOfRef(ref) === 'fact' });
  if (!hearing) return null;
  await memory.loadHistory();
  return summarise(hearing, repeatsOf(hearing, wordingsOf(memory, ref)), limit);
}
