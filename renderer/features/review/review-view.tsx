import type { ReactElement } from 'react';
import { isDay } from '../../../shared/days.ts';
import { goTo, type ViewParams } from '../../app/index.ts';
import { Page, Segmented } from '../../ui/index.ts';
import { ProposalProblems } from '../consolidation/proposal-problems.tsx';
import { ChangesTab, type Days } from './changes-tab.tsx';
import { InboxTab } from './inbox-tab.tsx';
import { Drafts } from './rewrite-dialog.tsx';
import { TaughtTab } from './taught-tab.tsx';

const TABS = [
  { id: 'inbox', label: 'Inbox' },
  { id: 'changes', label: 'What changed' },
  { id: 'taught', label: 'Take back' },
] as const;

/** The two days that were pinned on the slider, if any. */
function daysOf({ from, to, clock }: ViewParams): Days | undefined {
  if (typeof from !== 'string' || typeof to !== 'string' || !isDay(from) || !isDay(to)) return undefined;
  return { from, to, clock: clock === 'believed' ? 'believed' : 'held' };
}

export function ReviewView({ params }: { params: ViewParams }): ReactElement {
  const days = daysOf(params);
  const tab = days ? 'changes' : (TABS.find(({ id }) => id === params.tab)?.id ?? 'inbox');
  return (
    <Page
      title="Review"
      actions={
        <Segmented
          label="Part of review"
          options={TABS}
          value={tab}
          onChange={(id) => goTo('review', { tab: id })}
        />
      }
    >
      {tab === 'inbox' && (
        <Drafts>
          <ProposalProblems />
          <InboxTab />
        </Drafts>
      )}
      {tab === 'changes' && <ChangesTab days={days} />}
      {tab === 'taught' && <TaughtTab />}
    </Page>
  );
}
