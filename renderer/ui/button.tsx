import clsx from 'clsx';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode, Ref } from 'react';
import * as Aria from 'react-aria-components';
import styles from './button.module.css';
import { Keys } from './keys.tsx';

interface ButtonProps extends Omit<Aria.ButtonProps, 'className' | 'children'> {
  variant?: 'default' | 'primary' | 'danger' | 'ghost' | 'link';
  size?: 'small' | 'medium' | 'large';
  icon?: LucideIcon;
  /** Shown as a hint only: bind it with `useCommands`. */
  keys?: string;
  className?: string;
  children?: ReactNode;
  ref?: Ref<HTMLButtonElement>;
}

export function Button(props: ButtonProps): ReactElement {
  const { variant = 'default', size = 'medium', icon: Icon, keys, className, children, ...rest } = props;
  return (
    <Aria.Button {...rest} className={clsx(styles.button, styles[variant], styles[size], className)}>
      {rest.isPending ? <Spinner /> : Icon && <Icon aria-hidden />}
      {children}
      {keys && <Keys keys={keys} />}
    </Aria.Button>
  );
}

export interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ label, keys, className, ...rest }: IconButtonProps): ReactElement {
  return (
    <Tooltip label={label} keys={keys}>
      <Button variant="ghost" aria-label={label} {...rest} className={clsx(styles.square, className)} />
    </Tooltip>
  );
}

/** Its child must be a button. */
export function Tooltip(props: { label: string; keys?: string; children: ReactNode }): ReactElement {
  return (
    <Aria.TooltipTrigger delay={500} closeDelay={0}>
      {props.children}
      <Aria.Tooltip className={styles.tooltip} offset={6}>
        {props.label}
        {props.keys && <Keys keys={props.keys} />}
      </Aria.Tooltip>
    </Aria.TooltipTrigger>
  );
}

export const Spinner = (): ReactElement => <LoaderCircle aria-hidden className={styles.spinner} />;
