import { Sparkles } from 'lucide-react';
import { type ReactElement, useDeferredValue, useState } from 'react';
import { maskSecrets } from '../../../shared/findings.ts';
import {
  NOTE_FILES,
  type Note,
  type NoteFile,
  type NotePlace,
  type NoteRef,
  type NotesView,
  sameNote,
  splitTag,
  TIERS,
  type Tier,
} from '../../../shared/notes.ts';
import { call, useAction, useApi } from '../../app/index.ts';
import {
  Banner,
  Dialog,
  formatCount,
  MaskedSecret,
  RadioCards,
  RefusalBanner,
  Segmented,
  Spacer,
  SubmitOrCancel,
  TextField,
  UnsavedDraft,
} from '../../ui/index.ts';
import { announce } from './announce.ts';
import { Demotions } from './demotions.tsx';
import { TIER_LABELS } from './labels.tsx';
import styles from './notes.module.css';

interface NoteEditorProps {
  profile: string;
  view: NotesView;
  place: NotePlace;
  editing?: Note;
  onSaved(note: NoteRef | null): void;
  onClose(): void;
}

export function NoteEditor({
  profile,
  view,
  place,
  editing,
  onSaved,
  onClose,
}: NoteEditorProps): ReactElement {
  const [text, setText] = useState(editing?.text ?? '');
  const [masked, setMasked] = useState(editing?.findings.some(({ secret }) => secret) ?? false);
  const [discarding, setDiscarding] = useState(false);
  const [file, setFile] = useState<NoteFile>(place === 'store' ? 'MEMORY.md' : place);
  const startsEphemeral = place === 'store' && !view.store.unavailable;
  // Until the user picks a tier, a new note follows the classifier.
  const [tier, setTier] = useState<Tier | undefined>(
    editing?.tier ?? (startsEphemeral ? 'ephemeral' : undefined),
  );
  const present = editing && view.notes.find((note) => sameNote(note, editing));
  const target = present && { place: present.place, entry: present.entry };
  const draft = useDeferredValue(text);
  const check = useApi(
    'notes.check',
    draft.trim() ? { profile, file, text: draft, tier, editing: target } : null,
  );
  const save = useAction(async (anyway?: boolean) => {
    const saving = target
      ? call('notes.edit', { profile, note: target, text, tier, file, anyway })
      : call('notes.add', { profile, file, text, tier, anyway });
    const { note } = await announce(saving, 'Saved');
    onSaved(note);
    onClose();
  });
  const proposal = check.data?.proposal;
  const shownTier = tier ?? proposal?.tier ?? 'core';
  const foreseen = check.data?.problem ?? check.error;
  // Past an overruled guess, saving may meet what the check did not reach.
  const problem = save.isPending
    ? null
    : foreseen?.details?.guess
      ? (save.error ?? foreseen)
      : (foreseen ?? save.error);
  const overtaken = editing && !present && !save.isPending;
  const dirty = text.trim() !== (editing?.text ?? '');
  const used = check.data?.used ?? null;
  const limit = view.files.find((each) => each.file === file)?.limits.total ?? 0;
  return (
    <Dialog
      title={editing ? 'Edit note' : 'Add a note'}
      isLocked={save.isPending}
      onClose={() => (dirty && !discarding ? setDiscarding(true) : onClose())}
      onSubmit={() => text.trim() && save.run()}
      pinned={
        discarding ? (
          <UnsavedDraft onDiscard={onClose} />
        ) : (
          problem && <RefusalBanner error={problem} onAnyway={() => save.run(true)} />
        )
      }
      footer={
        <>
          {shownTier !== 'ephemeral' && (!editing || editing.place === 'store') && (
            <Segmented
              label="File"
              options={NOTE_FILES.map((id) => ({ id, label: id }))}
              value={file}
              onChange={setFile}
            />
          )}
          <Spacer />
          <SubmitOrCancel
            label={overtaken ? 'Save as a new note' : 'Save'}
            keys="mod+enter"
            onCancel={onClose}
            isDisabled={!text.trim()}
            isPending={save.isPending}
          />
        </>
      }
    >
      {overtaken && (
        <Banner tone="warning">
          The note was changed or removed elsewhere meanwhile. Your draft is kept.
        </Banner>
      )}
      <TextField
        autoFocus
        label="Note"
        hideLabel
        placeholder="One thing that the agent should know"
        rows={Math.min(12, Math.max(4, text.split('\n').length))}
        isReadOnly={masked}
        value={masked ? maskSecrets(text, editing?.findings ?? []) : text}
        onChange={(typed) => {
          setText(typed);
          setTier(splitTag(typed.trimStart()).tier ?? tier);
          setDiscarding(false);
          save.reset();
        }}
      />
      {masked && <MaskedSecret onReveal={() => setMasked(false)} />}
      {check.data?.unsent && (
        <Banner tone="warning" title="The agent will not see this.">
          {check.data.unsent.reason}
        </Banner>
      )}
      <RadioCards
        label="How long should it stay?"
        className={styles.tiers}
        options={TIERS.map((id) => ({ id, ...TIER_LABELS[id] }))}
        value={shownTier}
        onChange={(chosen) => {
          setTier(chosen);
          // A tag that was typed would now say otherwise.
          if (splitTag(text.trimStart()).tier) setText(splitTag(text.trimStart()).text);
        }}
      />
      {check.data?.held && (
        <Banner tone="warning" title="It will stay until you remove it.">
          {check.data.held}
        </Banner>
      )}
      <p className={styles.proposal}>
        <Sparkles aria-hidden />
        <span>
          {proposal ? `Suggested: ${proposal.tier}. ${proposal.reason}` : 'A tier is suggested as you type.'}
        </span>
        {used !== null && (
          <span
            title={`Characters in ${file}, once saved`}
          >{`${formatCount(used)} / ${formatCount(limit)}`}</span>
        )}
      </p>
      {problem && <Demotions profile={profile} view={view} problem={problem} />}
    </Dialog>
  );
}
