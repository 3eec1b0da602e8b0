import type { BulkOutcome } from '../../../shared/contract/memory.ts';
import type { Decided, Verdict } from '../../../shared/contract/review.ts';
import { countByKindInWords } from '../../../shared/entries.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { ReviewItem } from '../../../shared/review.ts';
import {
  call,
  editWithUndo,
  offerUndo,
  refresh,
  refreshStore,
  useAction,
  useMemory,
} from '../../app/index.ts';
import { toast } from '../../ui/index.ts';

/** Says what was done, and what was left because it had changed meanwhile. */
export async function announce(store: string, outcome: BulkOutcome, message: string): Promise<void> {
  await editWithUndo(store, outcome, message);
  const [first] = outcome.skipped;
  if (first)
    toast(
      `Left as they were: ${countByKindInWords(outcome.skipped.map(({ ref }) => ref))}. ${first.reason}`,
      {
        tone: 'warning',
      },
    );
}

export interface Verdicts {
  decide(verdict: Verdict, message: (outcome: Decided) => string): Promise<unknown>;
  dismiss(items: ReviewItem[], message: string): Promise<unknown>;
  isPending: boolean;
  error: Error | null;
}

/** One verdict at a time. Each lasts until the inbox has been read again, so a second press decides nothing twice. */
export function useVerdicts(): Verdicts {
  const memory = useMemory();
  const { store } = memory;
  const { run, isPending, error } = useAction(async (work: () => Promise<void>) => {
    await work();
    await refresh('review.inbox');
  });
  return {
    isPending,
    error,
    decide: (verdict, message) =>
      run(async () => {
        const facts = verdict.facts.slice(0, LIMITS.batch);
        const outcome = await call('review.decide', { ...memory, verdict: { ...verdict, facts } });
        await announce(store, outcome, message(outcome));
      }),
    dismiss: (items, message) =>
      run(async () => {
        const untold = await call('review.dismiss', {
          ...memory,
          items: items.map(({ kind, facts, id }) => ({ kind, facts, id })),
          dismissed: true,
        });
        void refreshStore(store);
        offerUndo(message);
        if (untold) toast(untold.warning, { tone: 'warning' });
      }),
  };
}
