import { type ReactElement, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Input } from '../../../shared/contract/index.ts';
import type { DateOrder } from '../../../shared/transfer.ts';
import {
  call,
  goTo,
  openStore,
  refreshStore,
  useAction,
  useApi,
  useJob,
  useSession,
} from '../../app/index.ts';
import { plural, toast } from '../../ui/index.ts';
import { ChooseStep } from './choose-step.tsx';
import { nameOf, type Picked, toSource, typedPath } from './picked-file.ts';
import { PreviewStep } from './preview-step.tsx';

/** The open store, or else the file that the profile's agent would use. */
function useUsualTarget(): string {
  const { store, profile } = useSession();
  const { data: stores } = useApi('setup.stores', store || !profile ? null : { profile });
  return store ?? stores?.find(({ inUse }) => inUse)?.path ?? '';
}

/** Two steps: choose a file, then import exactly what its preview showed. */
export function ImportFlow({ dropped, onClose }: { dropped?: File; onClose(): void }): ReactElement {
  const usualTarget = useUsualTarget();
  const [typedTarget, setTypedTarget] = useState<string>();
  const target = typedTarget ?? usualTarget;
  const [picked, setPicked] = useState<Picked | undefined>(dropped);
  const [notice, setNotice] = useState<string>();
  const request = useRef<Input<'transfer.preview'>>(undefined);
  const preview = useJob('transfer.preview');
  const commit = useJob('transfer.import');

  const check = useAction(async (file: Picked, dateOrder?: DateOrder) => {
    setPicked(file);
    setNotice(undefined);
    preview.reset();
    commit.reset();
    request.current = { store: typedPath(target), file: await toSource(file), dateOrder };
    await preview.run(request.current);
  });
  const checkDropped = useEffectEvent(() => void (dropped && target && check.run(dropped)));
  useEffect(() => checkDropped(), []);

  const previewAgain = useEffectEvent((why: string) => {
    setNotice(why);
    commit.reset();
    if (request.current) void preview.run(request.current);
  });
  const stale = commit.error?.code === 'stale' ? commit.error.message : undefined;
  const stopped = commit.data?.stopped;
  const stop =
    stopped &&
    `Stopped after adding ${plural(commit.data?.added ?? 0, 'fact')}. ${stopped.code === 'cancelled' ? 'This is what is left.' : stopped.message}`;
  const setback = stale ?? stop;
  useEffect(() => void (setback && previewAgain(setback)), [setback]);

  async function run(token: string): Promise<void> {
    if (!request.current) return;
    const report = await commit.run({ ...request.current, token });
    if (!report || report.stopped) return;
    onClose();
    toast(`${report.restores ? 'Restored' : 'Imported'} ${plural(report.added, 'fact')}.`);
    const { path, profiles } = await call('stores.info', { store: report.store });
    if (path !== useSession.getState().store) openStore(path, profiles[0]);
    goTo('memory');
    await refreshStore(path);
  }

  function overrule(): void {
    if (!request.current) return;
    request.current = { ...request.current, anyway: true };
    setNotice('What was refused on a guess is now among the new facts.');
    void preview.run(request.current);
  }

  const close = (): void => {
    preview.cancel();
    onClose();
  };
  const report = preview.data;
  if (report && picked) {
    return (
      <PreviewStep
        name={nameOf(picked)}
        report={report}
        notice={notice}
        commit={commit}
        onImport={() => run(report.token)}
        onAnyway={overrule}
        onBack={preview.reset}
        onClose={close}
      />
    );
  }
  return (
    <ChooseStep
      picked={picked}
      target={target}
      onTarget={setTypedTarget}
      error={check.error ?? preview.error}
      checking={preview}
      onCheck={check.run}
      onClose={close}
    />
  );
}
