import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import * as Aria from 'react-aria-components';
import { toFailureData } from '../../shared/failure.ts';
import { Button } from './button.tsx';
import { TONE_ICONS, type Tone } from './notices.tsx';
import styles from './toast.module.css';

interface ToastOptions {
  tone?: Tone;
  /** Something for the user to do, under the message. */
  advice?: string;
  action?: { label: string; keys?: string; run(): void };
}

const queue = new Aria.UNSTABLE_ToastQueue<ToastOptions & { message: string }>({ maxVisibleToasts: 3 });

/** Returns a function that takes the toast away. */
export function toast(message: string, options: ToastOptions = {}): () => void {
  const isTrouble = options.tone === 'danger' || options.tone === 'warning';
  const timeout = options.action || options.advice || isTrouble ? 10_000 : 5_000;
  const key = queue.add({ message, ...options }, { timeout });
  return () => queue.close(key);
}

export function toastError(error: unknown): void {
  toast(toFailureData(error).message, { tone: 'danger' });
}

export function Toasts(): ReactElement {
  return (
    <Aria.UNSTABLE_ToastRegion queue={queue} className={styles.region}>
      {({ toast: item }) => {
        const { message, tone = 'success', action, advice } = item.content;
        const Icon = TONE_ICONS[tone];
        const act = (): void => {
          queue.close(item.key);
          action?.run();
        };
        return (
          <Aria.UNSTABLE_Toast toast={item} className={styles.toast} data-tone={tone}>
            <Icon aria-hidden />
            <Aria.UNSTABLE_ToastContent className={styles.message}>
              <Aria.Text slot="title">{message}</Aria.Text>
              {advice && (
                <Aria.Text slot="description" className={styles.advice}>
                  {advice}
                </Aria.Text>
              )}
            </Aria.UNSTABLE_ToastContent>
            {action && (
              <Button size="small" keys={action.keys} onPress={act}>
                {action.label}
              </Button>
            )}
            <Button slot="close" size="small" variant="ghost" icon={X} aria-label="Dismiss" />
          </Aria.UNSTABLE_Toast>
        );
      }}
    </Aria.UNSTABLE_ToastRegion>
  );
}
