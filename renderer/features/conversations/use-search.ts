import { useEffect, useState } from 'react';
import type { Span } from '../../../shared/facts.ts';
import type { Progress } from '../../../shared/jobs.ts';
import { call, useAppEvent } from '../../app/index.ts';

const PAUSE_MS = 250;

interface Search {
  query: string;
  job?: string;
}

/** A search reads every conversation, so it waits for a pause in typing and cancels the one before. */
export function useSearch(typed: string): { search: Search; progress: Progress | null } {
  const [search, setSearch] = useState<Search>({ query: '' });
  const [progress, setProgress] = useState<Progress | null>(null);
  const query = typed.trim();
  useAppEvent('jobs.progress', (event) => event.job === search.job && setProgress(event));
  useEffect(() => {
    if (!query) return setSearch({ query });
    const job = crypto.randomUUID();
    const timer = setTimeout(() => {
      setProgress(null);
      setSearch({ query, job });
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [query]);
  useEffect(() => {
    const { job } = search;
    return () => void (job && call('jobs.cancel', { job }).catch(() => undefined));
  }, [search]);
  return { search, progress };
}

export function matchesIn(text: string, query: string): Span[] {
  if (!query) return [];
  const pattern = query.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, '\\s+');
  return [...text.matchAll(new RegExp(pattern, 'giu'))].map(({ 0: found, index }) => ({
    start: index,
    end: index + found.length,
  }));
}
