import { ArrowRight, Search } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import * as Aria from 'react-aria-components';
import { Dialog, Keys, MenuItem, MenuList, MenuSection, Modal } from '../../ui/index.ts';
import { allCommands, type Command, runCommand } from '../commands.ts';
import { goTo, useSession } from '../session.ts';
import styles from './palette.module.css';

// Commands of the view in sight come before these.
const LAST_GROUPS = ['Go to', 'Memory file', 'General'];

function byGroup(commands: Command[]): [string, Command[]][] {
  const groups = new Map<string, Command[]>();
  for (const command of commands) groups.set(command.group, [...(groups.get(command.group) ?? []), command]);
  return [...groups].sort(([a], [b]) => LAST_GROUPS.indexOf(a) - LAST_GROUPS.indexOf(b));
}

export function Palette({ onClose }: { onClose(): void }): ReactElement {
  const [commands] = useState(() =>
    allCommands().filter((command) => !command.isDisabled && !command.keysOnly),
  );
  const [typed, setTyped] = useState('');
  const hasStore = useSession((session) => session.store !== null);
  const words = typed.toLowerCase().split(' ').filter(Boolean);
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
            placeholder="Type a command, or search the facts…"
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
            {hasStore && words.length > 0 && (
              <MenuItem id="find" icon={Search} onAction={choose(() => goTo('facts', { search: typed }))}>
                {`Search the facts for “${typed}”`}
              </MenuItem>
            )}
          </MenuList>
        </div>
      </Aria.Autocomplete>
    </Modal>
  );
}

export function ShortcutSheet({ onClose }: { onClose(): void }): ReactElement {
  const [groups] = useState(() => byGroup(allCommands().filter((command) => command.keys)));
  return (
    <Dialog
      title="Keyboard shortcuts"
      description="For this view and the whole window. Single keys work whenever you are not typing."
      size="large"
      isDismissable
      onClose={onClose}
    >
      <div className={styles.sheet}>
        {groups.map(([group, commands]) => (
          <section key={group}>
            <h3>{group}</h3>
            <dl>
              {commands.map(({ id, title, keys = '' }) => (
                <div key={id}>
                  <dt>{title}</dt>
                  <dd>
                    <Keys keys={keys} spoken />
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
