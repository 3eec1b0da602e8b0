import { type ReactNode, useState } from 'react';
import type { StoreInfo } from '../../../../shared/contract/stores.ts';
import type { FactDetail } from '../../../../shared/listing.ts';
import { type EditorRequest, useApi, useSession } from '../../../app/index.ts';
import { Dialog, ErrorBanner } from '../../../ui/index.ts';
import { EditDialog } from './edit-dialog.tsx';
import { EndDialog } from './end-dialog.tsx';
import { RevertDialog } from './revert-dialog.tsx';

const close = (): void => useSession.setState({ editor: null });

export function Editor(): ReactNode {
  const request = useSession((session) => session.editor);
  return request && <OpenEditor key={JSON.stringify(request)} request={request} />;
}

/** The last good answer. A draft must outlive a read that fails. */
function useLastGood<Data>(data: Data | undefined): Data | undefined {
  const [kept, setKept] = useState(data);
  if (data !== undefined && data !== kept) setKept(data);
  return data ?? kept;
}

function OpenEditor({ request }: { request: EditorRequest & { store: string } }): ReactNode {
  const { store } = request;
  const infoQuery = useApi('stores.info', { store });
  const detailQuery = useApi(
    'facts.detail',
    request.mode === 'add' ? null : { store, factId: request.factId },
  );
  const info: StoreInfo | undefined = useLastGood(infoQuery.data);
  const detail: FactDetail | undefined = useLastGood(detailQuery.data);

  if (info && request.mode === 'add')
    return <EditDialog info={info} request={request} live={null} onClose={close} />;
  if (info && detail) {
    if (request.mode === 'end') return <EndDialog info={info} live={detail} onClose={close} />;
    if (request.mode === 'revert') return <RevertDialog info={info} live={detail} onClose={close} />;
    return <EditDialog info={info} request={request} live={detail} onClose={close} />;
  }
  const error = infoQuery.error ?? detailQuery.error;
  return (
    error && (
      <Dialog size="small" title="This fact cannot be edited" isDismissable onClose={close}>
        <ErrorBanner error={error} />
      </Dialog>
    )
  );
}
