import { useEffect } from 'react';
import { call } from '../../app/index.ts';
import { toast } from '../../ui/index.ts';
import { describeEviction } from './announce.ts';

const EVERY_MS = 60_000;

/** Never fails: what stops an eviction is shown beside the note, and it is tried again in a minute. */
export async function evictWhereOn(): Promise<void> {
  const { moved, evicted } = await call('notes.autoEvict', {}).catch(() => ({ moved: 0, evicted: 0 }));
  for (const line of describeEviction(moved, evicted)) toast(line);
}

export function useAutoEvict(): void {
  useEffect(() => {
    void evictWhereOn();
    const timer = setInterval(evictWhereOn, EVERY_MS);
    return () => clearInterval(timer);
  }, []);
}
