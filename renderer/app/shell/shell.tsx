import { FolderOpen } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect, useEffectEvent } from 'react';
import { EmptyState, ErrorState, LoadingState, Toasts } from '../../ui/index.ts';
import { useCommands } from '../commands.ts';
import { useFeatures, useViews, type View } from '../feature.ts';
import { useNamed, useSession, useStoreInfo } from '../session.ts';
import { useAction } from '../use-job.ts';
import { start, useDesktopRequests, useFileDrop } from './opening.ts';
import styles from './shell.module.css';
import { ShellCommands } from './shell-commands.tsx';
import { Sidebar } from './sidebar.tsx';
import { Boundary, Slot } from './slot.tsx';
import { OutsideSample, StoreBanners } from './store-banners.tsx';
import { StoreGate } from './store-gate.tsx';
import { useKeys } from './use-keys.ts';
import { Welcome } from './welcome.tsx';

export function Shell(): ReactElement {
  const starting = useAction(start);
  const begin = useEffectEvent(starting.run);
  useEffect(() => void begin(), []);
  // A broken Hermes config must not keep anyone from Set-up, or from opening a file by hand.
  const unopened = starting.error ? (
    <ErrorState
      title="Your agent’s memory could not be found"
      error={starting.error}
      onRetry={starting.run}
    />
  ) : (
    <Welcome />
  );
  return (
    <div className={styles.shell}>
      {starting.data || starting.error ? <Workspace unopened={unopened} /> : <LoadingState label="Opening" />}
    </div>
  );
}

function Workspace({ unopened }: { unopened: ReactNode }): ReactElement {
  useKeys();
  useDesktopRequests();
  return (
    <>
      <Sidebar />
      <main className={styles.main}>
        <Banners />
        <CurrentView unopened={unopened} />
        <DropHint />
      </main>
      <ShellCommands />
      <FeatureCommands />
      <Slot name="Overlay" />
      <Toasts />
    </>
  );
}

function useCurrentView(): View | undefined {
  const id = useSession((session) => session.view.id);
  return useViews().find((view) => view.id === id);
}

function Banners(): ReactElement {
  const info = useStoreInfo();
  const view = useCurrentView();
  const showsStore = view?.needsStore || (view?.keepsToSample && info?.sample);
  useEffect(() => {
    // Events name a store by its resolved path.
    if (info) useSession.setState({ store: info.path });
  }, [info]);
  return (
    <div className={styles.banners}>
      {info && showsStore && <StoreBanners key={info.path} info={info} />}
      {info?.sample && view && !showsStore && <OutsideSample />}
      <Slot name="Banner" />
    </div>
  );
}

const FAULT = { message: 'This is a fault in Palimpsest. Your memory file was not touched by it.' };

function CurrentView({ unopened }: { unopened: ReactNode }): ReactNode {
  const view = useCurrentView();
  const memory = useNamed();
  const params = useSession((session) => session.view.params);
  if (!view) return unopened;
  const content = (
    <Boundary
      key={view.id}
      fallback={(retry) => <ErrorState title="This view stopped" error={FAULT} onRetry={retry} />}
    >
      <view.Component params={params} />
    </Boundary>
  );
  if (!view.needsStore) return content;
  return memory ? (
    <StoreGate key={`${memory.profile} ${memory.store}`} memory={memory}>
      {content}
    </StoreGate>
  ) : (
    unopened
  );
}

function FeatureCommands(): null {
  // The list of features never changes, so their hooks run in a fixed order.
  useCommands(useFeatures().flatMap(({ useCommands: commandsOf }) => commandsOf?.() ?? []));
  return null;
}

function DropHint(): ReactNode {
  return (
    useFileDrop() && (
      <div className={styles.drop}>
        <EmptyState icon={FolderOpen} title="Drop a memory file to open it" />
      </div>
    )
  );
}
