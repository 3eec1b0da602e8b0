import { type ReactElement, useState } from 'react';
import type { ModelsStatus } from '../../../shared/contract/models.ts';
import { bridge, call, useAction, useApi } from '../../app/index.ts';
import {
  Button,
  Dialog,
  ErrorBanner,
  formatBytes,
  Loaded,
  Stack,
  SubmitOrCancel,
  TextField,
  toast,
} from '../../ui/index.ts';
import styles from './models.module.css';

export function DownloadDialog({ onAgree, onClose }: { onAgree(): void; onClose(): void }): ReactElement {
  const plan = useApi('models.plan', {});
  const ready = plan.isFetching || plan.error ? undefined : plan.data;
  function agree(): void {
    if (!ready) return;
    onAgree();
    onClose();
  }
  const label = ready?.bytesLeft ? `Download ${formatBytes(ready.bytesLeft)}` : 'Download';
  return (
    <Dialog
      title="Download the models?"
      onClose={onClose}
      onSubmit={agree}
      footer={<SubmitOrCancel label={label} onCancel={onClose} isDisabled={!ready} />}
    >
      <Loaded query={plan}>
        {({ from, folder, models, bytes, bytesLeft }) => (
          <Stack>
            <p>
              They are downloaded once, and then run on this machine. No memory text leaves it. While they
              work, they take about 500 MB of RAM.
            </p>
            <dl className={styles.facts}>
              <dt>Size</dt>
              <dd>
                {formatBytes(bytes)}
                {bytesLeft < bytes && `, of which ${formatBytes(bytes - bytesLeft)} are here already`}
              </dd>
              <dt>From</dt>
              <dd>{from}</dd>
              <dt>Models</dt>
              <dd>
                {models.map((model) => (
                  <div key={model}>{model}</div>
                ))}
              </dd>
              <dt>Licence</dt>
              <dd>Apache-2.0</dd>
              <dt>To</dt>
              <dd>
                <code>{folder}</code>
              </dd>
            </dl>
          </Stack>
        )}
      </Loaded>
    </Dialog>
  );
}

export function FolderDialog({ onClose }: { onClose(): void }): ReactElement {
  const [folder, setFolder] = useState('');
  const use = useAction(async () => {
    await call('models.install', { folder: folder.trim() });
    toast('The models are on');
    onClose();
  });
  const browse = async (): Promise<void> => setFolder((await bridge.desktop?.chooseFile('models')) ?? folder);
  const footer = (
    <>
      {bridge.desktop && <Button onPress={browse}>Browse…</Button>}
      <SubmitOrCancel
        label="Use this folder"
        onCancel={onClose}
        isPending={use.isPending}
        isDisabled={!folder.trim()}
      />
    </>
  );
  return (
    <Dialog
      title="Use models from a folder"
      onClose={onClose}
      isLocked={use.isPending}
      onSubmit={() => folder.trim() && use.run()}
      footer={footer}
    >
      <TextField
        autoFocus
        mono
        label="Path of the folder"
        description="It holds the folders sentence-transformers and cross-encoder, as a download on another machine makes them. It is only read."
        value={folder}
        onChange={setFolder}
        error={use.error?.message}
      />
    </Dialog>
  );
}

export function RemoveDialog({ status, onClose }: { status: ModelsStatus; onClose(): void }): ReactElement {
  const remove = useAction(() => call('models.remove', {}).then(onClose));
  return (
    <Dialog
      title="Remove the models?"
      onClose={onClose}
      isLocked={remove.isPending}
      onSubmit={remove.run}
      pinned={remove.error && <ErrorBanner error={remove.error} />}
      footer={<SubmitOrCancel label="Remove" onCancel={onClose} isPending={remove.isPending} autoFocus />}
    >
      <p>
        Search, recall and Review will go by words alone.
        {status.bytes > 0 && ` The ${formatBytes(status.bytes)} that were downloaded are deleted.`}
        {status.source === 'folder' && ' Your own folder is left as it is.'}
      </p>
    </Dialog>
  );
}
