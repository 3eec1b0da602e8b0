import { type ReactElement, useState } from 'react';
import { Button, Dialog, TextField } from '../../ui/index.ts';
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
        <>
          <Button onPress={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" isDisabled={!path.trim()} isPending={open.isPending}>
            Open
          </Button>
        </>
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
