import { type ReactElement, useEffect, useRef } from 'react';
import type { StoreInfo } from '../../../../shared/contract/stores.ts';
import type { Day } from '../../../../shared/days.ts';
import { keywordFault } from '../../../../shared/tags.ts';
import {
  CATEGORY_OPTIONS,
  DayField,
  formatDay,
  type Option,
  RadioCards,
  Select,
  TextField,
} from '../../../ui/index.ts';
import type { Draft } from './draft.ts';
import styles from './editor.module.css';

const kindsFor = (hasStart: boolean) =>
  [
    { id: 'change', label: 'It changed', description: 'The old text was true once. Earlier days keep it.' },
    {
      id: 'correct',
      label: 'It was wrong',
      description: hasStart
        ? 'The old text was never true. Days since its start get the new one.'
        : 'The old text was never true. With no start date, earlier days stay undetermined.',
    },
  ] as const;

interface KindQuestionProps {
  kind: Draft['kind'];
  /** The fact or the draft says since when it has been true. */
  hasStart: boolean;
  /** Saving was tried without an answer. */
  unanswered: boolean;
  onChange(kind: Draft['kind']): void;
}

export function KindQuestion({ kind, hasStart, unanswered, onChange }: KindQuestionProps): ReactElement {
  const question = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (unanswered) question.current?.querySelector('input')?.focus();
  }, [unanswered]);
  return (
    <div ref={question}>
      <RadioCards
        label="Did it change, or was it wrong?"
        options={kindsFor(hasStart)}
        value={kind}
        onChange={onChange}
      />
      {unanswered && (
        <p role="alert" className={styles.unanswered}>
          Choose one. It decides what the past shows.
        </p>
      )}
    </div>
  );
}

interface LabelFieldsProps {
  draft: Draft;
  info: StoreInfo;
  /** The start that stays if no day is given. */
  start: Day | null | undefined;
  onChange(change: Partial<Draft>): void;
}

export function LabelFields({ draft, info, start, onChange }: LabelFieldsProps): ReactElement {
  const known = CATEGORY_OPTIONS.some(({ id }) => id === draft.category);
  const categories: Option[] = [
    ...CATEGORY_OPTIONS,
    ...(known ? [] : [{ id: draft.category, label: draft.category }]),
  ];
  return (
    <div className={styles.labels}>
      {info.history && (
        <DayField
          label="True since (optional)"
          description={`Left empty, the start stays ${start ? formatDay(start) : 'unknown'}.`}
          max={info.today}
          value={draft.day}
          onChange={(day) => onChange({ day })}
        />
      )}
      <Select
        label="Category"
        options={categories}
        value={draft.category}
        onChange={(category) => onChange({ category })}
      />
      <TextField
        label="Tags"
        placeholder="Separated by commas"
        value={draft.tags}
        onChange={(tags) => onChange({ tags })}
      />
      {info.history && (
        <TextField
          label="Keywords"
          placeholder="Other words to find it by"
          value={draft.keywords}
          error={keywordFault([draft.keywords])}
          onChange={(keywords) => onChange({ keywords })}
        />
      )}
    </div>
  );
}
