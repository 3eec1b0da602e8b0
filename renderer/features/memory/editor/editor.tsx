import { type ReactNode, useState } from 'react';
import type { StoreInfo } from '../../../../shared/contract/stores.ts';
import type { FactDetail } from '../../../../shared/listing.ts';
import type { FactRequest, Named } from '../../../app/index.ts';
import { closeEditor, useApi, useSession } from '../../../app/index.ts';
import { Dialog, ErrorBanner } from '../../../ui/index.ts';
import { EditDialog } from './edit-dialog.tsx';
import { EndDialog } from './end-dialog.tsx';
import { RevertDialog } from './revert-dialog.tsx';
import { TextEditor } from './text-editor.tsx';

export function Editor(): ReactNode {
  const request = useSession((session) => session.editor);
  // The Notes feature has the dialog for a new note.
  if (!request || request.mode === 'addNote') return null;
  const key = JSON.stringify(request);
  return request.mode === 'text' ? (
    <TextEditor key={key} memory={request.memory} entry={request.ref} />
  ) : (
    <OpenEditor key={key} request={request} />
  );
}

/** The last good answer. A draft must outlive a read that fails. */
function useLastGood<Data>(data: Data | undefined): Data | undefined {
  const [kept, setKept] = useState(data);
  if (data !== undefined && data !== kept) setKept(data);
  return data ?? kept;
}

function OpenEditor({ request }: { request: FactRequest & { memory: Named } }): ReactNode {
  const { store } = request.memory;
  const infoQuery = useApi('stores.info', request.memory);
  const detailQuery = useApi(
    'facts.detail',
    request.mode === 'add' ? null : { store, factId: request.factId },
  );
  const info: StoreInfo | undefined = useLastGood(infoQuery.data);
  const detail: FactDetail | undefined = useLastGood(detailQuery.data);

  if (info && request.mode === 'add')
    return <EditDialog info={info} request={request} live={null} onClose={closeEditor} />;
  if (info && detail) {
    if (request.mode === 'end') return <EndDialog info={info} live={detail} onClose={closeEditor} />;
    if (request.mode === 'revert') return <RevertDialog info={info} live={detail} onClose={closeEditor} />;
    return <EditDialog info={info} request={request} live={detail} onClose={closeEditor} />;
  }
  const error = infoQuery.error ?? detailQuery.error;
  return (
    error && (
      <Dialog size="small" title="This fact cannot be edited" isDismissable onClose={closeEditor}>
        <ErrorBanner error={error} />
      </Dialog>
    )
  );
}
