import { type ReactElement, useState } from 'react';
import type { Edited } from '../../../../shared/contract/memory.ts';
import type { StoreInfo } from '../../../../shared/contract/stores.ts';
import { factIdOf } from '../../../../shared/entries.ts';
import { MASK } from '../../../../shared/findings.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import type { FactDetail } from '../../../../shared/listing.ts';
import type { FactRequest } from '../../../app/index.ts';
import { call, refresh, showFact, useAction, useFeatures, useSession } from '../../../app/index.ts';
import {
  Banner,
  Button,
  categoryName,
  Dialog,
  Muted,
  RefusalBanner,
  SubmitOrCancel,
  UnsavedDraft,
} from '../../../ui/index.ts';
import { headOf } from '../../timeline/versions.ts';
import { announce } from './announce.ts';
import { type Draft, draftOf, isReworded, saveDraft, unmask } from './draft.ts';
import { KindQuestion, LabelFields } from './draft-fields.tsx';
import { MovedOn } from './moved-on.tsx';
import { EndsItQuestion, SameTextQuestion, TrustRestarts } from './questions.tsx';
import { lengthOf, ScreenedField } from './screened-field.tsx';
import { useDraft } from './use-draft.ts';
import { useScreened } from './use-screened.ts';

interface EditDialogProps {
  info: StoreInfo;
  request: FactRequest;
  /** Null when adding. */
  live: FactDetail | null;
  onClose(): void;
}

