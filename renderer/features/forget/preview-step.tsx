import { CalendarX, SpellCheck } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { ForgetPreview } from '../../../shared/contract/forget.ts';
import type { EntryKind } from '../../../shared/entries.ts';
import { countByKindInWords, factRef } from '../../../shared/entries.ts';
import { maskName } from '../../../shared/findings.ts';
import type { Progress } from '../../../shared/jobs.ts';
import type { DocumentDetail, FactDetail } from '../../../shared/listing.ts';
import { REWRITES_TABLE } from '../../../shared/trace.ts';
import type { Named } from '../../app/index.ts';
import { openEditor, useApi } from '../../app/index.ts';
import {
  Badge,
  Banner,
  Button,
  ConfirmDialog,
  FramedList,
  MemoryText,
  Muted,
  ProgressBar,
  plural,
  Row,
  ShowMore,
} from '../../ui/index.ts';
import { StatusBadge } from '../timeline/version-list.tsx';
import { Elsewhere, type ElsewhereProps } from './elsewhere.tsx';
import styles from './forget.module.css';

/** Why a confirmation erased nothing. */
const NOTICES = {
  stale: 'Something changed after the last preview. This is what would go now.',
  copies: 'The search has since found copies. Tick those that should go too, then confirm again.',
};

export type Notice = keyof typeof NOTICES;

interface PreviewStepProps {
  memory: Named;
  preview: ForgetPreview;
  notice: Notice | undefined;
  elsewhere: ElsewhereProps;
  commit: { isPending: boolean; error: Error | null; progress: Progress | null };
  onConfirm(): void;
  onClose(): void;
}

export function PreviewStep({
  memory,
  preview,
  notice,
  elsewhere,
  commit,
  onConfirm,
  onClose,
}: PreviewStepProps): ReactElement {
  const { facts, documents, entities, profiles } = preview;
  const versions = facts.flatMap((fact) => fact.versions);
  const refs = [...documents.map(({ ref }) => ref), ...facts.map(({ factId }) => factRef(factId))];
  const [only] = refs.length === 1 ? facts : [];
  const what = only
    ? `fact #${only.factId}`
    : refs.length === 1
      ? `this ${documents[0]?.kind}`
      : countByKindInWords(refs);
  const has = (kind: EntryKind): boolean => documents.some((document) => document.kind === kind);
  const how = [
    facts.length > 0 && 'Every version is erased from this memory file, down to its bytes.',
    has('note') && 'A note is taken out of its file.',
    has('skill') && 'A skill’s folder is deleted.',
    has('row') && REWRITES_TABLE,
  ];
  const { ticked, isSearching } = elsewhere.trace;
  const hasSecret = [...versions, ...documents].some(({ findings }) => findings.some(({ secret }) => secret));
  const screened = versions.filter(({ findings }) => findings.length > 0);
  return (
    <ConfirmDialog
      title={`Forget ${what}${ticked.length > 0 ? `, with ${plural(ticked.length, 'copy', 'copies')}` : ''}?`}
      description={[...how.filter(Boolean), 'Copies go only if you tick them.'].join(' ')}
      size="large"
      word="forget"
      confirmLabel="Forget for good"
      isPending={commit.isPending}
      error={commit.error}
      pinned={commit.isPending && !isSearching && <ProgressBar label="Erasing" progress={commit.progress} />}
      onConfirm={onConfirm}
      onClose={onClose}
    >
      {notice && (
        <Banner tone="warning" title="Nothing was erased.">
          {NOTICES[notice]}
        </Banner>
      )}
      {profiles.length > 1 && (
        <Banner tone="warning" title="This file is shared.">
          The profiles {new Intl.ListFormat('en').format(profiles)} all lose it.
        </Banner>
      )}
      {preview.large && (
        <Banner tone="warning" title="This file is large.">
          Rewriting it may keep the agent waiting until it gives up on a write. Choose a quiet moment.
        </Banner>
      )}
      {hasSecret && (
        <Banner tone="warning" title="Rotate this secret too.">
          Forgetting cannot take it back from a model provider that has already seen it.
        </Banner>
      )}
      {documents.length > 0 && (
        <section className={styles.part}>
          <h3>{countByKindInWords(documents.map(({ ref }) => ref))}</h3>
          <ShowMore items={documents}>
            {(shown) => (
              <FramedList>
                {shown.map((document) => (
                  <DocumentLine key={document.ref} document={document} />
                ))}
              </FramedList>
            )}
          </ShowMore>
        </section>
      )}
      {facts.length > 0 && (
        <section className={styles.part}>
          <h3>
            {plural(versions.length, 'version')}
            {documents.some(({ mirror }) => mirror) && ', with the note’s own copy in the fact store'}
          </h3>
          <ShowMore items={facts}>
            {(shown) => (
              <FramedList>
                {shown.map((fact) => (
                  <FactVersions key={fact.factId} fact={fact} />
                ))}
              </FramedList>
            )}
          </ShowMore>
        </section>
      )}
      {entities.length > 0 && (
        <section className={styles.part}>
          <h3>{plural(entities.length, 'name')} that no other fact mentions</h3>
          <ShowMore items={entities}>
            {(shown) => (
              <Row>
                {shown.map((name) => (
                  <Badge key={name}>
                    <MemoryText text={maskName(name, screened)} lines={1} />
                  </Badge>
                ))}
              </Row>
            )}
          </ShowMore>
        </section>
      )}
      <Elsewhere {...elsewhere} />
      {only?.state === 'current' && !hasSecret && !commit.isPending && (
        <Alternatives memory={memory} factId={only.factId} onLeave={onClose} />
      )}
      {!only && documents.length === 0 && (
        <Muted>If these are only out of date, End keeps their history and can be undone.</Muted>
      )}
    </ConfirmDialog>
  );
}

