import type { ReactElement } from 'react';
import type { ForgetReceipt } from '../../../shared/contract/forget.ts';
import { showFact } from '../../app/index.ts';
import {
  Badge,
  Banner,
  Button,
  Dialog,
  fileName,
  Muted,
  plural,
  Row,
  ShowMore,
  TONE_ICONS,
  type Tone,
} from '../../ui/index.ts';
import styles from './forget.module.css';

const FILE_STATES = {
  clean: { label: 'Clean', tone: 'success' },
  found: { label: 'Text found', tone: 'warning' },
  unchecked: { label: 'Unchecked', tone: 'neutral' },
} as const;

/** It says "gone" only when the scrub finished and every file was read and found clean. */
function verdictOf({ scrub, files, stillIn }: ForgetReceipt): { tone: Tone; title: string; text: string } {
  if (scrub === 'pending') {
    const text =
      'The agent can no longer recall it, but another program is reading the file, so the text may still be in its bytes. Palimpsest retries until it is erased.';
    return { tone: 'warning', title: 'Scrub pending.', text };
  }
  if (files.some(({ state }) => state === 'found')) {
    const text =
      stillIn.length > 0 ? 'Other facts say the same.' : 'The scrub finished, but the scan found them.';
    return { tone: 'warning', title: 'The words are still in the file.', text };
  }
  if (files.some(({ state }) => state === 'unchecked')) {
    return {
      tone: 'warning',
      title: 'Erased, but not verified.',
      text: 'Not every file could be checked afterwards.',
    };
  }
  return {
    tone: 'success',
    title: 'Gone from the file.',
    text: 'Its bytes were read afterwards, and the text is not in them.',
  };
}

export function ReceiptStep({
  store,
  receipt,
  onClose,
}: {
  store: string;
  receipt: ForgetReceipt;
  onClose(): void;
}): ReactElement {
  const { tone, title, text } = verdictOf(receipt);
  const show = (factId: number) => (): void => {
    onClose();
    showFact(factId, store);
  };
  return (
    <Dialog
      title="Receipt"
      description={`Removed ${plural(receipt.factIds.length, 'fact')}, ${plural(receipt.versions, 'version')} and ${plural(receipt.entities, 'name')}.`}
      onClose={onClose}
      footer={
        <Button autoFocus variant="primary" onPress={onClose}>
          Done
        </Button>
      }
    >
      <Banner tone={tone} title={title}>
        {text}
      </Banner>
      <section className={styles.part}>
        <h3>Files scanned</h3>
        <ul className={styles.box}>
          {receipt.files.map(({ path, state, note }) => (
            <li key={path} className={styles.file}>
              <span>
                <code title={path}>{fileName(path)}</code>
                {note && <small>{note}</small>}
              </span>
              <Badge tone={FILE_STATES[state].tone} icon={TONE_ICONS[FILE_STATES[state].tone]}>
                {FILE_STATES[state].label}
              </Badge>
            </li>
          ))}
        </ul>
      </section>
      {receipt.stillIn.length > 0 && (
        <section className={styles.part}>
          <h3>Other facts with the same words</h3>
          <ShowMore items={receipt.stillIn}>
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
      <Muted>
        This covers the memory file. Transcripts, notes, backups and model providers may hold copies of their
        own.
      </Muted>
    </Dialog>
  );
}
