import { CalendarX, SpellCheck } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { ForgetPreview } from '../../../shared/contract/forget.ts';
import { maskName } from '../../../shared/findings.ts';
import type { Progress } from '../../../shared/jobs.ts';
import type { FactDetail } from '../../../shared/listing.ts';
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
  store: string;
  preview: ForgetPreview;
  notice: Notice | undefined;
  elsewhere: ElsewhereProps;
  commit: { isPending: boolean; error: Error | null; progress: Progress | null };
  onConfirm(): void;
  onClose(): void;
}

export function PreviewStep({
  store,
  preview,
  notice,
  elsewhere,
  commit,
  onConfirm,
  onClose,
}: PreviewStepProps): ReactElement {
  const { facts, entities, profiles } = preview;
  const versions = facts.flatMap((fact) => fact.versions);
  const [only] = facts.length === 1 ? facts : [];
  const what = only ? `fact #${only.factId}` : plural(facts.length, 'fact');
  const { ticked, isSearching } = elsewhere.trace;
  const hasSecret = versions.some(({ findings }) => findings.some(({ secret }) => secret));
  const screened = versions.filter(({ findings }) => findings.length > 0);
  return (
    <ConfirmDialog
      title={`Forget ${what}${ticked.length > 0 ? ` and ${plural(ticked.length, 'copy', 'copies')}` : ''}?`}
      description="Every version is erased from this memory file, down to its bytes. Copies go only if you tick them."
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
      <section className={styles.part}>
        <h3>{plural(versions.length, 'version')}</h3>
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
        <Alternatives store={store} factId={only.factId} onLeave={onClose} />
      )}
      {!only && <Muted>If these are only out of date, End keeps their history and can be undone.</Muted>}
    </ConfirmDialog>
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
  store,
  factId,
  onLeave,
}: {
  store: string;
  factId: number;
  onLeave(): void;
}): ReactElement {
  const { data: info } = useApi('stores.info', { store });
  const instead = (mode: 'end' | 'correct') => (): void => {
    onLeave();
    openEditor({ mode, factId }, store);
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
