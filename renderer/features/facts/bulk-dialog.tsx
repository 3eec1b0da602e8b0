import { type ReactElement, type ReactNode, useState } from 'react';
import type { BulkAction } from '../../../shared/contract/facts.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { useOpenStore } from '../../app/index.ts';
import { Dialog, plural, SubmitOrCancel, TextField } from '../../ui/index.ts';
import { ENDING_EXPLAINED, EndDay } from './editor/end-dialog.tsx';

interface BulkDialogProps {
  kind: 'end' | 'tag';
  count: number;
  isPending: boolean;
  onApply(action: BulkAction): void;
  onClose(): void;
  children: ReactNode;
}

/** Asks for the day or the tag that an action on many facts needs. */
export function BulkDialog({
  kind,
  count,
  isPending,
  onApply,
  onClose,
  children,
}: BulkDialogProps): ReactElement {
  const [value, setValue] = useState('');
  const { today } = useOpenStore();
  const verb = kind === 'end' ? 'End' : 'Tag';
  return (
    <Dialog
      size="small"
      title={`${verb} ${plural(count, 'fact')}`}
      description={kind === 'end' && ENDING_EXPLAINED}
      isLocked={isPending}
      onClose={onClose}
      onSubmit={() =>
        onApply(kind === 'end' ? { kind, validTo: value || undefined } : { kind, tag: value.trim() })
      }
      footer={
        <SubmitOrCancel
          label={verb}
          onCancel={onClose}
          isPending={isPending}
          isDisabled={kind === 'tag' && !value.trim()}
        />
      }
    >
      {kind === 'end' ? (
        <EndDay today={today} value={value} onChange={setValue} />
      ) : (
        <TextField autoFocus label="Tag" maxLength={LIMITS.name} value={value} onChange={setValue} />
      )}
      {children}
    </Dialog>
  );
}
