import { Plus, X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { maskSecrets } from '../../../shared/findings.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { inState } from '../../../shared/trace.ts';
import { Banner, Button, ProgressBar, Row, TextField } from '../../ui/index.ts';
import { Copies } from '../trace/copies.tsx';
import { Places } from '../trace/places.tsx';
import type { Tracing } from '../trace/use-trace.ts';
import styles from './forget.module.css';

/** The words that the user added, and those traced unasked that they took away. */
export interface ChosenWords {
  texts: string[];
  except: string[];
}

export interface ElsewhereProps {
  trace: Tracing;
  words: ChosenWords;
  /** Searches again, for these words too. */
  onSearch(words: ChosenWords): void;
  isDisabled: boolean;
}

/** The part of the preview that is about copies outside the chosen facts. */
export function Elsewhere(props: ElsewhereProps): ReactElement {
  const { trace, words, onSearch, isDisabled } = props;
  const { places, isSearching, error } = trace;
  const rest = places?.filter(({ matches }) => matches.length === 0) ?? [];
  return (
    <>
      <Copies trace={trace} isDisabled={isDisabled} />
      <section className={styles.part} aria-label="Elsewhere" aria-busy={isSearching}>
        <h3>
          {places && inState(places, 'found').length === 0
            ? 'These wordings were not found elsewhere'
            : 'Elsewhere'}
        </h3>
        {isSearching && (
          <ProgressBar
            label="Searching for copies"
            progress={trace.progress}
            onCancel={trace.cancel}
            cancelLabel="Skip"
          />
        )}
        {!isSearching && !places && (
          <Banner
            title="Other places are unchecked."
            actions={
              <Button size="small" isDisabled={isDisabled} onPress={() => onSearch(words)}>
                Search them
              </Button>
            }
          >
            {error?.message}
          </Banner>
        )}
        <Places places={rest} foundLabel="for you to clear" />
        <Words {...props} />
      </section>
    </>
  );
}

/** A copy in other words is found only by a secret, a name, a sentence that said it in a chat, or a word that the user adds. */
function Words({ trace, words, onSearch, isDisabled }: ElsewhereProps): ReactElement {
  const [typed, setTyped] = useState('');
  const word = typed.trim();
  const canAdd = word !== '' && !isDisabled && words.texts.length < LIMITS.traceTexts;
  function add(): void {
    if (!canAdd) return;
    onSearch({ ...words, texts: [...new Set([...words.texts, word])] });
    setTyped('');
  }
  const labels = new Map([
    ...words.texts.map((text) => [text, text] as const),
    ...trace.words.map(({ text, findings }) => [text, maskSecrets(text, findings)] as const),
  ]);
  const remove = (text: string): void =>
    onSearch({
      texts: words.texts.filter((other) => other !== text),
      except: trace.words.some((own) => own.text === text) ? [...words.except, text] : words.except,
    });
  return (
    <Row className={styles.words}>
      <TextField
        hideLabel
        className={styles.word}
        label="Also search for a distinctive word"
        placeholder="Said in other words? Add a distinctive one"
        value={typed}
        onChange={setTyped}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.nativeEvent.isComposing) return event.continuePropagation();
          // Enter here must never confirm the dialog.
          event.preventDefault();
          add();
        }}
      />
      <Button icon={Plus} isDisabled={!canAdd} onPress={add}>
        Add word
      </Button>
      {[...labels].map(([text, label]) => (
        <Button
          key={text}
          icon={X}
          className={styles.added}
          aria-label={`Stop searching for ${label}`}
          isDisabled={isDisabled}
          onPress={() => remove(text)}
        >
          <bdi title={label}>{label}</bdi>
        </Button>
      ))}
    </Row>
  );
}
