import { SearchX, TextSearch } from 'lucide-react';
import { type ReactElement, useRef, useState } from 'react';
import * as Aria from 'react-aria-components';
import type { SearchEverywhere, StoreHit } from '../../../shared/contract/setup.ts';
import { openStore, showFact, useApi, useCommands } from '../../app/index.ts';
import {
  Banner,
  EmptyState,
  formatCount,
  Loaded,
  MemoryText,
  Muted,
  Page,
  PageBody,
  plural,
  SearchField,
  Toolbar,
  useSettled,
} from '../../ui/index.ts';
import styles from './switcher.module.css';

/** A search opens every store, so it waits for a pause in the typing. */
const PAUSE_MS = 300;

function openHit({ store, profiles, factId }: StoreHit): void {
  openStore(store, profiles[0]);
  showFact(factId);
}

function Results({ found: { hits, total, searched, unchecked } }: { found: SearchEverywhere }): ReactElement {
  return (
    <PageBody className={styles.results}>
      {unchecked.length > 0 && (
        <Banner tone="warning" title={`${plural(unchecked.length, 'memory file')} could not be searched.`}>
          {unchecked.slice(0, 5).map(({ store, message }) => (
            <div key={store}>{message}</div>
          ))}
        </Banner>
      )}
      {hits.length === 0 ? (
        <EmptyState icon={SearchX} title="No fact matches">
          Searched the current facts of {plural(searched, 'memory file')}.
        </EmptyState>
      ) : (
        <>
          <Muted>
            {total > hits.length && `The best ${formatCount(hits.length)} of `}
            {plural(total, 'match', 'matches')} in {plural(searched, 'memory file')}
          </Muted>
          <Aria.ListBox aria-label="Matching facts" className={styles.hits}>
            {hits.map((hit) => (
              <Aria.ListBoxItem
                key={`${hit.store} ${hit.factId}`}
                id={`${hit.store} ${hit.factId}`}
                textValue=" "
                className={styles.hit}
                onAction={() => openHit(hit)}
              >
                <MemoryText text={hit.content} findings={hit.findings} matches={hit.matches} lines={2} />
                <span className={styles.place} title={hit.store}>
                  <bdi>{hit.profiles.join(', ')}</bdi> › <bdi>{hit.label}</bdi>
                </span>
              </Aria.ListBoxItem>
            ))}
          </Aria.ListBox>
        </>
      )}
    </PageBody>
  );
}

export function SearchView(): ReactElement {
  const [typed, setTyped] = useState('');
  const query = useSettled(typed, PAUSE_MS).trim();
  const input = useRef<HTMLInputElement>(null);
  useCommands([
    {
      id: 'switcher.search',
      title: 'Search',
      group: 'Search everywhere',
      keys: '/',
      run: () => input.current?.focus(),
    },
  ]);
  const found = useApi('setup.search', query ? { query } : null, { keepPrevious: false });
  return (
    <Page title="Search everywhere">
      <Aria.Autocomplete inputValue={typed} onInputChange={setTyped}>
        <Toolbar>
          <SearchField autoFocus inputRef={input} label="Search every profile and chat" keys="/" />
        </Toolbar>
        {query ? (
          <Loaded query={found}>{(data) => <Results found={data} />}</Loaded>
        ) : (
          <EmptyState icon={TextSearch} title="Find a fact wherever it is kept">
            Each profile, and perhaps each chat, has a memory file of its own. This looks in all of them.
          </EmptyState>
        )}
      </Aria.Autocomplete>
    </Page>
  );
}
