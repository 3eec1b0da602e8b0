import clsx from 'clsx';
import type { ReactElement, ReactNode } from 'react';
import styles from './layout.module.css';

interface Parent {
  children?: ReactNode;
  className?: string;
}

interface PageProps extends Parent {
  title: string;
  /** Quiet text after the title, such as a count. */
  subtitle?: ReactNode;
  actions?: ReactNode;
}

/** A view's frame. Put a `PageBody`, a `ListDetail` or one of the states in it. */
export function Page({ title, subtitle, actions, children, className }: PageProps): ReactElement {
  return (
    <div className={clsx(styles.page, className)}>
      <header className={styles.header}>
        <h1>{title}</h1>
        <div className={styles.subtitle}>{subtitle}</div>
        {actions}
      </header>
      {children}
    </div>
  );
}

/** A row of filters under the page's header. */
export function Toolbar({ children, className }: Parent): ReactElement {
  return <div className={clsx(styles.toolbar, className)}>{children}</div>;
}

/** So that the arrow keys scroll it at once. */
function takeLostFocus(body: HTMLElement | null): void {
  if (document.activeElement === document.body) body?.focus({ preventScroll: true });
}

/** Scrolls, and keeps its content to a readable column. With `isWholeView`, no list or field beside it has the focus. */
export function PageBody({
  children,
  className,
  isWholeView,
}: Parent & { isWholeView?: boolean }): ReactElement {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <div className={styles.scroller} tabIndex={0} ref={isWholeView ? takeLostFocus : undefined}>
      <div className={clsx(styles.column, className)}>{children}</div>
    </div>
  );
}

export function Section(
  props: Parent & { title: string; description?: ReactNode; actions?: ReactNode },
): ReactElement {
  return (
    <section className={clsx(styles.section, props.className)}>
      <div className={styles.sectionHeader}>
        <div>
          <h2>{props.title}</h2>
          {props.description && <p>{props.description}</p>}
        </div>
        {props.actions}
      </div>
      {props.children}
    </section>
  );
}

export function Card({ children, className }: Parent): ReactElement {
  return <div className={clsx(styles.card, className)}>{children}</div>;
}

/** Children side by side, wrapping. */
export function Row({ children, className }: Parent): ReactElement {
  return <div className={clsx(styles.row, className)}>{children}</div>;
}

/** Children one under another. */
export function Stack({ children, className }: Parent): ReactElement {
  return <div className={clsx(styles.stack, className)}>{children}</div>;
}

export const Spacer = (): ReactElement => <span className={styles.spacer} />;

export function Muted({ children, className }: Parent): ReactElement {
  return <span className={clsx(styles.muted, className)}>{children}</span>;
}
