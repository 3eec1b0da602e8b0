import clsx from 'clsx';
import { Search, X } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, type ReactNode, type Ref, useId, useState } from 'react';
import * as Aria from 'react-aria-components';
import type { Day } from '../../shared/days.ts';
import styles from './fields.module.css';
import { formatDay } from './format.ts';
import { Keys } from './keys.tsx';
import { useSettled } from './use-settled.ts';

export interface Labelled {
  label: string;
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean;
  description?: ReactNode;
  className?: string;
}

export function FieldLabel({ label, hideLabel }: Labelled): ReactElement {
  return <Aria.Label className={hideLabel ? styles.hidden : styles.label}>{label}</Aria.Label>;
}

export function FieldHint({ children }: { children: ReactNode }): ReactNode {
  return (
    children && (
      <Aria.Text slot="description" className={styles.hint}>
        {children}
      </Aria.Text>
    )
  );
}

interface TextFieldProps extends Labelled, Omit<Aria.TextFieldProps, 'className' | 'children'> {
  placeholder?: string;
  error?: string | null;
  /** Makes it a text area. */
  rows?: number;
  mono?: boolean;
}

// Spell checkers and autofill keep copies of what is typed.
const UNRECORDED = { autoComplete: 'off', spellCheck: false, dir: 'auto' } as const;

/** A browser starts before the text, where one who adds a word does not look for it. */
const caretToEnd = (area: HTMLTextAreaElement | null): void =>
  area?.setSelectionRange(area.value.length, area.value.length);

export function TextField(props: TextFieldProps): ReactElement {
  const { label, hideLabel, description, className, placeholder, error, rows, mono, ...rest } = props;
  const input = { ...UNRECORDED, placeholder, className: clsx(styles.input, mono && styles.mono) };
  return (
    <Aria.TextField
      validationBehavior="aria"
      isInvalid={Boolean(error)}
      {...rest}
      className={clsx(styles.field, className)}
    >
      <FieldLabel label={label} hideLabel={hideLabel} />
      {rows ? <Aria.TextArea {...input} rows={rows} ref={caretToEnd} /> : <Aria.Input {...input} />}
      <FieldHint>{description}</FieldHint>
      <Aria.FieldError className={styles.error}>{error}</Aria.FieldError>
    </Aria.TextField>
  );
}

export interface SearchFieldProps extends Omit<Aria.SearchFieldProps, 'className' | 'children'> {
  label: string;
  placeholder?: string;
  keys?: string;
  className?: string;
  inputRef?: Ref<HTMLInputElement>;
}

export function SearchField(props: SearchFieldProps): ReactElement {
  const { label, placeholder = label, keys, className, inputRef, ...rest } = props;
  return (
    <Aria.SearchField aria-label={label} {...rest} className={clsx(styles.search, className)}>
      {({ isEmpty }) => (
        <>
          <Search aria-hidden />
          <Aria.Input {...UNRECORDED} ref={inputRef} placeholder={placeholder} />
          {isEmpty ? (
            keys && <Keys keys={keys} />
          ) : (
            <Aria.Button className={styles.clear}>
              <X aria-hidden />
            </Aria.Button>
          )}
        </>
      )}
    </Aria.SearchField>
  );
}

interface DayFieldProps extends Labelled {
  /** Empty when no whole day is entered. */
  value: Day;
  /** What it reads while it lacks the focus, if not `value`. */
  cover?: Day;
  onChange(day: Day): void;
  min?: Day;
  max?: Day;
  autoFocus?: boolean;
  onBlur?(): void;
  onKeyDown?(event: KeyboardEvent): void;
}

const DAY_SETTLES_MS = 150;

export function DayField(props: DayFieldProps): ReactElement {
  const id = useId();
  // Until it has the focus, a label covers the native field, which is slow to redraw on each step of a slider.
  const [hasFocus, setHasFocus] = useState(false);
  const settled = useSettled(props.value, DAY_SETTLES_MS);
  return (
    <div className={clsx(styles.field, props.className)}>
      <label htmlFor={id} className={props.hideLabel ? styles.hidden : styles.label}>
        {props.label}
      </label>
      <div className={styles.day}>
        <input
          id={id}
          type="date"
          className={styles.input}
          value={hasFocus || !props.value ? props.value : settled}
          min={props.min}
          // biome-ignore lint/a11y/noAutofocus: asked for by dialogs only
          autoFocus={props.autoFocus}
          onFocus={() => setHasFocus(true)}
          onBlur={() => {
            setHasFocus(false);
            props.onBlur?.();
          }}
          onKeyDown={props.onKeyDown}
          max={props.max ?? '9999-12-31'}
          aria-describedby={props.description ? `${id}-hint` : undefined}
          onChange={(event) => props.onChange(event.target.value)}
        />
        {props.value && <span aria-hidden>{formatDay(props.cover ?? props.value)}</span>}
      </div>
      {props.description && (
        <span id={`${id}-hint`} className={styles.hint}>
          {props.description}
        </span>
      )}
    </div>
  );
}
