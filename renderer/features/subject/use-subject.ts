import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { countByKindInWords } from '../../../shared/entries.ts';
import type { Progress } from '../../../shared/jobs.ts';
import { isSure, type Subject, type Suggestions } from '../../../shared/subject.ts';
import { call, useJob, useNamed } from '../../app/index.ts';
import { plural } from '../../ui/index.ts';

export interface Query {
  /** What the window calls them. */
  label: string;
  name?: string;
  author?: string;
  chat?: string;
  also: string[];
  except: string[];
}

interface Running {
  isPending: boolean;
  progress: Progress | null;
  error: Error | null;
  cancel(): void;
}

export interface Search {
  query: Query | undefined;
  subject: Subject | undefined;
  suggestions: Suggestions | undefined;
  finding: Running;
  suggesting: Running;
  ticked: string[];
  /** "2 facts and 1 note, and 3 turns" */
  summary: string;
  tick(ids: string[], on: boolean): void;
  /** Takes the place of a search that is under way. */
  find(query: Query): void;
  /** Lets go of all the text that was shown. The token lasts, for the receipt. */
  clear(): void;
}

const close = (token: string | undefined): void =>
  void (token && call('trace.close', { token }).catch(() => {}));

/** One subject, from its search to its ticks. It is closed when the component goes. */
export function useSubject(): Search {
  const memory = useNamed();
  const [finding, suggesting] = [useJob('subject.find'), useJob('subject.suggest')];
  const latest = useRef<Promise<string | undefined>>(Promise.resolve(undefined));
  const [query, setQuery] = useState<Query>();
  // Only the user's own choices, which outlast a search for one more name.
  const [choices, setChoices] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [subject, suggestions] = [finding.data, suggesting.data];
  const isTicked = (one: Subject['entries' | 'turns'][number]): boolean => choices.get(one.id) ?? isSure(one);
  const entries = [...(subject?.entries ?? []), ...(suggestions?.entries ?? [])].filter(isTicked);
  const turns = [...(subject?.turns ?? []), ...(suggestions?.turns ?? [])].filter(isTicked);

  function clear(): void {
    for (const job of [finding, suggesting]) {
      job.cancel();
      job.reset();
    }
  }
  const leave = useEffectEvent(() => {
    clear();
    void latest.current.then(close);
  });
  useEffect(() => () => leave(), [memory?.store, memory?.profile]);

  const counts = [
    entries.length > 0 && countByKindInWords(entries.map(({ ref }) => ref)),
    turns.length > 0 && plural(turns.length, 'turn'),
  ];
  return {
    ...{ query, subject, suggestions, finding, suggesting },
    ticked: [...entries, ...turns].map(({ id }) => id),
    summary: counts.filter(Boolean).join(', with ') || 'No entry or turn',
    tick: (ids, on) => setChoices((before) => new Map([...before, ...ids.map((id) => [id, on] as const)])),
    find(next) {
      if (!memory) return;
      if (next.name !== query?.name || next.author !== query?.author || next.chat !== query?.chat || !subject)
        setChoices(new Map());
      setQuery(next);
      clear();
      latest.current = latest.current.then(async (earlier) => {
        close(earlier);
        const found = await finding.run({ ...memory, ...next });
        if (found?.canSuggest) await suggesting.run({ token: found.token });
        return found?.token;
      });
    },
    clear() {
      clear();
      setQuery(undefined);
    },
  };
}
