import { type ReactElement, useState } from 'react';
import type { SetupOverview } from '../../../shared/setup.ts';
import { bridge, call, useAction } from '../../app/index.ts';
import { Button, Card, Dialog, Muted, Section, TextField } from '../../ui/index.ts';
import styles from './setup.module.css';

function ProgramDialog({ program, onClose }: { program: string | null; onClose(): void }): ReactElement {
  const [path, setPath] = useState(program ?? '');
  const save = useAction(() => call('setup.chooseProgram', { path: path.trim() || null }).then(onClose));
  const browse = async (): Promise<void> => setPath((await bridge.desktop?.chooseFile('hermes')) ?? path);
  const footer = (
    <>
      {bridge.desktop && <Button onPress={browse}>Browse…</Button>}
      <Button onPress={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" isPending={save.isPending}>
        Save
      </Button>
    </>
  );
  return (
    <Dialog title="Where is Hermes?" onClose={onClose} onSubmit={save.run} footer={footer}>
      <TextField
        autoFocus
        mono
        label="Path of the hermes program"
        description="In a terminal, “which hermes” prints it. Leave it empty to have Palimpsest look."
        value={path}
        onChange={setPath}
        error={save.error?.message}
      />
    </Dialog>
  );
}

export function LocateButton({
  program = null,
  label = 'Locate Hermes…',
}: {
  program?: string | null;
  label?: string;
}): ReactElement {
  const [choosing, setChoosing] = useState(false);
  return (
    <>
      <Button size="small" onPress={() => setChoosing(true)}>
        {label}
      </Button>
      {choosing && <ProgramDialog program={program} onClose={() => setChoosing(false)} />}
    </>
  );
}

export function ProgramSection({ overview: { root, program } }: { overview: SetupOverview }): ReactElement {
  return (
    <Section title="Hermes">
      <Card className={styles.rows}>
        <div className={styles.row}>
          <Muted className={styles.term}>Folder</Muted>
          <code className={styles.grow}>{root}</code>
        </div>
        <div className={styles.row}>
          <Muted className={styles.term}>Program</Muted>
          <span className={styles.grow}>{program ? <code>{program}</code> : 'Not found'}</span>
          <LocateButton program={program} label="Locate…" />
        </div>
      </Card>
    </Section>
  );
}
