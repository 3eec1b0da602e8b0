import { CircleAlert, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Button, Spinner } from './button.tsx';
import styles from './states.module.css';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
  actions?: ReactNode;
  tone?: 'success' | 'danger';
}

export function EmptyState({ icon: Icon, title, children, actions, tone }: EmptyStateProps): ReactElement {
  return (
    <div className={styles.state} role={tone === 'danger' ? 'alert' : undefined}>
      <span className={styles.emblem} data-tone={tone}>
        <Icon aria-hidden />
      </span>
      <h2>{title}</h2>
      {children && <div className={styles.text}>{children}</div>}
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}

/** It appears only after a moment, so that quick loads do not flicker. */
export function LoadingState({ label = 'Loading' }: { label?: string }): ReactElement {
  return (
    <div className={styles.loading} role="status">
      <Spinner />
      {label}…
    </div>
  );
}

interface ErrorStateProps {
  error: { message: string };
  title?: string;
  onRetry?(): void;
}

export function ErrorState({
  error,
  title = 'This could not be loaded',
  onRetry,
}: ErrorStateProps): ReactElement {
  const retry = onRetry && <Button onPress={() => onRetry()}>Try again</Button>;
  return (
    <EmptyState icon={CircleAlert} tone="danger" title={title} actions={retry}>
      {error.message}
    </EmptyState>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch(): unknown };
  children(data: Data): ReactNode;
}

/** A query's error or loading state, or else its data. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.error) return <ErrorState error={query.error} onRetry={query.refetch} />;
  return query.data === undefined ? <LoadingState /> : children(query.data);
}
