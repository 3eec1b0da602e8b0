// Review's proposals: ours, and those of the dreaming plugin.

import { existsSync } from 'node:fs';
import { type Seen, seenAt } from '../../../shared/entries.ts';
import { isFailure } from '../../../shared/failure.ts';
import type { Profile } from '../../../shared/hermes.ts';
import { isAboutOneThing, type ReviewItem } from '../../../shared/review.ts';
import {
  type DreamSettings,
  findRejectScript,
  orElse,
  readDreamSettings,
} from '../../hermes/dreaming/files.ts';
import { type Night, readNight } from '../../hermes/dreaming/night.ts';
import { canonicalPath } from '../../hermes/files.ts';
import { readStateDb, stateDbPath, stateDbStamp } from '../../hermes/state-db.ts';
import { stampOf } from '../../platform/stamp.ts';
import { isNote } from '../../sources/notes/note-source.ts';
import type { Memory } from '../memory.ts';
import type { Search } from '../review/finder.ts';
import { findDemotions } from './demotions.ts';
import { Hearing } from './hearing.ts';
import { findPromotions, groundsOf } from './promotions.ts';
import { noteQuoted, proposalItem, type Survey, stillSays } from './survey.ts';

const MERGE_ID = /^D-\d{1,9}$/;

/** The plugin's ids are those of one store, and name other facts in any other. */
export function nightIn(memory: Memory, { home, settings: own }: Profile, settings: DreamSettings): Night {
  const night = readNight(home, settings);
  if (memory.path === canonicalPath(settings.otherStore ?? own.dbPath)) return night;
  return { ...night, promotions: [], conflicts: [], fact_decays: [], pairs: {} };
}

/** Its open questions whether two facts are one, each with the fact to keep first. */
export function openMerges(memory: Memory, { pairs }: Night): { id: string; facts: Seen[]; why: string }[] {
  return Object.entries(pairs).flatMap(([id, { status, keep, copy, why }]) => {
    if (status !== 'open' || !MERGE_ID.test(id)) return [];
    const facts = [keep, copy].flatMap((side) => stillSays(memory, side) ?? []);
    return new Set(facts.map(({ ref }) => ref)).size === 2 ? { id, facts, why } : [];
  });
}

export const covers = (item: Pick<ReviewItem, 'kind' | 'facts' | 'copies'>, entries: Seen[]): boolean =>
  isAboutOneThing(item.kind) &&
  entries.every(({ ref }) => [item.facts, ...(item.copies ?? [])].flat().some((one) => one.ref === ref));

/** What only the plugin asks. Its conflicts are answered like ours. */
function dreamQuestions(survey: Survey, found: ReviewItem[]): ReviewItem[] {
  const { memory, night, mirrors } = survey;
  const isNew = (facts: Seen[]): boolean =>
    !facts.some(({ factId = 0 }) => mirrors.has(factId)) &&
    !survey.dismissed('duplicate', facts) &&
    !found.some((item) => covers(item, facts));
  const merges = openMerges(memory, night)
    .filter(({ facts }) => isNew(facts))
    .map(({ id, facts, why }) =>
      proposalItem(facts, { action: 'merge', by: ['dreaming'], dream: { why, quotes: [] } }, id),
    );
  const conflicts = night.conflicts.flatMap((candidate) => {
    const fact = !night.rejections(candidate.content) && stillSays(memory, candidate);
    return candidate.conflicts.flatMap(({ entry }): ReviewItem[] => {
      const note = memory.document(noteQuoted(survey, entry)?.ref ?? '');
      const facts = fact && note ? [seenAt(note.ref, note.wording.seq), fact] : [];
      return facts.length > 0 && isNew(facts) ? [{ kind: 'conflict', facts, reason: 'value' }] : [];
    });
  });
  const ends = night.fact_decays.flatMap((candidate) => {
    const fact = !night.rejections(candidate.content) && stillSays(memory, candidate);
    if (!fact || !memory.facts.store.layout.history) return [];
    if (survey.inQuestion.has(fact.ref) || mirrors.has(candidate.fact_id)) return [];
    if ((survey.hearing?.lastTouched(candidate.content) ?? 0) > night.generated_at) return [];
    return proposalItem([fact], { action: 'end', by: ['dreaming'], dream: groundsOf(candidate) });
  });
  return [...merges, ...conflicts, ...ends];
}

/** `found` is the rest of the inbox. An entry that is in doubt there is not also moved about. */
export async function findProposals(search: Search, found: ReviewItem[]): Promise<ReviewItem[]> {
  const { memory, work } = search;
  const { profile, state } = memory;
  if (!profile || !state || !mayPropose(profile)) return [];
  const settings = readDreamSettings(profile.home);
  const inDoubt = found.filter(({ kind }) => kind !== 'related' && kind !== 'inferred');
  const survey: Survey = {
    ...search,
    profile,
    state,
    settings,
    night: nightIn(memory, profile, settings),
    hearing: undefined,
    notes: memory.documents.flatMap(({ all }) => all).filter(isNote),
    // Of duplicates, the one to keep is in no doubt.
    inQuestion: new Set(
      inDoubt.flatMap(({ kind, facts, copies = [] }) =>
        [facts.slice(kind === 'duplicate' ? 1 : 0), ...copies].flat().map(({ ref }) => ref),
      ),
    ),
  };
  const look = async (): Promise<ReviewItem[]> => [
    ...(await findPromotions(survey)),
    ...(await findDemotions(survey)),
    ...dreamQuestions(survey, found),
  ];
  try {
    survey.hearing = await Hearing.of(memory, profile, { trust: settings.trust, signal: work?.signal });
    return await look();
  } catch (error) {
    if (!isFailure(error) || work?.signal?.aborted) throw error;
    // Chats that cannot be read cost only our own proposals. `consolidationStatus` says why.
    survey.hearing = undefined;
    return look();
  }
}

export const mayPropose = ({ home }: Profile): boolean =>
  existsSync(stateDbPath(home)) || findRejectScript(home) !== undefined;

/** Why some of the dreaming plugin's proposals may be missing. */
export const dreamProblems = ({ home }: Profile): string[] =>
  readNight(home, readDreamSettings(home)).problems;

export function consolidationStatus({ profile }: Memory): { stamp: string; problems: string[] } {
  if (!profile) return { stamp: '', problems: [] };
  const [chats, problems] = [stateDbPath(profile.home), dreamProblems(profile)];
  if (existsSync(chats)) orElse(() => readStateDb(chats, () => true), false, problems);
  const files = Object.values(readDreamSettings(profile.home).paths);
  return { stamp: [stateDbStamp(chats), ...files.map(stampOf)].join(), problems };
}
