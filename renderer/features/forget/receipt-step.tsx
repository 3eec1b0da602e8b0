import type { ReactElement } from 'react';
import type { ForgetReceipt } from '../../../shared/contract/forget.ts';
import type { Erasure } from '../../../shared/trace.ts';
import { showFact } from '../../app/index.ts';
import { Button, plural, Row, ShowMore } from '../../ui/index.ts';
import { Receipt } from '../trace/receipt.tsx';
import styles from './forget.module.css';

export interface Outcome {
  receipt: ForgetReceipt;
  erasure: Erasure;
  /** Of the trace, unless it was skipped. */
  token: string | undefined;
  /** Facts of the same store that say the same and were not ticked. */
  kept: number[];
}

export function ReceiptStep(props: Outcome & { store: string; onClose(): void }): ReactElement {
  const { store, receipt, erasure, token, kept, onClose } = props;
  const parts = [plural(receipt.factIds.length, 'fact'), plural(receipt.versions, 'version')];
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
