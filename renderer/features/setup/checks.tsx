import { type ReactElement, useLayoutEffect, useRef } from 'react';
import type { Check } from '../../../shared/setup.ts';
import styles from './setup.module.css';

/** What a program printed. With `follows`, it keeps the end in view. */
export function Output({
  label,
  text,
  follows,
}: {
  label: string;
  text: string;
  follows?: boolean;
}): ReactElement {
  const element = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => {
    if (follows && text) element.current?.scrollTo({ top: element.current.scrollHeight });
  }, [follows, text]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <pre ref={element} role="log" aria-label={label} tabIndex={0} className={styles.output}>
      {text}
    </pre>
  );
}

export function Checks({ checks }: { checks: Check[] }): ReactElement {
  const text = checks.map(({ command, output }) => `$ ${command}\n${output}`).join('\n\n');
  return <Output label="What Hermes says" text={text} />;
}
