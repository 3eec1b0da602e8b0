import { type ReactElement, type ReactNode, useState } from 'react';
import type { BulkAction } from '../../../shared/contract/memory.ts';
import type { Ref } from '../../../shared/entries.ts';
import { countByKindInWords, factIdsOf } from '../../../shared/entries.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { useOpenStore } from '../../app/index.ts';
import { Dialog, SubmitOrCancel, TextField } from '../../ui/index.ts';
import { ENDING_EXPLAINED, EndDay } from './editor/end-dialog.tsx';

interface BulkDialogProps {
  kind: 'end' | 'tag';
  /** Those of the selection that it can be done to. */
  refs: Ref[];
  isPending: boolean;
  onApply(action: BulkAction): void;
  onClose(): void;
  children: ReactNode;
}

/** Asks for the day or the tag that an action on many facts needs. */
export function BulkDialog({
  kind,
  refs,
  isPending,
  onApply,
  onClose,
  children,
}: BulkDialogProps): ReactElement {
  const [value, setValue] = useState('');
  const { today } = useOpenStore();
  const facts = factIdsOf(refs).length;
  const verb = kind === 'tag' ? 'Tag' : facts > 0 ? 'End' : 'Remove';
  const explained = [
    facts > 0 && ENDING_EXPLAINED,
    facts < refs.length && 'A note is taken out of its file. You can undo that.',
  ];
  return (
    <Dialog
      size="small"
      title={`${verb} ${countByKindInWords(refs)}`}
      description={kind === 'end' && explained.filter(Boolean).join(' ')}
      isLocked={isPending}
      onClose={onClose}
      onSubmit={() =>
        onApply(kind === 'end' ? { kind, validTo: value || undefined } : { kind, tag: value.trim() })
      }
      footer={
        <SubmitOrCancel
          autoFocus={facts === 0}
          label={verb}
          onCancel={onClose}
          isPending={isPending}
          isDisabled={kind === 'tag' && !value.trim()}
        />
      }
    >
      {kind === 'end' ? (
        facts > 0 && <EndDay today={today} value={value} onChange={setValue} />
      ) : (
        <TextField autoFocus label="Tag" maxLength={LIMITS.name} value={value} onChange={setValue} />
      )}
      {children}
    </Dialog>
  );
}
