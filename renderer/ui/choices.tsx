import clsx from 'clsx';
import { Check, Minus } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import styles from './choices.module.css';
import { formatCount } from './format.ts';

export interface Option<Id extends string = string> {
  id: Id;
  label: string;
  description?: string;
  /** How many things it leads to. */
  count?: number;
  isDisabled?: boolean;
}

export interface ChoiceProps<Id extends string> {
  label: string;
  options: readonly Option<Id>[];
  value: Id | null;
  onChange(id: NoInfer<Id>): void;
  isDisabled?: boolean;
  className?: string;
}

function groupProps<Id extends string>(props: ChoiceProps<Id>): Aria.RadioGroupProps {
  const { value, isDisabled } = props;
  return { value, isDisabled, orientation: 'horizontal', onChange: (id) => props.onChange(id as Id) };
}

export function Segmented<Id extends string>(props: ChoiceProps<Id>): ReactElement {
  return (
    <Aria.RadioGroup
      {...groupProps(props)}
      aria-label={props.label}
      className={clsx(styles.segmented, props.className)}
    >
      {props.options.map(({ id, label, description, count, isDisabled }) => (
        <Aria.Radio key={id} value={id} isDisabled={isDisabled} className={styles.segment}>
          <span title={description}>
            {label}
            {count !== undefined && <span className={styles.count}> {formatCount(count)}</span>}
          </span>
        </Aria.Radio>
      ))}
    </Aria.RadioGroup>
  );
}

/** A question whose answers each need a sentence. */
export function RadioCards<Id extends string>(props: ChoiceProps<Id>): ReactElement {
  return (
    <Aria.RadioGroup {...groupProps(props)} className={clsx(styles.cards, props.className)}>
      <Aria.Label className={styles.question}>{props.label}</Aria.Label>
      <div className={styles.answers}>
        {props.options.map(({ id, label, description, isDisabled }) => (
          <Aria.Radio key={id} value={id} isDisabled={isDisabled} className={styles.card}>
            <span className={styles.dot} />
            <Caption description={description}>
              <strong>{label}</strong>
            </Caption>
          </Aria.Radio>
        ))}
      </div>
    </Aria.RadioGroup>
  );
}

interface Captioned {
  children?: ReactNode;
  description?: ReactNode;
  className?: string;
}

function Caption({ children, description }: Captioned): ReactNode {
  return (
    children && (
      <span className={styles.caption}>
        {children}
        {description && <small>{description}</small>}
      </span>
    )
  );
}

/** The box alone, for rows that handle their own clicks. */
export function CheckMark({ state }: { state: boolean | 'mixed' }): ReactElement {
  return (
    <span className={styles.box} data-on={state !== false || undefined}>
      {state === 'mixed' ? <Minus aria-hidden /> : state && <Check aria-hidden />}
    </span>
  );
}

export function Checkbox(props: Captioned & Omit<Aria.CheckboxProps, keyof Captioned>): ReactElement {
  const { children, description, className, ...rest } = props;
  return (
    <Aria.Checkbox {...rest} className={clsx(styles.toggle, className)}>
      {({ isSelected, isIndeterminate }) => (
        <>
          <CheckMark state={isIndeterminate ? 'mixed' : isSelected} />
          <Caption description={description}>{children}</Caption>
        </>
      )}
    </Aria.Checkbox>
  );
}

export function Switch(props: Captioned & Omit<Aria.SwitchProps, keyof Captioned>): ReactElement {
  const { children, description, className, ...rest } = props;
  return (
    <Aria.Switch {...rest} className={clsx(styles.toggle, className)}>
      <span className={styles.track} />
      <Caption description={description}>{children}</Caption>
    </Aria.Switch>
  );
}
