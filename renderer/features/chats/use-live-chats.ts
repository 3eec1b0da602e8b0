import { useEffect, useRef } from 'react';
import { refresh, useApi } from '../../app/index.ts';

const POLL_MS = 400;

/** Reads `calls` again whenever Hermes has written to the profile's chats. Each look costs two `stat`s. */
export function useLiveChats(profile: string | undefined, ...calls: string[]): void {
  const stamp = useApi('chats.stamp', { profile }, { pollEvery: POLL_MS }).data;
  const seen = useRef<string>(undefined);
  useEffect(() => {
    if (seen.current !== undefined && seen.current !== stamp) for (const name of calls) void refresh(name);
    seen.current = stamp;
  });
}
