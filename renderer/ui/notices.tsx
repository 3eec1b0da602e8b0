import clsx from 'clsx';
import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import styles from './notices.module.css';

export type Tone = 'neutral' | 'accent' | 'success' | 'warning' | 'danger';

export const TONE_ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

interface Toned {
  tone?: Tone;
  icon?: LucideIcon;
  title?: string;
  children?: ReactNode;
}

export function Badge({ tone = 'neutral', icon: Icon, title, children }: Toned): ReactElement {
  return (
    <span className={clsx(styles.badge, styles[tone])} title={title}>
      {Icon && <Icon aria-hidden />}
      {children}
    </span>
  );
}

/** A notice in a page or dialog. In a feature's `Banner` slot it spans the window. */
export function Banner(props: Toned & { actions?: ReactNode }): ReactElement {
  const { tone = 'neutral', icon: Icon = TONE_ICONS[tone], title, children, actions } = props;
  return (
    <div
      className={clsx(styles.banner, styles[tone])}
      data-tone={tone}
      role={tone === 'danger' ? 'alert' : 'status'}
    >
      <Icon aria-hidden />
      <div className={styles.message}>
        {title && <strong>{title} </strong>}
        {children}
      </div>
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}

export function ErrorBanner({ error }: { error: { message: string } | null | undefined }): ReactNode {
  return error && <Banner tone="danger">{error.message}</Banner>;
}
