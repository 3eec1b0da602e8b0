import { type ReactElement, useState } from 'react';
import type { BulkOutcome } from '../../../shared/contract/memory.ts';
import type { Author } from '../../../shared/contract/review.ts';
import { countByKindInWords, type Ref, type Seen } from '../../../shared/entries.ts';
import type { EntryRow } from '../../../shared/listing.ts';
import type { Contribution } from '../../../shared/review.ts';
import { call, openForget, useJob, useMemory, useStoreInfo } from '../../app/index.ts';
import {
  Dialog,
  ErrorBanner,
  Muted,
  ProgressBar,
  RadioCards,
  Stack,
  SubmitOrCancel,
} from '../../ui/index.ts';
import { announce } from './use-verdicts.ts';

type Fate = 'end' | 'forget';

function fatesOf(added: EntryRow[], ended: EntryRow[]): { id: Fate; label: string; description: string }[] {
  const them = added.length + ended.length === 1 ? 'it' : 'them';
  const ends = added.some(({ rebuilt }) => rebuilt)
    ? 'New chats no longer get it. The timeline can put it back.'
    : 'No longer recalled. The history stays, and you can undo it.';
  const skills = added.some(({ kind }) => kind === 'skill')
    ? ' A skill stays, as it can only be forgotten.'
    : '';
  const ending =
    added.length > 0
      ? { label: `End ${them}`, description: ends + skills }
      : { label: `Leave ${them} ended`, description: 'Not recalled, but the text stays in the timeline.' };
  return [
    { id: 'end', ...ending },
    { id: 'forget', label: `Forget ${them}`, description: 'Erased for good, after a preview.' },
  ];
}

const refsOf = (rows: EntryRow[]): Ref[] => rows.map(({ ref }) => ref);
const seenOf = (rows: EntryRow[]): Seen[] => rows.map(({ ref, seq }) => ({ ref, seq }));

export function TakeBackDialog(props: {
  teacher: Author;
  contributions: Contribution[];
  onClose(): void;
}): ReactElement {
  const { teacher, contributions, onClose } = props;
  const [memory, info] = [useMemory(), useStoreInfo()];
  const thoseThatWere = (wanted: Contribution['outcome']): EntryRow[] =>
    contributions.filter(({ outcome }) => outcome === wanted).map(({ row }) => row);
  const [added, edited, removed] = [
    thoseThatWere('added'),
    thoseThatWere('edited'),
    thoseThatWere('removed'),
  ];
  const ended = thoseThatWere('added_ended');
  const revived = edited.filter(({ status }) => status === 'ended');
  const ending = added.filter(({ kind }) => kind !== 'skill');
  const [fate, setFate] = useState<Fate>(
    added.length + ended.length > 0 && ending.length === 0 ? 'forget' : 'end',
  );
  const endedPart =
    ended.length > 0
      ? `, of which ${ended.length} ${ended.length === 1 ? 'has ended but keeps its' : 'have ended but keep their'} text`
      : '';
  const job = useJob('review.takeBack');

  function report(outcome: BulkOutcome): Promise<void> {
    const done = Object.entries({ reverted: edited, 'put back': removed, ended: added }).flatMap(
      ([verb, rows]) => {
        const refs = refsOf(rows).filter((ref) => outcome.refs.includes(ref));
        return refs.length > 0 ? `${verb} ${countByKindInWords(refs)}` : [];
      },
    );
    return announce(memory.store, outcome, `Taken back: ${done.join(' and ')}`);
  }

  async function takeBack(): Promise<void> {
    // Additions go first, to make room in the notes for what comes back.
    const facts = seenOf([...(fate === 'end' ? ending : []), ...edited, ...removed]);
    if (fate === 'forget') {
      onClose();
      // The forget has a confirmation of its own, and nothing is written before that.
      return openForget(refsOf([...added, ...ended]), memory.store, async () => {
        if (facts.length > 0) await report(await call('review.takeBack', { ...memory, teacher, facts }));
      });
    }
    if (facts.length > 0) {
      const outcome = await job.run({ ...memory, teacher, facts });
      if (!outcome) return;
      await report(outcome);
    }
    onClose();
  }

  return (
    <Dialog
      title={`Take back what this ${teacher.kind} taught?`}
      isLocked={job.isPending}
      onClose={onClose}
      onSubmit={takeBack}
      footer={<SubmitOrCancel autoFocus label="Take back" isPending={job.isPending} onCancel={onClose} />}
    >
      <Stack>
        {edited.length > 0 && (
          <p>
            Its edits to {countByKindInWords(refsOf(edited))} will be reverted. The wording stays in the
            timeline.
          </p>
        )}
        {revived.length > 0 && (
          <p>That makes {countByKindInWords(refsOf(revived))} current again, which ended after its edit.</p>
        )}
        {removed.length > 0 && (
          <p>It removed {countByKindInWords(refsOf(removed))}, which will be put back.</p>
        )}
        {added.length + ended.length > 0 && (
          <RadioCards
            label={`It added ${countByKindInWords(refsOf([...added, ...ended]))}${endedPart}`}
            options={fatesOf(added, ended)}
            value={fate}
            onChange={setFate}
          />
        )}
        {info?.history && (
          <Muted>
            The store does not record who ended a fact, so one that this {teacher.kind} only ended stays
            ended.
          </Muted>
        )}
        {job.isPending && <ProgressBar progress={job.progress} onCancel={job.cancel} />}
        <ErrorBanner error={job.error} />
      </Stack>
    </Dialog>
  );
}
