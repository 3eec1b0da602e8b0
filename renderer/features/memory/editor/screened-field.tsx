import type { KeyboardEvent, ReactElement } from 'react';
import { type Finding, isDangerous, isRefusedOnGuess, MASK } from '../../../../shared/findings.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import {
  Banner,
  Button,
  formatCount,
  GuessBanner,
  MemoryText,
  reasonsOf,
  Stack,
  TextField,
} from '../../../ui/index.ts';
import styles from './editor.module.css';

export interface Screened {
  text: string;
  findings: Finding[];
}

export const lengthOf = (text: string): number => [...text.trim()].length;

function withoutInvisible({ text, findings }: Screened): string {
  const spans = findings.filter(({ kind }) => kind === 'invisible');
  return text
    .split('')
    .filter((_, at) => !spans.some(({ start, end }) => start <= at && at < end))
    .join('');
}

/** A fact is a sentence, so Enter saves it and Shift+Enter breaks the line. */
function saveOnEnter(event: KeyboardEvent): void {
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.closest('form')?.requestSubmit();
}

interface ScreenedFieldProps {
  label: string;
  value: string;
  onChange(value: string): void;
  /** The screen's verdict, which may be a keystroke behind. */
  screened: Screened | undefined;
  keepsHistory: boolean;
  /** Given while the text holds a masked secret. */
  onReveal?(): void;
  /** Saves it against a guess. Left out while the text is not being saved. */
  onAnyway?(): void;
}

/** The fact's text, checked by the screen as it is typed. */
export function ScreenedField({
  label,
  value,
  onChange,
  screened,
  keepsHistory,
  onReveal,
  onAnyway,
}: ScreenedFieldProps): ReactElement {
  const length = lengthOf(value);
  const findings = screened?.findings ?? [];
  const refused = findings.some((finding) => finding.refused);
  const strip = screened?.text === value && findings.some(({ kind }) => kind === 'invisible') && (
    <Button size="small" onPress={() => onChange(withoutInvisible(screened))}>
      Remove them
    </Button>
  );
  const guessed = isRefusedOnGuess(findings);
  const reasons = screened && (
    <>
      {reasonsOf(findings).join(' ')}
      {guessed && isDangerous(findings) && ' Once saved, it is still listed in Quarantine.'}
      <MemoryText className={styles.finding} text={screened.text} findings={findings} lines={4} />
    </>
  );
  return (
    <Stack>
      <div className={styles.text} onKeyDownCapture={saveOnEnter}>
        <TextField
          autoFocus
          rows={3}
          label={label}
          placeholder="One thing that is true, in a sentence"
          value={value}
          onChange={onChange}
          error={
            length > LIMITS.factText
              ? `A fact can have at most ${formatCount(LIMITS.factText)} characters.`
              : null
          }
        />
        {length > LIMITS.factText * 0.8 && (
          <span className={styles.length}>
            {formatCount(length)} / {formatCount(LIMITS.factText)}
          </span>
        )}
      </div>
      {onReveal && value.includes(MASK) ? (
        <Banner
          tone="warning"
          title="A secret is masked here."
          actions={
            <Button size="small" onPress={onReveal}>
              Reveal
            </Button>
          }
        >
          Reword the fact without it.{' '}
          {keepsHistory
            ? 'Correcting keeps the old wording in the history; only Forget erases it.'
            : 'Only Forget also erases it from the bytes of the file.'}
        </Banner>
      ) : guessed && onAnyway ? (
        <GuessBanner onAnyway={onAnyway}>{reasons}</GuessBanner>
      ) : (
        findings.length > 0 && (
          <Banner
            tone={refused && !guessed ? 'danger' : 'warning'}
            title={refused && !guessed ? 'This cannot be saved.' : undefined}
            actions={strip}
          >
            {reasons}
          </Banner>
        )
      )}
    </Stack>
  );
}
