import { Eraser, FlaskConical, History, Lock, X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { StoreInfo } from '../../../shared/contract/stores.ts';
import { Banner, Button, IconButton, toast } from '../../ui/index.ts';
import { call, refreshStore } from '../api.ts';
import { runCommand } from '../commands.ts';
import { goTo } from '../session.ts';
import { useAction } from '../use-job.ts';

export function StoreBanners({ info }: { info: StoreInfo }): ReactElement {
  const [historyNoticeRead, setHistoryNoticeRead] = useState(false);
  return (
    <>
      {info.sample && (
        <Banner
          tone="accent"
          icon={FlaskConical}
          title="Sample memory."
          actions={
            <Button size="small" onPress={() => runCommand('open')}>
              Open your own…
            </Button>
          }
        >
          Everything here is invented, so try anything.
        </Banner>
      )}
      {info.readOnly && (
        <Banner tone="warning" icon={Lock} title="Read-only.">
          {info.readOnly.message}
        </Banner>
      )}
      {info.exists && !info.history && !info.rebuilt && !historyNoticeRead && (
        <Banner
          icon={History}
          title="This file keeps no history."
          actions={
            <>
              <Button size="small" onPress={() => goTo('setup')}>
                Open Set-up
              </Button>
              <IconButton
                size="small"
                icon={X}
                label="Hide this notice"
                onPress={() => setHistoryNoticeRead(true)}
              />
            </>
          }
        >
          The holographic plugin would add versions, dates, sources and ending.
        </Banner>
      )}
      {info.scrubPending && <ScrubPending store={info.path} />}
    </>
  );
}

/** The sample invites trying anything, but these views reach past it. */
export function OutsideSample(): ReactElement {
  return (
    <Banner tone="warning" icon={FlaskConical} title="Not part of the sample.">
      This view is about your own agent, and what you change here is real.
    </Banner>
  );
}

function ScrubPending({ store }: { store: string }): ReactElement {
  const scrub = useAction(async () => {
    if ((await call('forget.scrub', { store })) === 'done') toast('The file is scrubbed');
    else toast('The file is still in use. Palimpsest keeps trying.', { tone: 'warning' });
    await refreshStore(store);
  });
  return (
    <Banner
      tone="warning"
      icon={Eraser}
      title="Scrub pending."
      actions={
        <Button size="small" isPending={scrub.isPending} onPress={() => scrub.run()}>
          Retry now
        </Button>
      }
    >
      {scrub.error?.message ??
        'Forgotten text may stay in the file’s bytes until other programs stop reading it.'}
    </Banner>
  );
}
