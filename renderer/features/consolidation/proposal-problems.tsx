import { type ReactNode, useEffect, useRef } from 'react';
import { refresh, useApi, useMemory } from '../../app/index.ts';
import { Banner } from '../../ui/index.ts';
import styles from './consolidation.module.css';

const POLL_MS = 2_000;

/** Says why proposals may be missing, and has the inbox read again after a new turn or a new night. */
export function ProposalProblems(): ReactNode {
  const { data } = useApi('consolidation.status', useMemory(), { pollEvery: POLL_MS });
  const seen = useRef<string>(undefined);
  useEffect(() => {
    if (seen.current !== undefined && seen.current !== data?.stamp) void refresh('review.');
    seen.current = data?.stamp;
  });
  if (!data?.problems.length) return null;
  return (
    <div className={styles.problems}>
      <Banner tone="warning">Some proposals may be missing. {data.problems.join(' ')}</Banner>
    </div>
  );
}
