import type { ReactElement } from 'react';
import type { ForgetReceipt } from '../../../shared/contract/forget.ts';
import { countByKindInWords } from '../../../shared/entries.ts';
import { showFact } from '../../app/index.ts';
import { Button, plural, Row, ShowMore } from '../../ui/index.ts';
import { Receipt } from '../trace/receipt.tsx';
import styles from './forget.module.css';

export interface ForgetResult {
  receipt: ForgetReceipt;

  /** Of the trace, unless it was skipped. */
  token: string | undefined;
}

export function ReceiptStep(props: ForgetResult & { store: string; onClose(): void }): ReactElement {
  const { store, receipt, token, onClose } = props;
  const { copies: erasure, stillIn: kept } = receipt;
  const parts = [countByKindInWords(receipt.refs)];
  if (receipt.versions > 0) parts.push(plural(receipt.versions, 'version'));
  if (receipt.entities > 0) parts.push(plural(receipt.entities, 'name'));
  const removed = `Removed ${parts.join(', ')}.`;
  const copies = erasure.erased > 0 ? ` Erased ${plural(erasure.erased, 'copy', 'copies')}.` : '';
  const show = (factId: number) => (): void => {
    onClose();
    showFact(factId, store);
  };
  return (
    <Receipt
      summary={removed + copies}
      token={token}
      erasure={erasure}
      forgotten={{ store, receipt }}
      onClose={onClose}
    >
      {kept.length > 0 && (
        <section className={styles.part}>
          <h3>Other facts with the same words</h3>
          <ShowMore items={kept}>
            {(shown) => (
              <Row>
                {shown.map((factId) => (
                  <Button key={factId} size="small" onPress={show(factId)}>
                    Show #{factId}
                  </Button>
                ))}
              </Row>
            )}
          </ShowMore>
        </section>
      )}
    </Receipt>
  );
}