function DocumentLine({ document }: { document: DocumentDetail }): ReactElement {
  const { kind, place, content, findings, otherFiles } = document;
  return (
    <li className={styles.version}>
      <span className={styles.id}>
        <bdi>{place}</bdi>
      </span>
      <div>
        <MemoryText text={content} findings={findings} lines={kind === 'skill' ? 6 : undefined} />
        {otherFiles.length > 0 && (
          <Muted>
            With {plural(otherFiles.length, 'other file')}: {otherFiles.slice(0, 12).join(', ')}
            {otherFiles.length > 12 && ', …'}
          </Muted>
        )}
      </div>
    </li>
  );
}

function FactVersions({ fact }: { fact: FactDetail }): ReactNode {
  return [...fact.versions].reverse().map((version) => (
    <li key={version.seq} className={styles.version}>
      <span className={styles.id}>
        #{fact.factId} v{version.seq}
      </span>
      <MemoryText text={version.content} findings={version.findings} />
      <StatusBadge status={version.status} />
    </li>
  ));
}

/** Neither is offered for a secret, which both would leave in the history. */
function Alternatives({
  memory,
  factId,
  onLeave,
}: {
  memory: Named;
  factId: number;
  onLeave(): void;
}): ReactElement {
  const { data: info } = useApi('stores.info', memory);
  const instead = (mode: 'end' | 'correct') => (): void => {
    onLeave();
    openEditor({ mode, factId }, memory.store);
  };
  return (
    <div className={styles.alternatives}>
      <Muted>
        {info?.history ? 'Only out of date, or wrong? These keep the history.' : 'Is it only wrong?'}
      </Muted>
      {info?.history && (
        <Button size="small" icon={CalendarX} onPress={instead('end')}>
          End instead
        </Button>
      )}
      <Button size="small" icon={SpellCheck} onPress={instead('correct')}>
        Correct instead
      </Button>
    </div>
  );
}
