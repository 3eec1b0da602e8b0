import { Check, Copy } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { bridge } from '../app/bridge.ts';
import { IconButton } from './button.tsx';
import styles from './copy.module.css';
import { toast } from './toast.tsx';

/** False, with a toast, if the browser refused. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await (bridge.desktop ? bridge.desktop.copy(text) : navigator.clipboard.writeText(text));
    return true;
  } catch {
    toast('The browser did not allow copying. Select the text and copy it instead.', { tone: 'danger' });
    return false;
  }
}

export function CopyButton({ text, label = 'Copy' }: { text: string; label?: string }): ReactElement {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <IconButton
      size="small"
      icon={copied ? Check : Copy}
      label={copied ? 'Copied' : label}
      onPress={async () => setCopied(await copyText(text))}
    />
  );
}

/** A command or snippet to run elsewhere. It may have several lines. */
export function CopyCommand(props: { command: string; label?: string }): ReactElement {
  return (
    <div className={styles.command}>
      <code>{props.command}</code>
      <CopyButton text={props.command} label={props.label ?? 'Copy command'} />
    </div>
  );
}