export function EditDialog({ info, request, live, onClose }: EditDialogProps): ReactElement {
  const { path: store, history } = info;
  const features = useFeatures();
  const [prompt, setPrompt] = useState<
    'kind' | 'sameText' | 'discard' | { holder: number; anyway: boolean } | null
  >(null);

  const save = useAction(
    async (sent: Draft, { anyway = false, mayEnd = false }): Promise<Edited | undefined> => {
      if (asksKind && reworded && sent.kind === 'change' && !mayEnd) {
        const holder = await call('facts.holder', { store, text: sent.content });
        if (holder !== null && holder !== fact?.factId) return void setPrompt({ holder, anyway });
      }
      setPrompt(null);
      // Only this fact is waited for: the rest of a large memory may be slow to read again.
      const edit = await saveDraft(info, sent, fact, anyway).finally(() => refresh('facts.detail'));
      if (edit.status === 'past_version') return edit;
      onClose();
      await announce(store, edit);
      const { view, store: open } = useSession.getState();
      if (view.id === 'memory' && open === store) useSession.setState({ ref: edit.ref });
      const before = fact && headOf(fact)?.content;
      if (fact && before && reworded && (edit.status === 'changed' || edit.status === 'corrected')) {
        const change = { store, factId: fact.factId, kind: edit.status, before, after: sent.content.trim() };
        for (const feature of features) feature.afterEdit?.(change);
      }
      return edit;
    },
  );

  const kind = request.mode === 'change' || request.mode === 'correct' ? request.mode : null;
  const start = {
    ...(request.content !== undefined && { content: request.content }),
    kind: history ? kind : 'correct',
  };
  const { draft, setDraft, seen, movedOn, clashes, takenOver, isDirty, accept } = useDraft(
    live,
    start,
    save.isPending,
  );
  // The draft of a fact that has since been forgotten or merged can still be added as a new one.
  const fact = seen?.state === 'current' || seen?.state === 'ended' ? seen : null;
  const screened = useScreened(draft.content);

  function update(change: Partial<Draft>): void {
    setDraft({ ...draft, ...change });
    setPrompt(null);
    if (!save.isPending) save.reset();
  }

  const head = fact && headOf(fact);
  const resuming = fact?.state === 'ended';
  const reworded = !fact || isReworded(draft, fact);
  const asksKind = history && fact?.state === 'current';
  const masked = Boolean(head?.findings.some(({ secret }) => secret)) && draft.content.includes(MASK);
  const refused =
    masked || (screened?.text === draft.content && screened.findings.some((finding) => finding.refused));
  const length = lengthOf(draft.content);
  const blocked =
    movedOn || length === 0 || ((reworded || resuming) && (refused || length > LIMITS.factText));
  const earlier = save.data?.status === 'past_version' ? factIdOf(save.data.ref) : null;

  function submit(anyway = false): void {
    if (asksKind && reworded && !draft.kind) setPrompt('kind');
    else if (asksKind && !reworded && draft.kind === 'change' && draft.day) setPrompt('sameText');
    else if (anyway ? !movedOn : !blocked) void save.run(draft, { anyway });
  }

  const notices = (
    <>
      <RefusalBanner
        error={save.error?.code === 'stale' && movedOn ? null : save.error}
        onAnyway={() => submit(true)}
      />
      {earlier && (
        <Banner
          tone="warning"
          actions={
            <Button
              size="small"
              onPress={() => {
                onClose();
                showFact(earlier, store);
              }}
            >
              Show it
            </Button>
          }
        >
          Fact #{earlier} said this before. Edit or resume that one, so that its history stays together.
        </Banner>
      )}
      {prompt === 'sameText' && !movedOn && (
        <SameTextQuestion day={draft.day} onYes={() => save.run({ ...draft, kind: 'correct' }, {})} />
      )}
      {typeof prompt === 'object' && prompt && !movedOn && (
        <EndsItQuestion
          holder={prompt.holder}
          onYes={() => save.run(draft, { anyway: prompt.anyway, mayEnd: true })}
        />
      )}
      {prompt === 'discard' && <UnsavedDraft onDiscard={onClose} />}
    </>
  );
  const verb = !fact ? 'Add' : resuming ? 'Resume' : 'Edit';
  return (
    <Dialog
      title={fact ? `${verb} fact #${fact.factId}` : 'Add a fact'}
      description={
        resuming ? 'For what ended and is now true again. The gap stays in its history.' : undefined
      }
      isLocked={save.isPending}
      onClose={() => (isDirty && prompt !== 'discard' ? setPrompt('discard') : onClose())}
      onSubmit={() => submit()}
      pinned={(save.error || earlier || (prompt && prompt !== 'kind')) && notices}
      footer={
        <SubmitOrCancel
          label={verb === 'Edit' ? 'Save' : verb}
          onCancel={onClose}
          isPending={save.isPending}
          isDisabled={blocked}
          keys="enter"
        />
      }
    >
      {movedOn && seen && live && !save.isPending && (
        <MovedOn seen={seen} live={live} acceptLabel="Keep my draft" onAccept={accept} onDiscard={onClose}>
          {clashes.includes('category') && (
            <p>
              Its category is now {categoryName(draftOf(live).category)}, and your draft has{' '}
              {categoryName(draft.category)}.
            </p>
          )}
        </MovedOn>
      )}
      <ScreenedField
        label={movedOn ? 'Your draft' : 'Fact'}
        value={draft.content}
        onChange={(content) => update({ content })}
        screened={screened}
        keepsHistory={history}
        onAnyway={reworded || resuming ? () => submit(true) : undefined}
        onReveal={masked && head ? () => update({ content: unmask(draft.content, head) }) : undefined}
      />
      {asksKind && (
        <KindQuestion
          kind={draft.kind}
          hasStart={Boolean(draft.day || head?.validFrom)}
          unanswered={prompt === 'kind'}
          onChange={(kind) => update({ kind })}
        />
      )}
      {asksKind && reworded && (draft.kind === 'change' || fact.correctionRestartsTrust) && (
        <TrustRestarts detail={fact} />
      )}
      {takenOver.length > 0 && (
        <Banner tone="accent">
          Its {new Intl.ListFormat('en-GB').format(takenOver)} changed while you had it open, and your draft
          now includes that.
        </Banner>
      )}
      {fact && !history && (
        <Muted>This file keeps no history. The old text stays only if a chat has it.</Muted>
      )}
      <LabelFields
        draft={draft}
        info={info}
        start={asksKind && (draft.kind !== 'change' || !reworded) ? head?.validFrom : null}
        onChange={update}
      />
    </Dialog>
  );
}
