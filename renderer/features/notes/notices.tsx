import { Hourglass, Wrench } from 'lucide-react';
import type { ReactElement } from 'react';
import type { NoteFile, NotePlace, NotesView, NoteWarning } from '../../../shared/notes.ts';
import { call, refresh, runCommand, useCommands } from '../../app/index.ts';
import { Banner, Button, ErrorBanner, plural, toast } from '../../ui/index.ts';
import { describeEviction } from './announce.ts';
import styles from './notes.module.css';

const REPAIRS: Partial<Record<NoteWarning['code'], string>> = {
  encoding: 'Convert to UTF-8',
  bom: 'Remove the mark',
  untidy: 'Repair',
};

async function repair(profile: string, file: NoteFile): Promise<void> {
  await call('notes.repair', { profile, file });
  await refresh('notes.');
  toast(`${file} is saved as plain UTF-8, in Hermes’s own form.`);
}

async function evict(profile: string): Promise<void> {
  const { moved, evicted, held } = await call('notes.evict', { profile });
  await refresh('notes.');
  const lines = describeEviction(moved.length, evicted.length);
  const [first] = held;
  if (first) lines.push(`${plural(held.length, 'note is', 'notes are')} held. ${first.held}`);
  toast(lines.join(' ') || 'No note is due.', { tone: first ? 'warning' : 'success' });
}

interface NoticesProps {
  profile: string;
  view: NotesView;
  place: NotePlace;
  /** The last refresh failed, so the view may be out of date. */
  error: Error | null;
}

/** What needs attention in the place being shown, each with its remedy. */
export function Notices({ profile, view, place, error }: NoticesProps): ReactElement {
  const warnings = view.files.find(({ file }) => file === place)?.warnings ?? [];
  const due = view.notes.filter(({ leavesAt, held }) => leavesAt !== null && leavesAt <= view.now && !held);
  const strays = due.filter((note) => note.tier === 'ephemeral' && note.place !== 'store');
  useCommands([
    {
      id: 'notes.evict',
      title: 'Evict notes that are due',
      group: 'Notes',
      icon: Hourglass,
      keys: 't',
      run: () => evict(profile),
    },
    {
      id: 'notes.repair',
      title: 'Repair the file and convert it to UTF-8 (no undo)',
      group: 'Notes',
      icon: Wrench,
      keys: 'shift+r',
      isDisabled: !warnings.some(({ code }) => REPAIRS[code]),
      run: () => place !== 'store' && repair(profile, place),
    },
  ]);
  const action = (id: string, label: string | undefined) =>
    label && (
      <Button size="small" onPress={() => runCommand(id)}>
        {label}
      </Button>
    );
  return (
    <div className={styles.notices}>
      <ErrorBanner error={error} />
      {warnings.map(({ code, message }) => (
        <Banner key={code} tone="warning" actions={action('notes.repair', REPAIRS[code])}>
          {message}
          {REPAIRS[code] && ' Undo cannot take a repair back.'}
        </Banner>
      ))}
      {place === 'store' && view.store.unavailable && !view.unreadable.store && (
        <Banner tone="warning" title="No note can be kept here.">
          {view.store.unavailable}
        </Banner>
      )}
      {due.length > 0 && (
        <Banner tone="accent" icon={Hourglass} actions={action('notes.evict', 'Move now')}>
          {strays.length === due.length
            ? `${plural(due.length, 'ephemeral note is', 'ephemeral notes are')} still in the prompt, as Hermes ignores the tag.`
            : `${plural(due.length, 'note is', 'notes are')} due to move down a tier, or into history.`}
        </Banner>
      )}
    </div>
  );
}
