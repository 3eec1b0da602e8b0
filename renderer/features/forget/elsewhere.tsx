import { Plus, X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { LIMITS } from '../../../shared/limits.ts';
import { inState } from '../../../shared/trace.ts';
import { Banner, Button, ProgressBar, Row, TextField } from '../../ui/index.ts';
import { Copies } from '../trace/copies.tsx';
import { Places } from '../trace/places.tsx';
import type { Tracing } from '../trace/use-trace.ts';
import styles from './forget.module.css';

export interface ElsewhereProps {
  trace: Tracing;
  words: string[];
  /** Searches again, for these words too. */
  onSearch(words: string[]): void;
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
          {places && inState(places, 'found').length === 0 ? 'No copy was found elsewhere' : 'Elsewhere'}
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

/** A copy in other words is found only by a word that the user knows to be telling. */
function Words({ words, onSearch, isDisabled }: ElsewhereProps): ReactElement {
  const [typed, setTyped] = useState('');
  const word = typed.trim();
  const canAdd = word !== '' && !isDisabled && words.length < LIMITS.traceTexts;
  function add(): void {
    if (!canAdd) return;
    onSearch([...new Set([...words, word])]);
    setTyped('');
  }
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
      {words.map((added) => (
        <Button
          key={added}
          icon={X}
          className={styles.added}
          aria-label={`Stop searching for ${added}`}
          isDisabled={isDisabled}
          onPress={() => onSearch(words.filter((other) => other !== added))}
        >
          <bdi>{added}</bdi>
        </Button>
      ))}
    </Row>
  );
}
