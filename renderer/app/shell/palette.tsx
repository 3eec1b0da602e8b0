import { ArrowRight, Search } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import * as Aria from 'react-aria-components';
import { excerptOf } from '../../../shared/listing.ts';
import {
  Keys,
  KIND_LABELS,
  MemoryText,
  MenuItem,
  MenuList,
  MenuSection,
  Modal,
  titleOf,
} from '../../ui/index.ts';
import { useApi } from '../api.ts';
import { allCommands, byGroup, runCommand } from '../commands.ts';
import { goTo, showEntry, useNamed, useStoreInfo } from '../session.ts';
import styles from './palette.module.css';

const MOST_ENTRIES = 5;

export function Palette({ onClose }: { onClose(): void }): ReactElement {
  const [commands] = useState(() =>
    allCommands().filter((command) => !command.isDisabled && !command.keysOnly),
  );
  const [typed, setTyped] = useState('');
  const named = useNamed();
  const memory = useStoreInfo() && named;
  const words = typed.toLowerCase().split(' ').filter(Boolean);
  const search =
    memory && words.length > 0 ? { ...memory, query: { search: typed }, limit: MOST_ENTRIES } : null;
  const rows = useApi('memory.page', search).data?.rows ?? [];
  const found = commands.filter(({ group, title }) =>
    words.every((word) => `${group} ${title}`.toLowerCase().includes(word)),
  );
  const titled = found.filter(({ title }) => words.every((word) => title.toLowerCase().includes(word)));
  const choose = (action: () => unknown) => (): void => {
    onClose();
    // Focus goes back to where it was first, so that the command can move it on.
    requestAnimationFrame(() => setTimeout(action));
  };
  return (
    <Modal label="Command palette" isDismissable onClose={onClose}>
      <Aria.Autocomplete inputValue={typed} onInputChange={setTyped}>
        <Aria.TextField aria-label="Command" autoFocus className={styles.prompt}>
          <Search aria-hidden />
          <Aria.Input
            role="combobox"
            aria-expanded
            placeholder="Type a command, or search the memory…"
            autoComplete="off"
            spellCheck={false}
          />
          <Keys keys="escape" />
        </Aria.TextField>
        <div className={styles.results}>
          <MenuList
            aria-label="Commands"
            renderEmptyState={() => <p className={styles.none}>No such command</p>}
          >
            {byGroup(titled.length > 0 ? titled : found).map(([group, members]) => (
              <MenuSection key={group} id={group} title={group}>
                {members.map(({ id, title, icon = ArrowRight, keys }) => (
                  <MenuItem key={id} id={id} icon={icon} keys={keys} onAction={choose(() => runCommand(id))}>
                    {title}
                  </MenuItem>
                ))}
              </MenuSection>
            ))}
            {search && (
              <MenuSection id="found" title="In the memory">
                <MenuItem id="find" icon={Search} onAction={choose(() => goTo('memory', { search: typed }))}>
                  {`Search the memory for “${typed}”`}
                </MenuItem>
                {rows.map((row) => (
                  <MenuItem
                    key={row.ref}
                    id={row.ref}
                    icon={KIND_LABELS[row.kind].icon}
                    textValue={titleOf(row.ref)}
                    detail={row.kind === 'fact' ? `#${row.factId}` : row.place}
                    onAction={choose(() => showEntry(row.ref))}
                  >
                    <MemoryText {...excerptOf(row)} lines={1} />
                  </MenuItem>
                ))}
              </MenuSection>
            )}
          </MenuList>
        </div>
      </Aria.Autocomplete>
    </Modal>
  );
}
