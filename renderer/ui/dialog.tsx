import clsx from 'clsx';
import { X } from 'lucide-react';
import { type FormEvent, type KeyboardEvent, type ReactElement, type ReactNode, useState } from 'react';
import * as Aria from 'react-aria-components';
import { Button } from './button.tsx';
import styles from './dialog.module.css';
import { TextField } from './fields.tsx';
import { Banner, ErrorBanner } from './notices.tsx';
import { useFocusReturn } from './use-focus-return.ts';

interface ModalProps {
  onClose(): void;
  size?: 'small' | 'medium' | 'large';
  /** A click outside closes it. Leave it off where that would lose typing. */
  isDismissable?: boolean;
  /** Nothing closes it, as while work that cannot be cancelled runs. */
  isLocked?: boolean;
  children: ReactNode;
}

/** A bare surface over the window. Most callers want `Dialog`. */
export function Modal(
  props: ModalProps & { label?: string; onKeyDownCapture?(event: KeyboardEvent): void },
): ReactElement {
  useFocusReturn();
  return (
    <Aria.ModalOverlay
      isOpen
      onOpenChange={props.onClose}
      isDismissable={props.isDismissable && !props.isLocked}
      isKeyboardDismissDisabled={props.isLocked}
      className={styles.overlay}
    >
      <Aria.Modal className={clsx(styles.modal, styles[props.size ?? 'medium'])}>
        {/* Around the dialog, which has the focus itself until a control takes it. */}
        <div className={styles.dialog} onKeyDownCapture={props.onKeyDownCapture}>
          <Aria.Dialog aria-label={props.label} className={styles.dialog}>
            {props.children}
          </Aria.Dialog>
        </div>
      </Aria.Modal>
    </Aria.ModalOverlay>
  );
}

interface DialogProps extends ModalProps {
  title: string;
  description?: ReactNode;
  /** Buttons, the main one last. With `onSubmit`, give that one `type="submit"`. */
  footer?: ReactNode;
  /** Stays in sight under a body that scrolls. */
  pinned?: ReactNode;
  /** Enter in a field, or Ctrl+Enter anywhere. */
  onSubmit?(): void;
}

function submitOnModEnter(event: KeyboardEvent): void {
  if (event.key !== 'Enter' || !(event.metaKey || event.ctrlKey)) return;
  event.preventDefault();
  event.stopPropagation();
  event.currentTarget.querySelector<HTMLButtonElement>('button[type=submit]')?.click();
}

/** Open while it is mounted. */
export function Dialog(props: DialogProps): ReactElement {
  const { title, description, footer, pinned, onSubmit, children, ...modal } = props;
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    onSubmit?.();
  };
  return (
    <Modal {...modal} onKeyDownCapture={submitOnModEnter}>
      <form className={styles.dialog} onSubmit={submit}>
        <div className={styles.header}>
          <Aria.Heading slot="title">{title}</Aria.Heading>
          {description && <p>{description}</p>}
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
        <div className={styles.body} tabIndex={0}>
          {children}
        </div>
        {pinned && <div className={styles.pinned}>{pinned}</div>}
        {footer && <div className={styles.footer}>{footer}</div>}
        {!modal.isLocked && (
          <Button
            variant="ghost"
            icon={X}
            aria-label="Close dialog"
            className={styles.close}
            onPress={modal.onClose}
          />
        )}
      </form>
    </Modal>
  );
}

interface SubmitOrCancelProps {
  label: string;
  onCancel(): void;
  danger?: boolean;
  keys?: string;
  autoFocus?: boolean;
  isDisabled?: boolean;
  isPending?: boolean;
}

/** The usual `footer`. */
export function SubmitOrCancel({ label, onCancel, danger, ...submit }: SubmitOrCancelProps): ReactElement {
  return (
    <>
      <Button onPress={onCancel} isDisabled={submit.isPending}>
        Cancel
      </Button>
      <Button type="submit" variant={danger ? 'danger' : 'primary'} {...submit}>
        {label}
      </Button>
    </>
  );
}

/** Pin it when a dialog with a draft is asked to close for the first time. */
export function UnsavedDraft({ onDiscard }: { onDiscard(): void }): ReactElement {
  const discard = (
    <Button size="small" keys="escape" onPress={onDiscard}>
      Discard
    </Button>
  );
  return (
    <Banner tone="warning" actions={discard}>
      Your draft is not saved.
    </Banner>
  );
}

interface ConfirmDialogProps extends Omit<DialogProps, 'footer' | 'onSubmit' | 'isLocked'> {
  /** What must be typed, such as `forget`. */
  word: string;
  confirmLabel: string;
  onConfirm(): void;
  isPending?: boolean;
  isDisabled?: boolean;
  error?: Error | null;
}

/** The guard before anything that cannot be undone. Its children show what will go. */
export function ConfirmDialog(props: ConfirmDialogProps): ReactElement {
  const { word, confirmLabel, onConfirm, isPending, isDisabled, error, pinned, ...dialog } = props;
  const [typed, setTyped] = useState('');
  const ready = typed.trim().toLowerCase() === word.toLowerCase() && !isDisabled;
  return (
    <Dialog
      {...dialog}
      isLocked={isPending}
      onSubmit={() => ready && !isPending && onConfirm()}
      pinned={
        <>
          <ErrorBanner error={error} />
          {pinned}
          <TextField
            autoFocus
            label={`This cannot be undone. Type “${word}” to confirm.`}
            value={typed}
            onChange={setTyped}
            isReadOnly={isPending}
          />
        </>
      }
      footer={
        <SubmitOrCancel
          danger
          label={confirmLabel}
          onCancel={dialog.onClose}
          isDisabled={!ready}
          isPending={isPending}
        />
      }
    />
  );
}
