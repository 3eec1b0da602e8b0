import { ChevronsUpDown, Download, FolderOpen, TextSearch, TriangleAlert, Upload } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import * as Aria from 'react-aria-components';
import { byUse, type StoreSummary } from '../../../shared/setup.ts';
import { goTo, openStore, runCommand, useApi, useSession, useStoreInfo } from '../../app/index.ts';
import {
  fileName,
  formatCount,
  MenuItem,
  MenuList,
  MenuSection,
  MenuSeparator,
  Popover,
  SearchField,
  toastError,
} from '../../ui/index.ts';
import { useOverview } from '../setup/use-setup.ts';
import styles from './switcher.module.css';
import { openProfile, useSwitcher } from './switching.ts';

/** Past this, the filter finds the rest. */
const MOST_PER_PROFILE = 100;

const sharing = ({ sharedWith }: StoreSummary): string => `Shared with ${sharedWith.join(', ')}`;

function noteOn(store: StoreSummary): string | undefined {
  const notes = [
    store.sharedWith.length > 0 && sharing(store),
    !store.inUse && 'Unused under the present scope',
  ];
  return notes.filter(Boolean).join(' · ') || undefined;
}

const UNCOUNTED: Record<string, string> = {
  missing: 'no facts',
  damaged: 'damaged',
  foreign: 'not a memory file',
  busy: 'locked',
};

const countOf = ({ facts, state }: StoreSummary): string =>
  facts === null ? (UNCOUNTED[state] ?? 'unreadable') : formatCount(facts);

function ProfileStores({ profile, filter }: { profile: string; filter: string }): ReactNode {
  const { data, error } = useApi('setup.stores', { profile });
  const open = useSession((session) => (session.profile === profile ? session.store : null));
  const wanted = filter.trim().toLowerCase();
  const stores = (data ?? [])
    .filter(({ label, key }) => `${profile} ${label} ${key ?? ''}`.toLowerCase().includes(wanted))
    .sort(byUse);
  if (wanted && stores.length === 0) return null;
  return (
    <MenuSection title={profile} selectionMode="single" selectedKeys={[`${profile} ${open}`]}>
      {stores.slice(0, MOST_PER_PROFILE).map((store) => (
        <MenuItem
          key={store.path}
          id={`${profile} ${store.path}`}
          description={noteOn(store)}
          detail={countOf(store)}
          onAction={() => openStore(store.path, profile)}
        >
          {store.label}
        </MenuItem>
      ))}
      {stores.length > MOST_PER_PROFILE && (
        <MenuItem
          isDisabled
        >{`${formatCount(stores.length - MOST_PER_PROFILE)} more: type to find them`}</MenuItem>
      )}
      {stores.length === 0 && (
        <MenuItem isDisabled={!data} onAction={() => openProfile(profile).catch(toastError)}>
          {error?.message ?? (data ? 'Notes and skills' : 'Counting…')}
        </MenuItem>
      )}
    </MenuSection>
  );
}

function StoreMenu(): ReactElement {
  const [filter, setFilter] = useState('');
  const profiles = useOverview().data?.profiles ?? [];
  const info = useStoreInfo();
  return (
    <Aria.Autocomplete inputValue={filter} onInputChange={setFilter}>
      <SearchField autoFocus label="Find a profile or chat" className={styles.filter} />
      <MenuList aria-label="Profiles and chats">
        {profiles.map(({ profile }) => (
          <ProfileStores key={profile.name} profile={profile.name} filter={filter} />
        ))}
        <MenuSeparator />
        <MenuItem icon={TextSearch} keys="g a" onAction={() => goTo('switcher')}>
          Search everywhere
        </MenuItem>
        <MenuItem icon={FolderOpen} keys="mod+o" onAction={() => runCommand('open')}>
          Open a memory file…
        </MenuItem>
        <MenuItem icon={Download} keys="mod+i" onAction={() => runCommand('import')}>
          Import…
        </MenuItem>
        <MenuItem icon={Upload} keys="mod+e" isDisabled={!info} onAction={() => runCommand('export')}>
          Export…
        </MenuItem>
      </MenuList>
    </Aria.Autocomplete>
  );
}

/** What is open, as a title and a line under it. */
function useOpenNames(): { title: string; subtitle: string; listed?: StoreSummary } {
  const profile = useSession((session) => session.profile);
  const store = useSession((session) => session.store);
  const info = useStoreInfo();
  const { data } = useApi('setup.stores', profile ? { profile } : null, { keepPrevious: false });
  const listed = data?.find(({ path }) => path === store);
  if (info?.sample) return { title: 'Sample', subtitle: 'An invented memory' };
  if (!store) return { title: profile ?? 'Palimpsest', subtitle: 'No memory file' };
  if (profile && info && !info.exists)
    return { title: profile, subtitle: info.counts.rows > 0 ? 'LanceDB and notes' : 'Notes and skills' };
  if (profile && (listed || info?.profiles.includes(profile))) {
    return { title: profile, subtitle: listed?.label ?? fileName(store), listed };
  }
  return { title: fileName(store), subtitle: 'Memory file' };
}

export function Switcher(): ReactElement {
  const isOpen = useSwitcher((state) => state.isOpen);
  const { title, subtitle, listed } = useOpenNames();
  return (
    <>
      <Aria.MenuTrigger isOpen={isOpen} onOpenChange={(open) => useSwitcher.setState({ isOpen: open })}>
        <Aria.Button className={styles.trigger} aria-label={`${title} ${subtitle}, switch profile or chat`}>
          <span className={styles.emblem} data-letter={[...title][0]} />
          <span className={styles.names}>
            <strong>{title}</strong> <small>{subtitle}</small>
          </span>
          <ChevronsUpDown aria-hidden />
        </Aria.Button>
        <Popover className={styles.popover}>
          <StoreMenu />
        </Popover>
      </Aria.MenuTrigger>
      {listed && listed.sharedWith.length > 0 && (
        <p className={styles.shared} title="What you edit or forget here changes there too">
          <TriangleAlert aria-hidden />
          {sharing(listed)}
        </p>
      )}
    </>
  );
}
