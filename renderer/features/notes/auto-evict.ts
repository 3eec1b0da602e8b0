import { useEffect } from 'react';
import { call } from '../../app/index.ts';
import { plural, toast } from '../../ui/index.ts';

const EVERY_MS = 60_000;

/** Never fails: what stops an eviction is shown beside the note, and it is tried again in a minute. */
export async function evictWhereOn(): Promise<void> {
  const { moved, evicted } = await call('notes.autoEvict', {}).catch(() => ({ moved: 0, evicted: 0 }));
  if (moved > 0) toast(`${plural(moved, 'note')} moved from the prompt to the fact store.`);
  if (evicted > 0) toast(`${plural(evicted, 'unused ephemeral note')} moved into history.`);
}

export function useAutoEvict(): void {
  useEffect(() => {
    void evictWhereOn();
    const timer = setInterval(evictWhereOn, EVERY_MS);
    return () => clearInterval(timer);
  }, []);
}
