import { type ReactElement, useState } from 'react';
import { type ConversationName, REDACTED } from '../../../shared/conversations.ts';
import { call, refresh, useAction, useApi } from '../../app/index.ts';
import { Banner, Checkbox, ConfirmDialog, Loaded, plural, Stack, toast } from '../../ui/index.ts';
import { Bubble } from './messages.tsx';

interface DialogProps {
  name: ConversationName;
  onClose(): void;
}

interface Preview<Data> {
  data: Data | undefined;
  isFetching: boolean;
  isError: boolean;
  refetch(): unknown;
}

/** Commits what the preview shows. `commit` gives the words for the toast. */
function useCommit<Data>(
  preview: Preview<Data>,
  onClose: () => void,
  commit: (data: Data) => Promise<string>,
) {
  const { run, isPending, error } = useAction(async () => {
    if (!preview.data) return;
    try {
      toast(await commit(preview.data));
    } catch (failure) {
      // What the user confirms next must be what is there now.
      preview.refetch();
      throw failure;
    }
    onClose();
    void Promise.all([refresh('conversations.list'), refresh('conversations.read')]);
  });
  const isDisabled = !preview.data || preview.isFetching || preview.isError;
  return { onConfirm: run, onClose, isPending, error, isDisabled };
}

function BeyondReach(): ReactElement {
  return (
    <Banner tone="warning" title="Redis’s own dump files are beyond our reach.">
      Its snapshots, append-only file and backups keep the text until Redis rewrites them. So may the agent’s
      logs and the model’s provider.
    </Banner>
  );
}

export function RedactDialog({ name: { key }, id, onClose }: DialogProps & { id: string }): ReactElement {
  const [wholeTurn, setWholeTurn] = useState(true);
  const preview = useApi('conversations.previewRedact', { key, id, wholeTurn });
  const guard = useCommit(preview, onClose, async ({ messages, token }) => {
    const ids = messages.map((message) => message.id);
    const { redacted } = await call('conversations.redact', { key, ids, token });
    return `Redacted ${plural(redacted, 'message')}.`;
  });
  return (
    <ConfirmDialog
      {...guard}
      title={wholeTurn ? 'Redact this turn?' : 'Redact this message?'}
      description={`The text is replaced with “${REDACTED}”. The order and the expiry stay as they are.`}
      word="redact"
      confirmLabel={`Redact ${plural(preview.data?.messages.length ?? 1, 'message')}`}
      pinned={
        <>
          <BeyondReach />{' '}
          <Checkbox isSelected={wholeTurn} onChange={setWholeTurn}>
            The whole turn, since a reply often repeats the question
          </Checkbox>
        </>
      }
    >
      <Stack>
        <Loaded query={preview}>
          {({ messages }) =>
            messages.map((message) => <Bubble key={message.id} message={message} asStored />)
          }
        </Loaded>
      </Stack>
    </ConfirmDialog>
  );
}

export function DeleteDialog({ name: { key, connectionId }, onClose }: DialogProps): ReactElement {
  const preview = useApi('conversations.previewDelete', { key });
  const guard = useCommit(preview, onClose, async ({ token }) => {
    await call('conversations.delete', { key, token });
    return 'Deleted the conversation.';
  });
  return (
    <ConfirmDialog
      {...guard}
      title="Delete this conversation?"
      description="The agent starts afresh with this person. A turn that is under way may still be saved afterwards."
      word="delete"
      confirmLabel="Delete conversation"
      pinned={<BeyondReach />}
    >
      <Stack>
        <Loaded query={preview}>
          {({ count, latest }) => (
            <>
              <p>
                <strong>{plural(count, 'message')}</strong> will go from <bdi>{connectionId}</bdi>, ending
                with:
              </p>
              {latest.map((message) => (
                <Bubble key={message.id} message={message} asStored={false} />
              ))}
            </>
          )}
        </Loaded>
      </Stack>
    </ConfirmDialog>
  );
}
