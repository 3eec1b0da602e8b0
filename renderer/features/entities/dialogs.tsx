import { type ReactElement, useState } from 'react';
import type { EntityDetail } from '../../../shared/contract/entities.ts';
import { MASK } from '../../../shared/findings.ts';
import { call, offerUndo, refreshStore, useAction, useOpenStore } from '../../app/index.ts';
import {
  Card,
  ConfirmDialog,
  Dialog,
  MemoryText,
  Muted,
  plural,
  SubmitOrCancel,
  TextField,
  toast,
} from '../../ui/index.ts';

interface EntityDialogProps {
  entity: EntityDetail;
  onClose(): void;
}

export function AliasDialog({ entity: { entityId, name }, onClose }: EntityDialogProps): ReactElement {
  const { path: store } = useOpenStore();
  const [alias, setAlias] = useState('');
  const [wouldJoin, setWouldJoin] = useState(false);
  const save = useAction(async (join: boolean) => {
    const outcome = await call('entities.alias', { store, entityId, alias, join });
    void refreshStore(store);
    offerUndo(outcome.joined ? 'Joined the two names' : 'Added the alias', outcome);
    onClose();
  });
  const isTaken = save.error?.code === 'unconfirmed';
  if (isTaken && !wouldJoin) setWouldJoin(true);
  if (wouldJoin)
    return (
      <ConfirmDialog
        size="small"
        title="Join these two names?"
        word="join"
        confirmLabel="Join them"
        onClose={onClose}
        onConfirm={() => save.run(true)}
        isPending={save.isPending}
        error={isTaken ? null : save.error}
      >
        <Card>
          <MemoryText text={alias.trim()} /> <Muted>becomes an alias of</Muted> <MemoryText text={name} />
        </Card>
        <p>
          It is a name of its own now. Its facts move to the other, and removing the alias will not move them
          back.
        </p>
      </ConfirmDialog>
    );
  return (
    <Dialog
      size="small"
      title="Add an alias"
      description="Another name for the same person or thing. The agent finds its facts by either."
      onClose={onClose}
      onSubmit={() => save.run(false)}
      footer={
        <SubmitOrCancel
          label="Add"
          onCancel={onClose}
          isPending={save.isPending}
          isDisabled={!alias.trim()}
        />
      }
    >
      <TextField
        autoFocus
        label="Alias"
        value={alias}
        error={save.error?.message}
        onChange={(typed) => {
          setAlias(typed);
          save.reset();
        }}
      />
    </Dialog>
  );
}

export function RenameDialog({ entity, onClose }: EntityDialogProps): ReactElement {
  const { path: store } = useOpenStore();
  const [name, setName] = useState(entity.name === MASK ? '' : entity.name);
  const save = useAction(async () => {
    await call('entities.rename', { store, entityId: entity.entityId, name });
    void refreshStore(store);
    toast('Renamed');
    onClose();
  });
  const isNew = name.trim() !== '' && name.trim() !== entity.name;
  return (
    <Dialog
      size="small"
      title="Rename"
      description="The facts keep their wording, and the old name stays as an alias. Undo cannot take it back."
      onClose={onClose}
      onSubmit={save.run}
      footer={
        <SubmitOrCancel label="Rename" onCancel={onClose} isPending={save.isPending} isDisabled={!isNew} />
      }
    >
      <TextField
        autoFocus
        label="Name"
        value={name}
        error={save.error?.message}
        onChange={(typed) => {
          setName(typed);
          save.reset();
        }}
      />
    </Dialog>
  );
}

export function DeleteDialog({
  entity,
  onClose,
  onDeleted,
}: EntityDialogProps & { onDeleted(): void }): ReactElement {
  const { path: store } = useOpenStore();
  const remove = useAction(async () => {
    const { scrub } = await call('entities.delete', { store, entityId: entity.entityId });
    if (scrub === 'done') toast('Deleted the name');
    else
      toast('Deleted the name. Its bytes go once no other program is reading the file.', { tone: 'warning' });
    onClose();
    await refreshStore(store);
    onDeleted();
  });
  const aliases = entity.aliases.length + entity.textAliases.length;
  return (
    <ConfirmDialog
      size="small"
      title="Delete this name?"
      word="delete"
      confirmLabel="Delete the name"
      onClose={onClose}
      onConfirm={remove.run}
      isPending={remove.isPending}
      error={remove.error}
    >
      <Card>
        <MemoryText text={entity.name} />
        {aliases > 0 && <Muted> and {plural(aliases, 'alias', 'aliases')}</Muted>}
      </Card>
      <p>
        No fact is deleted or reworded: {plural(entity.facts, 'fact')} will just no longer be linked to it. To
        erase the name from their text too, forget the facts.
      </p>
    </ConfirmDialog>
  );
}
