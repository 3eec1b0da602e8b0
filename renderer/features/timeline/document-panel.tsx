import clsx from 'clsx';
import { Copy, Eraser, FileX, Pencil, Trash2, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Ref } from '../../../shared/entries.ts';
import { factIdOf, KIND_CAN, kindOfRef, NO_EDIT } from '../../../shared/entries.ts';
import { Failure } from '../../../shared/failure.ts';
import { isDangerous, maskSecrets } from '../../../shared/findings.ts';
import type { DocumentDetail } from '../../../shared/listing.ts';
import type { Command } from '../../app/index.ts';
import {
  call,
  editWithUndo,
  FactLink,
  openEditorOf,
  openForget,
  useApi,
  useCommands,
  useMemory,
  useOpenStore,
  useReveal,
  useSession,
} from '../../app/index.ts';
import {
  Banner,
  copyText,
  describeEnded,
  EmptyState,
  fileName,
  formatDay,
  IconButton,
  Loaded,
  MemoryText,
  Muted,
  plural,
  reasonsOf,
  Spacer,
  titleOf,
  toast,
} from '../../ui/index.ts';
import { GivenTo } from '../chats/given-to.tsx';
import { SaidAgainIn } from '../consolidation/said-again.tsx';
import { ActionBar } from './fact-actions.tsx';
import styles from './fact-panel.module.css';
import { HEADLINE } from './fact-panel.tsx';
import { GoneEntry } from './gone-entry.tsx';
import { RebuiltTimeline, useRebuilt } from './rebuilt-timeline.tsx';

interface DocumentPanelProps {
  entry: Ref;
  /** A selection in the table has the keys. */
  yieldKeys: boolean;
  onClose(): void;
}

/** Any entry but a fact of the store, beside the list. */
export function DocumentPanel({ entry, yieldKeys, onClose }: DocumentPanelProps): ReactElement {
  const query = useApi('memory.document', { ...useMemory(), ref: entry });
  const kind = kindOfRef(entry);
  const [title, group] = [titleOf(entry), `This ${kind}`];
  useCommands([
    {
      id: 'fact.close',
      title: `Close the ${kind}`,
      group,
      keysOnly: true,
      keys: yieldKeys ? undefined : 'escape',
      run: onClose,
    },
  ]);
  return (
    <aside className={styles.panel} aria-label={title} aria-busy={query.isPlaceholderData}>
      <div className={styles.header}>
        <h2>{title}</h2>
        <Spacer />
        <IconButton icon={X} label={`Close the ${kind}`} keys="escape" onPress={onClose} />
      </div>
      <Loaded query={query}>
        {(detail) =>
          detail ? (
            // Until the next one has loaded, a key must not act on the one before.
            <Body key={detail.ref} detail={detail} yieldKeys={yieldKeys || query.isPlaceholderData} />
          ) : (
            <GoneEntry entry={entry}>
              <EmptyState icon={FileX} title={`This ${kind} is no longer there`}>
                It has been reworded or removed.
              </EmptyState>
            </GoneEntry>
          )
        }
      </Loaded>
    </aside>
  );
}

function useActions({ ref, kind, seq, content, findings }: DocumentDetail): (Command & { label?: string })[] {
  const memory = useMemory();
  const edit = { group: `This ${kind}`, isDisabled: useOpenStore().readOnly?.code === 'bad_config' };

  async function remove(): Promise<void> {
    const outcome = await call('memory.bulk', { ...memory, facts: [{ ref, seq }], action: { kind: 'end' } });
    const [skipped] = outcome.skipped;
    if (skipped) throw new Failure('refused', skipped.reason);
    useSession.setState({ ref: null });
    await editWithUndo(memory.store, outcome, describeEnded(outcome.refs));
  }

  async function copy(): Promise<void> {
    if (await copyText(maskSecrets(content, findings))) toast('Copied');
  }

  return [
    ...(KIND_CAN[kind].edit
      ? [
          {
            ...edit,
            id: 'fact.edit',
            title: 'Edit…',
            label: 'Edit',
            icon: Pencil,
            keys: 'e',
            run: () => openEditorOf(ref, 'edit'),
          },
        ]
      : []),
    ...(KIND_CAN[kind].end
      ? [
          {
            ...edit,
            id: 'fact.end',
            title: 'Remove from its file',
            label: 'Remove',
            icon: Trash2,
            keys: 'shift+e',
            run: remove,
          },
        ]
      : []),
    {
      ...edit,
      id: 'fact.forget',
      title: 'Forget…',
      label: 'Forget',
      icon: Eraser,
      keys: 'backspace',
      run: () => openForget([ref]),
    },
    { id: 'fact.copy', title: 'Copy the text', group: edit.group, icon: Copy, keys: 'y', run: copy },
  ];
}

function Body({ detail, yieldKeys }: { detail: DocumentDetail; yieldKeys: boolean }): ReactElement {
  const { kind, content, findings, place, path, mirror, otherFiles, recordedOn } = detail;
  const { timeline } = useRebuilt(detail.ref);
  const reveal = useReveal(`This ${kind}`, findings);
  const text = (
    <MemoryText
      className={clsx(
        styles.content,
        (kind === 'skill' || content.length > HEADLINE) && styles.prose,
        kind === 'skill' && styles.file,
      )}
      text={content}
      findings={findings}
      revealRef={reveal}
    />
  );
  return (
    <div className={styles.body}>
      <div className={styles.summary}>
        {kind === 'skill' ? <MemoryText className={styles.content} text={place} /> : text}
        {isDangerous(findings) && (
          <Banner tone="danger" title="Dangerous.">
            {reasonsOf(findings).join(' ')}
          </Banner>
        )}
        <ActionBar actions={useActions(detail)} yieldKeys={yieldKeys} />
        <dl className={styles.properties}>
          {detail.abstract && (
            <>
              <dt>Recalled as</dt>
              <dd>
                <MemoryText {...detail.abstract} />
              </dd>
            </>
          )}
          <dt>{kind === 'row' ? 'Table' : 'File'}</dt>
          <dd title={path}>{kind === 'note' ? place : fileName(path)}</dd>
          {otherFiles.length > 0 && (
            <>
              <dt>Beside it</dt>
              <dd title={otherFiles.join('\n')}>{plural(otherFiles.length, 'other file')}</dd>
            </>
          )}
          {!timeline && (
            <>
              <dt>Recorded</dt>
              <dd>{kind === 'row' ? formatDay(recordedOn) : `On or before ${formatDay(recordedOn)}`}</dd>
            </>
          )}
          {mirror && (
            <>
              <dt>Kept twice</dt>
              <dd>
                Also as fact <FactLink factId={factIdOf(mirror) ?? 0} />
              </dd>
            </>
          )}
        </dl>
        {kind === 'skill' && text}
        {kind === 'row' && <Muted>{NO_EDIT}</Muted>}
      </div>
      {kind !== 'row' && (
        <>
          <RebuiltTimeline entry={detail.ref} />
          <SaidAgainIn entry={detail.ref} />
          <GivenTo entry={detail.ref} />
        </>
      )}
    </div>
  );
}
