import { useEffect, useState } from 'react';
import type { StoreInfo } from '../../../shared/contract/stores.ts';
import { toast } from '../../ui/index.ts';
import { call } from '../api.ts';
import { bridge } from '../bridge.ts';
import { runCommand } from '../commands.ts';
import { guardDrafts } from '../guard-drafts.ts';
import { keepPlace } from '../place.ts';
import { goTo, openStore, useSession } from '../session.ts';
import { isOverlayOpen } from './use-keys.ts';

export function showStore(info: StoreInfo): void {
  const { profile } = useSession.getState();
  openStore(info.path, profile && info.profiles.includes(profile) ? profile : info.profiles[0]);
  goTo('memory');
}

/** A file that cannot be opened is shown too, as the reason why. */
export async function openFile(store: string): Promise<void> {
  await call('stores.info', { store }).then(showStore, () => {
    openStore(store);
    goTo('memory');
  });
}

export const openSample = async (): Promise<void> => showStore(await call('stores.sample', {}));

/** Opens what the app was started on, or in a browser what the tab showed before it was reloaded. */
export async function start(): Promise<true> {
  const { profile, opens } = await call('stores.start', {});
  openStore(opens, profile);
  guardDrafts();
  if (!bridge.desktop) await keepPlace();
  return true;
}

/** Follows the native menu and the operating system. */
export function useDesktopRequests(): void {
  useEffect(
    () =>
      bridge.desktop?.onRequest((request) => {
        if (request.type === 'open') void openFile(request.path);
        else if (!isOverlayOpen()) void runCommand(request.id);
      }),
    [],
  );
}

/** Opens a file dropped on the window. True while one is held over it. */
export function useFileDrop(): boolean {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      const taken = event.defaultPrevented || isOverlayOpen();
      event.preventDefault();
      setHovering(
        !taken && (event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null)),
      );
      const [file] = event.dataTransfer.files;
      if (event.type !== 'drop' || !file || taken) return;
      if (bridge.desktop) return void openFile(bridge.desktop.pathOf(file));
      const action = { label: 'Open by path', run: () => runCommand('open') };
      toast('A browser does not tell where a dropped file is.', { tone: 'neutral', action });
    }
    const types = ['dragover', 'dragleave', 'drop'] as const;
    for (const type of types) window.addEventListener(type, onDrag);
    return () => {
      for (const type of types) window.removeEventListener(type, onDrag);
    };
  }, []);
  return hovering;
}
