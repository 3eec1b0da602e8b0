import { type ReactElement, useState } from 'react';
import { Dialog, Keys } from '../../ui/index.ts';
import { allCommands, byGroup } from '../commands.ts';
import styles from './palette.module.css';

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
                  <dt>{title.replace('…', '')}</dt>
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
