import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Input } from '../../../shared/contract/index.ts';
import type { Trace } from '../../../shared/contract/trace.ts';
import { isFailure, toFailureData } from '../../../shared/failure.ts';
import type { Progress } from '../../../shared/jobs.ts';
import {
  type Erasure,
  type Mended,
  matchesIn,
  type ShownText,
  type TracedPlace,
} from '../../../shared/trace.ts';
import { call, dropForgotten, useJob } from '../../app/index.ts';

type Search = 'trace.find' | 'subject.trace';

export interface Tracing {
  /** Undefined before a search, during one, and after one that failed or was cancelled. */
  places: TracedPlace[] | undefined;
  /** The words and sentences that were traced unasked. */
  words: ShownText[];
  /** It outlasts the places, for the receipt. */
  token: string | undefined;
  isSearching: boolean;
  progress: Progress | null;
  error: Error | null;
  /** Only ids that `places` has. */
  ticked: string[];
  tick(ids: string[], on: boolean): void;
  mended: Mended;
  mend(id: string, text: string): void;
  cancel(): void;
  /** What the latest search found, once it has ended. */
  settled(): Promise<Trace | undefined>;
  /** Lets go of all the text that was shown. */
  clear(): void;
  /** Erases what is ticked, and then clears. It throws only for a mending that is refused, and then keeps all. */
  erase(): Promise<Erasure>;
}

interface Searching<Name extends Search> extends Tracing {
  /** Takes the place of a search that is under way. */
  search(input: Input<Name>): void;
}

const close = (token: string | undefined): void =>
  void (token && call('trace.close', { token }).catch(() => {}));

/** One trace, from its search to its erasing. It is closed when the component goes. */
export function useTrace<Name extends Search = 'trace.find'>(route = 'trace.find' as Name): Searching<Name> {
  const find = useJob<Search>(route);
  const latest = useRef<Promise<Trace | undefined>>(Promise.resolve(undefined));
  const [token, setToken] = useState<string>();
  const [chosen, setChosen] = useState<ReadonlySet<string>>(new Set());
  const [mended, setMended] = useState<Mended>({});
  const ticked = matchesIn(find.data?.places).flatMap(({ id }) => (chosen.has(id) ? [id] : []));

  const leave = useEffectEvent(() => {
    find.cancel();
    void latest.current.then((trace) => close(trace?.token));
  });
  useEffect(() => () => leave(), []);

  function clear(): void {
    find.reset();
    setChosen(new Set());
    setMended({});
  }

  return {
    clear,
    places: find.data?.places,
    words: [...(find.data?.words ?? []), ...(find.data?.sentences ?? [])],
    token,
    isSearching: find.isPending,
    progress: find.progress,
    error: find.error,
    ticked,
    tick(ids, on) {
      const changed = new Set(ids);
      setChosen((before) => new Set(on ? [...before, ...ids] : [...before].filter((id) => !changed.has(id))));
    },
    mended,
    mend: (id, text) => setMended((before) => ({ ...before, [id]: text })),
    search(input) {
      find.cancel();
      latest.current = latest.current.then(async (earlier) => {
        close(earlier?.token);
        setToken(undefined);
        const trace = await find.run(input);
        setToken(trace?.token);
        if (trace && 'ticked' in trace) setChosen(new Set(trace.ticked));
        return trace;
      });
    },
    cancel: find.cancel,
    settled: () => latest.current,
    async erase() {
      try {
        if (!token || ticked.length === 0) return { erased: 0, failures: [] };
        const erasure = await call('trace.erase', { token, matchIds: ticked, mended });
        await dropForgotten();
        clear();
        return erasure;
      } catch (error) {
        if (isFailure(error, 'invalid', 'too_long', 'refused', 'screened')) throw error;
        clear();
        return { erased: 0, failures: [{ name: 'The ticked copies', reason: toFailureData(error).message }] };
      }
    },
  };
}
