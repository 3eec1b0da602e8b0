import { type ReactElement, type ReactNode, useState } from 'react';
import { create } from 'zustand';
import type { Replacement } from '../../../shared/contract/replace.ts';
import type { StoreInfo } from '../../../shared/contract/stores.ts';
import { countByKindInWords, factIdOf, type Ref } from '../../../shared/entries.ts';
import { call, editWithUndo, useAction, useApi } from '../../app/index.ts';
import {
  Banner,
  Button,
  Checkbox,
  Dialog,
  ErrorBanner,
  Muted,
  Segmented,
  Stack,
  SubmitOrCancel,
  TextField,
  useSettled,
  WordDiff,
} from '../../ui/index.ts';
import styles from './replace.module.css';

const PAGE = 100;
const TYPING_MS = 200;
const HOW = [
  { id: 'correct', label: 'It was wrong' },
  { id: 'change', label: 'It changed' },
] as const;

const useOpen = create<{ info: StoreInfo | null }>(() => ({ info: null }));

export const openReplace = (info: StoreInfo): void => useOpen.setState({ info });
const close = (): void => useOpen.setState({ info: null });

export function ReplaceOverlay(): ReactNode {
  const info = useOpen((open) => open.info);
  return info && <ReplaceDialog info={info} />;
}

function labelOf({ ref, kind, place, mirror }: Replacement): string {
  if (kind === 'fact') return `Fact #${factIdOf(ref)}`;
  if (kind === 'skill') return `Skill ${place}`;
  return `Note in ${place}${mirror ? `, and its mirror, fact #${factIdOf(mirror)}` : ''}`;
}

function ReplaceDialog({ info }: { info: StoreInfo }): ReactElement {
  const [old, setOld] = useState('');
  const [now, setNow] = useState('');
  const [how, setHow] = useState<'change' | 'correct'>('correct');
  const [unticked, setUnticked] = useState<ReadonlySet<Ref>>(new Set());
  const [shown, setShown] = useState(PAGE);
  const values = {
    store: info.path,
    profile: info.profile ?? undefined,
    old: useSettled(old, TYPING_MS),
    new: useSettled(now, TYPING_MS),
  };
  const isAsked = values.old.trim() !== '' && values.new.trim() !== '';
  const preview = useApi('replace.preview', isAsked ? values : null);
  const having = (isAsked && preview.data) || [];
  const found = having.filter(({ refusal }) => !refusal);
  const refused = having.filter(({ refusal }) => refusal);
  const ticked = found.filter(({ ref }) => !unticked.has(ref));
  // What is applied must be what is on the screen.
  const isInStep = values.old === old && values.new === now && !preview.isPlaceholderData;

  const apply = useAction(async () => {
    const entries = ticked.map(({ ref, revision }) => ({ ref, revision }));
    const outcome = await call('replace.apply', { ...values, entries, how });
    // As on the button, a note's mirror is not counted.
    const refs = outcome.replaced
      .filter(({ ref, kind }) => kind !== 'fact' || entries.some((entry) => entry.ref === ref))
      .map(({ ref }) => ref);
    if (refs.length > 0) await editWithUndo(info.path, outcome, `Replaced it in ${countByKindInWords(refs)}`);
    if (outcome.skipped.length === 0) close();
    return outcome.skipped;
  });
  const reasons = new Map(apply.data?.map(({ ref, reason }) => [ref, reason]));
  const tick = (refs: Ref[], on: boolean): void =>
    setUnticked(
      (before) => new Set(on ? [...before].filter((ref) => !refs.includes(ref)) : [...before, ...refs]),
    );
  const isReady = isInStep && ticked.length > 0;

  return (
    <Dialog
      title="Correct everywhere"
      description="Replace a value in every fact, note and skill that has it. Whole words match, whatever their case."
      size="large"
      onClose={close}
      isLocked={apply.isPending}
      onSubmit={() => isReady && apply.run()}
      footer={
        <SubmitOrCancel
          label={
            ticked.length > 0 ? `Replace in ${countByKindInWords(ticked.map(({ ref }) => ref))}` : 'Replace'
          }
          onCancel={close}
          isDisabled={!isReady}
          isPending={apply.isPending}
        />
      }
    >
      <Stack>
        <div className={styles.values}>
          <TextField autoFocus label="Old value" value={old} onChange={setOld} />
          <TextField label="New value" value={now} onChange={setNow} />
        </div>
        <ErrorBanner error={apply.error ?? preview.error} />
        {refused.length > 0 && (
          <Banner tone="warning" title={`It stays in ${countByKindInWords(refused.map(({ ref }) => ref))}.`}>
            {refused[0]?.refusal}
          </Banner>
        )}
        {reasons.size > 0 && (
          <Banner tone="warning" title={`It was not replaced in ${countByKindInWords([...reasons.keys()])}.`}>
            {[...new Set(reasons.values())].slice(0, 3).join(' ')}
          </Banner>
        )}
        {isAsked && isInStep && preview.data?.length === 0 && (
          <Muted>Nothing in this memory has that value.</Muted>
        )}
        {found.length > 0 && (
          <>
            <div className={styles.bar}>
              <Checkbox
                isSelected={ticked.length === found.length}
                isIndeterminate={ticked.length > 0 && ticked.length < found.length}
                onChange={(on) =>
                  tick(
                    found.map(({ ref }) => ref),
                    on,
                  )
                }
              >
                Tick all
              </Checkbox>
              {info.history && (
                <Segmented label="The old value" options={[...HOW]} value={how} onChange={setHow} />
              )}
            </div>
            <ul className={styles.entries}>
              {found.slice(0, shown).map((entry) => (
                <li key={entry.ref}>
                  <Checkbox isSelected={!unticked.has(entry.ref)} onChange={(on) => tick([entry.ref], on)}>
                    {labelOf(entry)}
                  </Checkbox>
                  <WordDiff before={entry.before} after={entry.after} className={styles.diff} />
                </li>
              ))}
            </ul>
            {found.length > shown && <Button onPress={() => setShown(shown + PAGE)}>Show more</Button>}
          </>
        )}
      </Stack>
    </Dialog>
  );
}
