import { SearchX, TextSearch } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import * as Aria from 'react-aria-components';
import { create } from 'zustand';
import type { SearchEverywhere, StoreHit } from '../../../shared/contract/setup.ts';
import { openStore, showEntry, useApi, useCommands } from '../../app/index.ts';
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
import { MeaningHeading, MeaningStatus } from '../models/meaning-heading.tsx';
import { useModels, whileEmbedding } from '../models/use-models.ts';
import styles from './switcher.module.css';

/** A search opens every store, so it waits for a pause in the typing. */
const PAUSE_MS = 300;

/** Kept while the window is open, so that one can open a hit and come back for the next. */
const useSearch = create(() => ({ typed: '' }));

const keyOf = ({ store, profiles, ref }: StoreHit): string => `${store} ${profiles} ${ref}`;

function openHit({ store, profiles, ref }: StoreHit): void {
  openStore(store, profiles[0]);
  showEntry(ref);
}

function Hit({ hit }: { hit: StoreHit }): ReactElement {
  return (
    <Aria.ListBoxItem id={keyOf(hit)} textValue=" " className={styles.hit} onAction={() => openHit(hit)}>
      <MemoryText text={hit.content} findings={hit.findings} matches={hit.matches} lines={2} />
      <span className={styles.place} title={hit.store}>
        <bdi>{hit.profiles.join(', ')}</bdi> › <bdi>{hit.label}</bdi>
      </span>
    </Aria.ListBoxItem>
  );
}

function Results({ query, found }: { query: string; found: SearchEverywhere }): ReactElement {
  const { hits, total, searched, unchecked } = found;
  const { working = false } = useModels().data ?? {};
  const [pollEvery, setPollEvery] = useState<number | false>(false);
  const close = useApi('setup.search', working ? { query, all: true, byMeaning: true } : null, {
    keepPrevious: false,
    pollEvery: pollEvery || undefined,
  });
  useEffect(() => setPollEvery(whileEmbedding(close.data)), [close.data]);
  const others = close.data?.hits.filter((hit) => !hits.some((match) => keyOf(match) === keyOf(hit))) ?? [];
  const isLooking = working && (close.isPending || pollEvery !== false);
  return (
    <PageBody className={styles.results}>
      {unchecked.length > 0 && (
        <Banner tone="warning" title={`${plural(unchecked.length, 'place')} could not be searched.`}>
          {unchecked.slice(0, 5).map(({ store, message }) => (
            <div key={store}>{message}</div>
          ))}
        </Banner>
      )}
      {hits.length + others.length === 0 && !isLooking && !close.error ? (
        <EmptyState icon={SearchX} title="Nothing matches">
          Searched every profile’s notes and skills, and the current facts of{' '}
          {plural(searched, 'memory file')}.
        </EmptyState>
      ) : (
        <>
          <Muted>
            {total > hits.length && `The best ${formatCount(hits.length)} of `}
            {plural(total, 'match', 'matches')}
          </Muted>
          {hits.length + others.length > 0 && (
            <Aria.ListBox aria-label="Matches" className={styles.hits}>
              {hits.map((hit) => (
                <Hit key={keyOf(hit)} hit={hit} />
              ))}
              {others.length > 0 && (
                <Aria.ListBoxSection>
                  <Aria.Header className={styles.meaning}>
                    <MeaningHeading count={others.length} />
                  </Aria.Header>
                  {others.map((hit) => (
                    <Hit key={keyOf(hit)} hit={hit} />
                  ))}
                </Aria.ListBoxSection>
              )}
            </Aria.ListBox>
          )}
          {working && <MeaningStatus found={close.data} error={close.error} />}
        </>
      )}
    </PageBody>
  );
}

export function SearchView(): ReactElement {
  const { typed } = useSearch();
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
  const found = useApi('setup.search', query ? { query, all: true } : null, { keepPrevious: false });
  return (
    <Page title="Search everywhere">
      <Aria.Autocomplete inputValue={typed} onInputChange={(value) => useSearch.setState({ typed: value })}>
        <Toolbar>
          <SearchField autoFocus inputRef={input} label="Search every profile and chat" keys="/" />
        </Toolbar>
        {query ? (
          <Loaded query={found}>{(data) => <Results query={query} found={data} />}</Loaded>
        ) : (
          <EmptyState icon={TextSearch} title="Find a memory wherever it is kept">
            Each profile has its own facts, notes and skills, and perhaps a memory file for each chat. This
            looks in all of them.
          </EmptyState>
        )}
      </Aria.Autocomplete>
    </Page>
  );
}
