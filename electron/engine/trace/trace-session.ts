import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, sep } from 'node:path';
import type { TraceReceipt } from '../../../shared/contract/trace.ts';
import { Failure, toFailureData } from '../../../shared/failure.ts';
import type { Profile } from '../../../shared/hermes.ts';
import type { Erasure, Match, Mended, ShownText, TracedPlace } from '../../../shared/trace.ts';
import { deleteChats } from '../../hermes/delete-chats.ts';
import { guardStatus } from '../../hermes/guard/status.ts';
import { unseenProviderOf } from '../../hermes/profile.ts';
import { stateDbPath } from '../../hermes/state-db.ts';
import { listStores } from '../../hermes/store-paths.ts';
import { digest } from '../../platform/confirmations.ts';
import type { Work } from '../../platform/jobs.ts';
import { runTask } from '../../platform/run-task.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import type { Leaving } from '../../sources/source.ts';
import { lazy } from '../../text/memo.ts';
import { SKILL_CACHE } from './kinds.ts';
import { TRACE_LIMITS, type TraceLimits } from './limits.ts';
import type { SearchRoots } from './list-files.ts';
import { Matcher, soughtForm } from './matcher.ts';
import { mend } from './mend.ts';
import { stillOpen } from './open-chats.ts';
import { eraseIn, type Reach } from './places-to-erase.ts';
import { idOf, type KnownSecret, toPlace, toTracedPlace, withoutText } from './present.ts';
import { Finder } from './redact/finder.ts';
import type { ScanResult, SweepInput } from './sweep.ts';
import { type KnownRedis, sweepRedis } from './sweep-redis.ts';
import { sweepTables } from './sweep-tables.ts';

/** All that a trace covers. */
export interface TraceScope {
  profiles: Profile[];
  /** Besides the profiles' own. */
  stores: string[];
  redis?: KnownRedis;
  /** The backups in the user's own folder are left out. */
  keepsToHomes?: boolean;
  limits?: Partial<TraceLimits>;
}

interface Ticked {
  scanned: ScanResult;
  name: string;
  ticked: Match<string>[];
}

/** Undefined if the place holds the text only in what is leaving. */
function without(leaving: Leaving | undefined, scanned: ScanResult): ScanResult | undefined {
  if (!leaving || !scanned.found) return scanned;
  if (leaving.folders.some((folder) => scanned.via.startsWith(folder + sep))) return undefined;
  const entries = leaving.notes.filter(({ path }) => path === scanned.via).map(({ entry }) => entry);
  const rowIds = (leaving.rows ?? []).filter(({ path }) => path === scanned.path).map(({ rowId }) => rowId);
  if (entries.length + rowIds.length === 0 && scanned.path !== leaving.facts?.store) return scanned;
  const matches = scanned.matches?.filter((match) =>
    match.type === 'row'
      ? !rowIds.includes(match.rowId)
      : match.type !== 'entry' || !entries.includes(match.entry),
  );
  return matches?.length ? { ...scanned, matches } : undefined;
}

/** Some texts that are being traced, and the matches that the user was last shown. It lives in RAM only. */
export class TraceSession {
  readonly #texts: string[];
  readonly #finder: Finder;
  readonly #secrets: KnownSecret[];
  /** What the first search found, of which a running Hermes may have a copy in RAM. */
  #inRam: { chats: ScanResult[]; skillCache: boolean } | undefined;
  #homes: string[] = [];
  #shown: { scanned: ScanResult; name: string }[] = [];
  /** By path: the profiles' own state.db files that held the texts at the last search, and their chats that did. */
  #chatsShown = new Map<string, { profile: Profile; ids: Set<string> }>();
  /** By the ids that were ticked. Asking for the same again gives the same answer. */
  readonly #erasures = new Map<string, Promise<Erasure>>();

