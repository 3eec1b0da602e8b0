import type { ReactElement } from 'react';
import type { ViewParams } from '../../app/index.ts';
import { goTo, useStoreInfo } from '../../app/index.ts';
import { Page, Segmented } from '../../ui/index.ts';
import { SubjectView } from '../subject/subject-view.tsx';
import { Watches } from '../subject/watches.tsx';
import { TraceView } from '../trace/trace-view.tsx';
import { ForgottenList } from './tombstones.tsx';

export function ForgetView({ params }: { params: ViewParams }): ReactElement {
  const tab = params.tab === 'forgotten' || params.tab === 'subject' ? params.tab : 'trace';
  const count = useStoreInfo()?.counts.forgotten;
  const tabs = (
    <Segmented
      label="Part of forget"
      options={[
        { id: 'trace', label: 'Trace' },
        { id: 'subject', label: 'Person or topic' },
        { id: 'forgotten', label: 'Forgotten', count: count || undefined },
      ]}
      value={tab}
      onChange={(id) => goTo('forget', { tab: id })}
    />
  );
  if (tab === 'subject') return <SubjectView key={params.chat} tabs={tabs} chat={params.chat?.toString()} />;
  if (tab === 'trace')
    return <TraceView tabs={tabs} sought={typeof params.text === 'string' ? params.text : ''} />;
  return (
    <Page title="Forget" actions={tabs}>
      <Watches />
      <ForgottenList />
    </Page>
  );
}
