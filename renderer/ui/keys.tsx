import type { ReactElement } from 'react';
import styles from './keys.module.css';

const IS_MAC = /Mac|iP/.test(navigator.platform);

const NAMES: Record<string, string> = {
  mod: IS_MAC ? '⌘' : 'Ctrl',
  alt: IS_MAC ? '⌥' : 'Alt',
  shift: IS_MAC ? '⇧' : 'Shift',
  enter: '↵',
  escape: 'Esc',
  backspace: '⌫',
  delete: 'Del',
  space: 'Space',
  arrowup: '↑',
  arrowdown: '↓',
  arrowleft: '←',
  arrowright: '→',
};

const nameOf = (key: string): string => NAMES[key] ?? key.charAt(0).toUpperCase() + key.slice(1);

/** A key hint: `e`, `mod+k`, or the sequence `g f`. Unless `spoken`, it stays out of a control's name. */
export function Keys({ keys, spoken = false }: { keys: string; spoken?: boolean }): ReactElement {
  return (
    <span className={styles.keys} aria-hidden={!spoken}>
      {[...keys.matchAll(/[^+ ]+|^\+$/g)].map((key) => (
        <kbd key={key.index}>{nameOf(key[0])}</kbd>
      ))}
    </span>
  );
}

/** A quiet reminder of a view's main keys, by what they do. */
export function KeyHints({ hints }: { hints: Record<string, string> }): ReactElement {
  return (
    <span className={styles.hints} aria-hidden>
      {Object.entries(hints).map(([action, keys]) => (
        <span key={action}>
          <Keys keys={keys} /> {action}
        </span>
      ))}
    </span>
  );
}