  /** The secrets among `words` are masked wherever they are shown, also where the screen would not know them. */
  constructor(texts: string[], words: ShownText[] = []) {
    this.#secrets = words.flatMap(({ text, findings: [finding] }) =>
      finding ? [{ finding, matcher: new Matcher([text]) }] : [],
    );
    this.#texts = [...new Set(texts)].filter((text) => soughtForm(text) !== '');
    if (this.#texts.length === 0) throw new Failure('invalid', 'Give a text or a word to trace.');
    this.#finder = new Finder(this.#texts);
  }

  /** It writes nothing. */
  async find(scope: TraceScope, work: Work = {}, leaving?: Leaving): Promise<TracedPlace[]> {
    const pause = yieldEvery(work.signal);
    const places: TracedPlace[] = [];
    this.#shown = [];
    this.#homes = scope.profiles.map(({ home }) => home);
    for (const whole of await this.#sweep(scope, work, leaving?.facts)) {
      const scanned = without(leaving, whole);
      if (!scanned) continue;
      const place = await toTracedPlace(scanned, scope.profiles, this.#finder, this.#secrets, pause);
      if (place.matches.length > 0) this.#shown.push({ scanned, name: place.name });
      places.push(place);
    }
    return places;
  }

  /** Once begun it runs to the end, and a place that fails does not stop the others. */
  async erase(matchIds: string[], reach: Reach, work: Work = {}, mended: Mended = {}): Promise<Erasure> {
    const key = digest([[...new Set(matchIds)].sort(), mended]);
    const erasing = this.#erasures.get(key) ?? this.#erase(this.plan(matchIds, mended), reach, work);
    this.#erasures.set(key, erasing);
    const erasure = await erasing;
    if (erasure.failures.length > 0) this.#erasures.delete(key);
    return erasure;
  }

  /** The ticked matches of each place. It refuses an id that was not shown. */
  plan(matchIds: string[], mended: Mended = {}): Ticked[] {
    const ids = new Set(matchIds);
    const plan = this.#shown
      .map(({ scanned, name }) => ({
        scanned,
        name,
        ticked: (scanned.matches ?? []).flatMap((match) => {
          const id = idOf(scanned.path, match);
          return ids.has(id) ? [mend({ path: scanned.path, id, match }, mended, this.#finder)] : [];
        }),
      }))
      .filter(({ ticked }) => ticked.length > 0);
    if (plan.reduce((sum, { ticked }) => sum + ticked.length, 0) < ids.size) {
      throw new Failure(
        'unconfirmed',
        'Only matches that this trace has shown can be erased. Nothing was erased.',
      );
    }
    return plan;
  }

  async #erase(plan: Ticked[], reach: Reach, { progress }: Work): Promise<Erasure> {
    const erasure: Erasure = { erased: 0, failures: [] };
    if (plan.length > 0) reach.tellGuard?.(this.#homes, this.#texts);
    const cutFinder = lazy(() => new Finder(this.#texts, true));
    const finder = (cutShort: boolean): Finder => (cutShort ? cutFinder() : this.#finder);
    // Chats come last, as Hermes builds a dropped prompt again from the notes and skills.
    const inOrder = [...plan].sort(
      (a, b) => Number(a.scanned.isChats ?? false) - Number(b.scanned.isChats ?? false),
    );
    for (const [done, { scanned, name, ticked }] of inOrder.entries()) {
      progress?.({ label: 'Erasing the copies', done, total: plan.length });
      try {
        const { count: erased, pending } = await eraseIn(scanned, ticked, {
          texts: this.#texts,
          homes: this.#homes,
          finder,
          reach,
          progress,
        });
        if (pending) erasure.failures.push({ name, reason: pending });
        erasure.erased += erased;
        if (erased < ticked.length)
          throw new Failure('stale', 'A match has changed since it was shown, so it was left.');
      } catch (error) {
        erasure.failures.push({ name, reason: toFailureData(error).message });
      }
    }
    return erasure;
  }

  /** Has Hermes delete whole chats and compact the file: for one that we may not write, or if the user prefers. */
  async deleteChats(path: string, ids: string[], reach: Reach, work: Work = {}): Promise<Erasure> {
    const shown = this.#chatsShown.get(path);
    if (!shown || !ids.every((id) => shown.ids.has(id)))
      throw new Failure(
        'unconfirmed',
        'Only chats that this trace has shown can be deleted. Nothing was deleted.',
      );
    const { count, problems } = await deleteChats(shown.profile, [...new Set(ids)], work);
    if (count > 0) reach.tellGuard?.(this.#homes, this.#texts);
    const name = `The chats of profile ${shown.profile.name}`;
    return { erased: count, failures: problems.length > 0 ? [{ name, reason: problems.join(' ') }] : [] };
  }

  async receipt(scope: TraceScope, work: Work = {}): Promise<TraceReceipt> {
    const scanned = await this.#sweep(scope, work);
    const places = scanned.map((one) =>
      withoutText(toPlace(one, scope.profiles, this.#finder), this.#finder.matcher),
    );
    const openChats = this.#inRam?.chats.flatMap(stillOpen) ?? [];
    const guarded = scope.profiles.length > 0 && scope.profiles.every((one) => guardStatus(one).working);
    return {
      places,
      openChats,
      guarded,
      inSkillCache: this.#inRam?.skillCache ?? false,
      checkedAt: Date.now(),
    };
  }

  async #sweep(scope: TraceScope, work: Work, leaving?: SweepInput['leaving']): Promise<ScanResult[]> {
    const limits = { ...TRACE_LIMITS, ...scope.limits };
    const input: SweepInput = { texts: this.#texts, roots: rootsOf(scope), limits, leaving };
    const files = await runTask<ScanResult[]>('sweep', input, work);
    const sought = { matcher: this.#finder.matcher, listed: limits.listed };
    const places = [
      ...(await sweepTables(files, scope.profiles, sought, work)),
      ...scope.profiles.flatMap(unknownStore),
      ...scope.profiles.flatMap(unknownProvider),
    ];
    this.#chatsShown.clear();
    for (const { path, via, found, conversations = [] } of places) {
      const profile = found && scope.profiles.find(({ home }) => stateDbPath(home) === via);
      if (profile) this.#chatsShown.set(path, { profile, ids: new Set(conversations.map(({ id }) => id)) });
    }
    this.#inRam ??= {
      chats: places.filter(({ kind }) => kind === 'transcripts'),
      skillCache: places.some(({ via, found }) => found && basename(via) === SKILL_CACHE),
    };
    if (scope.redis) places.push(await sweepRedis(scope.redis, this.#finder.matcher, limits.listed, work));
    return places;
  }
}

export const liveStores = (profiles: Profile[]): string[] =>
  profiles.flatMap(listStores).flatMap(({ path, exists }) => (exists ? [path] : []));

function rootsOf({ profiles, stores, keepsToHomes }: TraceScope): SearchRoots {
  const homes = profiles.map(({ home }) => home).sort((a, b) => a.length - b.length);
  return {
    // A store that was named by its path needs no Hermes. Otherwise a missing home is reported.
    homes: stores.length > 0 ? homes.filter(existsSync) : homes,
    stores: [...stores, ...liveStores(profiles)],
    userFolder: profiles.length > 0 && !keepsToHomes ? homedir() : undefined,
  };
}

function unknownStore({ home, problem }: Profile): ScanResult[] {
  if (!problem) return [];
  const why = 'Its config.yaml has a fault, so a store that it keeps elsewhere may have been missed.';
  return [{ path: home, via: home, kind: 'store', why }];
}

function unknownProvider(profile: Profile): ScanResult[] {
  const provider = unseenProviderOf(profile);
  if (!provider) return [];
  const label = `${provider} (profile ${profile.name})`;
  const why = 'Palimpsest cannot search this provider’s memory. Remove the text with its own tools.';
  return [{ path: label, via: label, kind: 'service', why }];
}
