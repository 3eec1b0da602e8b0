import { type ReactElement, useState } from 'react';
import { Dialog, SubmitOrCancel, TextField } from '../../ui/index.ts';
import { call } from '../api.ts';
import { useAction } from '../use-job.ts';
import { showStore } from './opening.ts';

export function OpenDialog({ onClose }: { onClose(): void }): ReactElement {
  const [path, setPath] = useState('');
  const open = useAction(async () => {
    // "Copy as path" on Windows adds quotes.
    showStore(await call('stores.info', { store: path.trim().replace(/^"(.+)"$/, '$1') }));
    onClose();
  });
  return (
    <Dialog
      title="Open a memory file"
      onClose={onClose}
      onSubmit={open.run}
      footer={
        <SubmitOrCancel
          label="Open"
          onCancel={onClose}
          isDisabled={!path.trim()}
          isPending={open.isPending}
        />
      }
    >
      <TextField
        autoFocus
        mono
        label="Path"
        placeholder="/home/you/.hermes/memory_store.db"
        description="On the machine where Palimpsest is running."
        value={path}
        onChange={setPath}
        error={open.error?.message}
      />
    </Dialog>
  );
}
