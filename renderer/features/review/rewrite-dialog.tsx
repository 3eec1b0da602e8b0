import { createContext, type ReactElement, type ReactNode, useDeferredValue, useState } from 'react';
import type { Rewrite } from '../../../shared/contract/review.ts';
import type { Ref } from '../../../shared/entries.ts';
import { countByKindInWords } from '../../../shared/entries.ts';
import { maskSecrets } from '../../../shared/findings.ts';
import type { Evidence, Judged } from '../../../shared/review.ts';
import type { ShownText } from '../../../shared/trace.ts';
import { call, refresh, useAction, useApi, useMemory } from '../../app/index.ts';
import {
  Banner,
  Dialog,
  formatCount,
  MaskedSecret,
  RefusalBanner,
  Segmented,
  Spacer,
  SubmitOrCancel,
  TextField,
  UnsavedDraft,
} from '../../ui/index.ts';
import { joinClaims } from './claims.ts';
import { ComparedText } from './compared-text.tsx';
import styles from './review.module.css';
import { announce } from './use-verdicts.ts';

export interface Draft {
  title: string;
  /** One of them takes the text, and the others go. */
  entries: Judged[];
  /** Those that are shown. */
  rows: Evidence[];
  target: Ref;
  /** The clauses that the text starts with. */
  start: ShownText[];
}

export const OpenDraft = createContext<(draft: Draft) => void>(() => {});

/** Holds the editor above the inbox, so that a draft outlives its item when the agent writes meanwhile. */
export function Drafts({ children }: { children: ReactNode }): ReactElement {
  const [draft, setDraft] = useState<Draft | null>(null);
  return (
    <OpenDraft value={setDraft}>
      {children}
      {draft && <RewriteDialog draft={draft} onClose={() => setDraft(null)} />}
    </OpenDraft>
  );
}

const placeOf = (row: Evidence): string => (row.kind === 'fact' ? `Fact #${row.factId}` : row.place);

/** One entry for each place that the text could go to, `target` among them. */
function targetsOf({ rows, target }: Draft): Evidence[] {
  const preferred = [...rows].sort((a, b) => Number(b.ref === target) - Number(a.ref === target));
  const where = (row: Evidence): string => (row.kind === 'fact' ? '' : row.place);
  return preferred.filter((row) => row === preferred.find((other) => where(other) === where(row)));
}

function RewriteDialog({ draft, onClose }: { draft: Draft; onClose(): void }): ReactElement {
  const { entries, rows, start } = draft;
  const memory = useMemory();
  const initial = joinClaims(start, ({ text }) => text);
  const [text, setText] = useState(initial);
  const [target, setTarget] = useState(draft.target);
  const [masked, setMasked] = useState(start.some(({ findings }) => findings.some(({ secret }) => secret)));
  const [discarding, setDiscarding] = useState(false);
  const going = entries.filter(({ ref }) => ref !== target);
  const verdictOf = (content: string): Rewrite => ({
    kind: 'rewrite',
    keep: entries.find(({ ref }) => ref === target) as Judged,
    facts: going,
    content,
  });
  const typed = useDeferredValue(text);
  const check = useApi('review.check', typed.trim() ? { ...memory, verdict: verdictOf(typed) } : null);
  const save = useAction(async (anyway?: boolean) => {
    const outcome = await call('review.decide', { ...memory, verdict: verdictOf(text), anyway });
    await announce(memory.store, outcome, ['Saved.', ...(outcome.notices ?? [])].join(' '));
    await refresh('review.inbox');
    onClose();
  });
  const problem = save.isPending ? null : (save.error ?? check.data?.problem ?? check.error);
  const targets = targetsOf(draft);
  const kept = rows.find(({ ref }) => ref === target) as Evidence;
  const replaced = going.length > 0 ? countByKindInWords(entries.map(({ ref }) => ref)) : `the ${kept.kind}`;
  const { used = null, limit = 0, unsent } = check.data ?? {};
  return (
    <Dialog
      size="large"
      title={draft.title}
      description={`This text takes the place of ${replaced}. You can undo it.`}
      isLocked={save.isPending}
      onClose={() => (text !== initial && !discarding ? setDiscarding(true) : onClose())}
      onSubmit={() => text.trim() && save.run()}
      pinned={
        discarding ? (
          <UnsavedDraft onDiscard={onClose} />
        ) : problem?.code === 'stale' ? (
          <Banner tone="warning" title="One of these was changed or removed meanwhile.">
            Nothing was written. Your draft is still here, to copy from.
          </Banner>
        ) : (
          problem && <RefusalBanner error={problem} onAnyway={() => save.run(true)} />
        )
      }
      footer={
        <>
          {targets.length > 1 && (
            <Segmented
              label="Where it is kept"
              options={targets.map((row) => ({ id: row.ref, label: placeOf(row) }))}
              value={target}
              onChange={(ref) => {
                setTarget(ref);
                save.reset();
              }}
            />
          )}
          {used !== null && (
            <span className={styles.details}>
              {formatCount(used)} / {formatCount(limit)} characters
              {kept.kind !== 'fact' && ` in ${kept.place}`}
            </span>
          )}
          <Spacer />
          <SubmitOrCancel
            label="Save"
            keys="mod+enter"
            onCancel={onClose}
            isDisabled={!text.trim()}
            isPending={save.isPending}
          />
        </>
      }
    >
      <TextField
        autoFocus
        hideLabel
        label="New text"
        rows={4}
        isReadOnly={masked}
        value={masked ? joinClaims(start, (claim) => maskSecrets(claim.text, claim.findings)) : text}
        onChange={(next) => {
          setText(next);
          setDiscarding(false);
          save.reset();
        }}
      />
      {masked && <MaskedSecret onReveal={() => setMasked(false)} />}
      {unsent && (
        <Banner tone="warning" title="The agent will not see this.">
          {unsent.reason}
        </Banner>
      )}
      <dl className={styles.originals}>
        {rows.map((row, at) => (
          <div key={row.ref}>
            <dt>{placeOf(row)}</dt>
            <dd>
              <ComparedText row={row} against={rows[at === 0 ? 1 : 0]?.ref} />
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
