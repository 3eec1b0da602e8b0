import { Copy, RotateCw } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { accessLine, agentAccess } from '../../../shared/agent-access.ts';
import { BEYOND_REACH, type Erasure } from '../../../shared/trace.ts';
import { useJob } from '../../app/index.ts';
import { Banner, Button, copyText, Dialog, ErrorBanner, Muted, ProgressBar, toast } from '../../ui/index.ts';
import { AgentAccess } from './agent-access.tsx';
import { DeleteChats } from './delete-chats.tsx';
import { Places } from './places.tsx';
import { receiptText } from './receipt-text.ts';
import styles from './trace.module.css';
import { type Forgotten, receiptPlaces, receiptVerdict } from './verdict.ts';

interface ReceiptProps {
  /** What was removed. */
  summary: string;
  /** Undefined if the search for copies was skipped. */
  token: string | undefined;
  erasure: Erasure;
  forgotten?: Forgotten;
  children?: ReactNode;
  onClose(): void;
}

/** Searches everywhere again, and says how each place stands. It shows no memory text. */
export function Receipt({
  summary,
  token,
  erasure,
  forgotten,
  children,
  onClose,
}: ReceiptProps): ReactElement {
  const check = useJob('trace.receipt');
  const [isRecheck, setIsRecheck] = useState(false);
  const [deletion, setDeletion] = useState<Erasure>();
  const start = useEffectEvent(() => void (token && check.run({ token })));
  const cancel = useEffectEvent(check.cancel);
  useEffect(() => {
    start();
    return () => cancel();
  }, []);

  const failures = new Map(
    [...erasure.failures, ...(deletion?.failures ?? [])].map(({ name, reason }) => [name, reason]),
  );
  const checked = check.data?.places;
  const places = receiptPlaces(checked, forgotten, isRecheck);
  const verdict = check.isPending ? undefined : receiptVerdict(places, forgotten, checked !== undefined);
  const receipt = check.data && !check.isPending ? { ...check.data, places } : undefined;
  async function copy(): Promise<void> {
    const access = receipt ? agentAccess(receipt).map(accessLine) : [];
    const text = receiptText([`${summary} ${verdict?.title} ${verdict?.text}`, ...access].join('\n'), {
      places,
      checkedAt: check.data?.checkedAt ?? Date.now(),
    });
    if (await copyText(text)) toast('Copied. The receipt holds no memory text.');
  }
  function checkAgain(): void {
    setIsRecheck(true);
    if (token) void check.run({ token });
  }
  return (
    <Dialog
      title="Receipt"
      description={summary}
      size="large"
      pinned={<Muted className={styles.reach}>{BEYOND_REACH}</Muted>}
      onClose={onClose}
      footer={
        <>
          <div className={styles.aside}>
            <Button icon={Copy} isDisabled={check.isPending} onPress={copy}>
              Copy receipt
            </Button>
            {token && (
              <Button icon={RotateCw} isPending={check.isPending} onPress={checkAgain}>
                Check again
              </Button>
            )}
          </div>
          <Button autoFocus variant="primary" onPress={onClose}>
            Done
          </Button>
        </>
      }
    >
      {receipt && <AgentAccess receipt={receipt} />}
      {verdict && (
        <Banner tone={verdict.tone} title={verdict.title}>
          {verdict.text}
        </Banner>
      )}
      {[...failures].map(([name, reason]) => (
        <Banner key={name} tone="danger" title={`Not finished: ${name}.`}>
          {reason}
        </Banner>
      ))}
      <ErrorBanner error={check.error} />
      {receipt && token && (
        <DeleteChats
          places={places}
          token={token}
          onDone={(done) => {
            setDeletion(done);
            checkAgain();
          }}
        />
      )}
      {check.isPending ? (
        <ProgressBar label="Searching again" progress={check.progress} onCancel={check.cancel} />
      ) : (
        <Places places={places} foundLabel="remaining" open={['found', 'unchecked']} />
      )}
      {children}
    </Dialog>
  );
}
