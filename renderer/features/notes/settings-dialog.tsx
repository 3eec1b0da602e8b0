import { type ReactElement, useState } from 'react';
import type { NoteFile, NotesView } from '../../../shared/notes.ts';
import { call, refresh, useAction } from '../../app/index.ts';
import { Button, Dialog, ErrorBanner, formatCount, Section, Switch, TextField } from '../../ui/index.ts';
import { evictWhereOn } from './auto-evict.ts';
import styles from './notes.module.css';

const LIMITED = ['core', 'session'] as const;
type Field = `${NoteFile} ${(typeof LIMITED)[number]}`;

export function SettingsDialog(props: { profile: string; view: NotesView; onClose(): void }): ReactElement {
  const { profile, view, onClose } = props;
  const [autoEvict, setAutoEvict] = useState(view.autoEvict);
  const [typed, setTyped] = useState<Partial<Record<Field, string>>>({});
  const files = view.files.map(({ file, limits, chosen }) => ({
    file,
    total: limits.total,
    fields: LIMITED.map((tier) => {
      const value = typed[`${file} ${tier}`] ?? String(chosen[tier] ?? '');
      const digits = value.replace(/[\s,]/g, '');
      const sound = /^\d*$/.test(digits) && Number(digits) <= limits.total;
      return { tier, value, sound, limit: digits ? Number(digits) : null };
    }),
  }));
  const sound = files.every(({ fields }) => fields.every((field) => field.sound));
  const save = useAction(async () => {
    const tierLimits = Object.fromEntries(
      files.map(({ file, fields: [core, session] }) => [
        file,
        { core: core?.limit ?? null, session: session?.limit ?? null },
      ]),
    );
    await call('notes.configure', { profile, autoEvict, tierLimits });
    await evictWhereOn();
    await refresh('notes.');
    onClose();
  });
  return (
    <Dialog
      title="Tier limits and eviction"
      onClose={onClose}
      onSubmit={() => sound && save.run()}
      pinned={save.error && <ErrorBanner error={save.error} />}
      footer={
        <>
          <Button onPress={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" isDisabled={!sound} isPending={save.isPending}>
            Save
          </Button>
        </>
      }
    >
      <Switch
        autoFocus
        isSelected={autoEvict}
        onChange={setAutoEvict}
        description="Idle session notes move to the fact store, and unused ephemeral ones into its history. Nothing is erased. For when the app is closed, run “palimpsest tidy” from cron."
      >
        Evict automatically while the app is open
      </Switch>
      {files.map(({ file, total, fields }) => (
        <Section
          key={file}
          title={file}
          description={`Hermes allows ${formatCount(total)} characters in all.`}
        >
          <div className={styles.pair}>
            {fields.map(({ tier, value, sound }) => (
              <TextField
                key={tier}
                label={`Limit for ${tier} notes`}
                inputMode="numeric"
                placeholder={
                  tier === 'core'
                    ? `${formatCount(total)} (all of it)`
                    : `${formatCount(Math.floor(total / 3))} (a third)`
                }
                value={value}
                error={sound ? null : `Give a whole number up to ${formatCount(total)}.`}
                onChange={(text) => setTyped({ ...typed, [`${file} ${tier}`]: text })}
              />
            ))}
          </div>
        </Section>
      ))}
    </Dialog>
  );
}
