import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import type { TraceReceipt } from '../../shared/contract/trace.ts';
import { Failure, toFailureData } from '../../shared/failure.ts';
import type { Profile } from '../../shared/hermes.ts';
import type { Erasure, TracedPlace } from '../../shared/trace.ts';
import { listStores } from '../hermes/store-paths.ts';
import { breather } from '../isolate/breathe.ts';
import { runTask, type Work } from '../isolate/run-task.ts';
import { eraseIn, type Reach } from './erase.ts';
import { TRACE_LIMITS, type TraceLimits } from './limits.ts';
import { Matcher, soughtForm } from './matcher.ts';
import { idOf, toPlace, toTracedPlace, withoutText } from './present.ts';
import { withSpellings } from './spellings.ts';
import type { Ground } from './survey.ts';
import type { SweepInput, Swept } from './sweep.ts';
import { type KnownRedis, sweepRedis } from './sweep-redis.ts';

/** All that a trace covers. */
export interface Scope {
  profiles: Profile[];
  /** Besides the profiles' own. */
  stores: string[];
  redis?: KnownRedis;
  limits?: Partial<TraceLimits>;
}

/** Some texts that are being traced, and the matches that the user was last shown. It lives in RAM only. */
export class Trail {
  readonly #texts: string[];
  readonly #matcher: Matcher;
  #shown: { swept: Swept; name: string }[] = [];

  constructor(texts: string[]) {
    this.#texts = [...new Set(texts)].filter((text) => soughtForm(text) !== '');
    if (this.#texts.length === 0) throw new Failure('invalid', 'Give a text or a word to trace.');
    this.#matcher = new Matcher(withSpellings(this.#texts));
  }

  /** It writes nothing. */
  async find(scope: Scope, work: Work = {}, leaving?: SweepInput['leaving']): Promise<TracedPlace[]> {
    const breathe = breather(work.signal);
    const places: TracedPlace[] = [];
    this.#shown = [];
    for (const swept of await this.#sweep(scope, work, leaving)) {
      // The store of the facts that are leaving is worth a mention only for its other facts.
      if (swept.path === leaving?.store && swept.found && !swept.matches?.length) continue;
      const place = await toTracedPlace(swept, scope.profiles, this.#matcher, breathe);
      if (place.matches.length > 0) this.#shown.push({ swept, name: place.name });
      places.push(place);
    }
    return places;
  }

  /** Once begun it runs to the end, and a place that fails does not stop the others. */
  async erase(matchIds: string[], reach: Reach, { progress }: Work = {}): Promise<Erasure> {
    const ids = new Set(matchIds);
    const plan = this.#shown
      .map(({ swept, name }) => ({
        swept,
        name,
        ticked: (swept.matches ?? []).filter((match) => ids.has(idOf(swept.path, match))),
      }))
      .filter(({ ticked }) => ticked.length > 0);
    if (plan.reduce((sum, { ticked }) => sum + ticked.length, 0) < ids.size) {
      throw new Failure(
        'unconfirmed',
        'Only matches that this trace has shown can be erased. Nothing was erased.',
      );
    }
    const erasure: Erasure = { erased: 0, failures: [] };
    for (const [done, { swept, name, ticked }] of plan.entries()) {
      progress?.({ label: 'Erasing the copies', done, total: plan.length });
      try {
        const erased = await eraseIn(swept, ticked, reach);
        erasure.erased += erased;
        if (erased < ticked.length)
          throw new Failure('stale', 'A match has changed since it was shown, so it was left.');
      } catch (error) {
        erasure.failures.push({ name, reason: toFailureData(error).message });
      }
    }
    return erasure;
  }

  async receipt(scope: Scope, work: Work = {}): Promise<TraceReceipt> {
    const swept = await this.#sweep(scope, work);
    const places = swept.map((one) => withoutText(toPlace(one, scope.profiles), this.#matcher));
    return { places, checkedAt: Date.now() };
  }

  async #sweep(scope: Scope, work: Work, leaving?: SweepInput['leaving']): Promise<Swept[]> {
    const limits = { ...TRACE_LIMITS, ...scope.limits };
    const input: SweepInput = { texts: this.#texts, ground: groundOf(scope), limits, leaving };
    const places = [
      ...(await runTask<Swept[]>('sweep', input, work)),
      ...scope.profiles.flatMap(unknownStore),
    ];
    if (scope.redis) places.push(await sweepRedis(scope.redis, this.#matcher, limits.listed, work));
    return places;
  }
}

export const liveStores = (profiles: Profile[]): string[] =>
  profiles.flatMap(listStores).flatMap(({ path, exists }) => (exists ? [path] : []));

function groundOf({ profiles, stores }: Scope): Ground {
  const homes = profiles.map(({ home }) => home).sort((a, b) => a.length - b.length);
  return {
    // A store that was named by its path needs no Hermes. Otherwise a missing home is reported.
    homes: stores.length > 0 ? homes.filter(existsSync) : homes,
    stores: [...stores, ...liveStores(profiles)],
    userFolder: profiles.length > 0 ? homedir() : undefined,
  };
}

function unknownStore({ home, problem }: Profile): Swept[] {
  if (!problem) return [];
  const why = 'Its config.yaml has a fault, so a store that it keeps elsewhere may have been missed.';
  return [{ path: home, via: home, kind: 'store', why }];
}
