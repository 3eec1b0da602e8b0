import type { ReactElement, ReactNode } from 'react';
import { useState } from 'react';
import type { Ref } from '../../../../shared/entries.ts';
import { kindOfRef } from '../../../../shared/entries.ts';
import { maskSecrets } from '../../../../shared/findings.ts';
import type { DocumentDetail } from '../../../../shared/listing.ts';
import type { Named } from '../../../app/index.ts';
import {
  call,
  closeEditor,
  editWithUndo,
  refresh,
  useAction,
  useApi,
  useSession,
} from '../../../app/index.ts';
import {
  Banner,
  Button,
  Dialog,
  ErrorBanner,
  KIND_LABELS,
  MaskedSecret,
  RefusalBanner,
  Row,
  Stack,
  SubmitOrCancel,
  TextField,
  UnsavedDraft,
  WordDiff,
} from '../../../ui/index.ts';
import styles from './editor.module.css';

/** A note or a skill, as plain text. */
export function TextEditor({ memory, entry }: { memory: Named; entry: Ref }): ReactNode {
  const { data: live, error, isFetching } = useApi('memory.document', { ...memory, ref: entry });
  // The draft outlives whatever the agent does to the file.
  const [first, setFirst] = useState<DocumentDetail | null>(null);
  if (live && !first && !isFetching) setFirst(live);
  if (first) return <TextDialog memory={memory} first={first} live={live ?? null} />;
  return (
    (error || live === null) && (
      <Dialog
        size="small"
        title={`This ${kindOfRef(entry)} cannot be edited`}
        isDismissable
        onClose={closeEditor}
      >
        <ErrorBanner error={error ?? { message: 'It has been changed or removed.' }} />
      </Dialog>
    )
  );
}

function TextDialog({
  memory,
  first,
  live,
}: {
  memory: Named;
  first: DocumentDetail;
  live: DocumentDetail | null;
}): ReactElement {
  const { kind } = first;
  const [seen, setSeen] = useState(first);
  const [text, setText] = useState(first.content);
  const [masked, setMasked] = useState(first.findings.some(({ secret }) => secret));
  const [discarding, setDiscarding] = useState(false);

  const save = useAction(async (anyway?: boolean) => {
    const { ref, revision } = seen;
    const saving = call('memory.edit', {
      ...memory,
      ref,
      revision,
      draft: { content: text },
      anyway,
    }).finally(() => refresh('memory.document'));
    const edit = await editWithUndo(memory.store, saving, ({ status, notices = [] }) =>
      status === 'unchanged' ? 'Nothing was different' : ['Saved.', ...notices].join(' '),
    );
    if (useSession.getState().ref === ref) useSession.setState({ ref: edit.ref });
    closeEditor();
  });

  const movedOn = live?.revision !== seen.revision && !save.isPending;
  const dirty = text !== first.content;
  const error = movedOn && save.error?.code === 'stale' ? null : save.error;
  return (
    <Dialog
      size={kind === 'skill' ? 'large' : 'medium'}
      title={`Edit ${kind}`}
      description={<bdi>{kind === 'skill' ? first.place : `In ${first.place}`}</bdi>}
      isLocked={save.isPending}
      onClose={() => (dirty && !discarding ? setDiscarding(true) : closeEditor())}
      onSubmit={() => !movedOn && text.trim() && save.run()}
      pinned={
        discarding ? (
          <UnsavedDraft onDiscard={closeEditor} />
        ) : (
          error && <RefusalBanner error={error} onAnyway={() => save.run(true)} />
        )
      }
      footer={
        <SubmitOrCancel
          label="Save"
          keys="mod+enter"
          onCancel={closeEditor}
          isDisabled={movedOn || !text.trim()}
          isPending={save.isPending}
        />
      }
    >
      {movedOn && (
        <Banner
          tone="warning"
          title={`This ${kind} was ${live ? 'changed' : 'changed or removed'} while you had it open.`}
        >
          {live ? (
            <Stack>
              <WordDiff
                before={seen.content}
                after={live.content}
                beforeFindings={seen.findings}
                afterFindings={live.findings}
              />
              <Row>
                <Button size="small" onPress={() => setSeen(live)}>
                  Overwrite it with my draft
                </Button>
              </Row>
            </Stack>
          ) : (
            'Your draft is still below, to copy from.'
          )}
        </Banner>
      )}
      <TextField
        autoFocus
        hideLabel
        label={KIND_LABELS[kind].one}
        mono={kind === 'skill'}
        className={styles.text}
        rows={kind === 'skill' ? 18 : 5}
        isReadOnly={masked}
        value={masked ? maskSecrets(text, first.findings) : text}
        onChange={(typed) => {
          setText(typed);
          setDiscarding(false);
          save.reset();
        }}
      />
      {masked && <MaskedSecret onReveal={() => setMasked(false)} />}
    </Dialog>
  );
}
