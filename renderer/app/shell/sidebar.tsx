import { Command, FolderOpen, Keyboard } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import { Button, formatCount, IconButton, Keys } from '../../ui/index.ts';
import { runCommand } from '../commands.ts';
import { useViews, type View } from '../feature.ts';
import { goTo, useSession } from '../session.ts';
import styles from './sidebar.module.css';
import { Slot } from './slot.tsx';

export function Sidebar(): ReactElement {
  const views = useViews();
  const entries = (section: View['section']): ReactNode =>
    views.filter((view) => view.section === section).map((view) => <Entry key={view.id} view={view} />);
  return (
    <nav className={styles.sidebar} aria-label="Views">
      <div className={styles.header}>
        <Slot name="SidebarHeader" />
      </div>
      <div className={styles.entries}>
        {entries('memory')}
        <p className={styles.heading}>Agent</p>
        {entries('agent')}
      </div>
      {entries('footer')}
      <div className={styles.tools}>
        <Button
          variant="ghost"
          icon={Command}
          className={styles.palette}
          onPress={() => runCommand('palette')}
        >
          Commands
        </Button>
        <IconButton
          icon={FolderOpen}
          label="Open a memory file"
          keys="mod+o"
          onPress={() => runCommand('open')}
        />
        <IconButton
          icon={Keyboard}
          label="Keyboard shortcuts"
          keys="?"
          onPress={() => runCommand('shortcuts')}
        />
      </div>
    </nav>
  );
}

const useNoBadge = (): null => null;

function Entry({ view }: { view: View }): ReactElement {
  const { id, title, icon: Icon, key, useBadge = useNoBadge } = view;
  const current = useSession((session) => session.view.id === id);
  const badge = useBadge();
  return (
    <Aria.Button
      className={styles.entry}
      data-view={id}
      aria-current={current ? 'page' : undefined}
      onPress={() => goTo(id)}
    >
      {({ isHovered, isFocusVisible }) => (
        <>
          <Icon aria-hidden />
          <span className={styles.title}>{title}</span>
          {key && !current && (isHovered || isFocusVisible) && <Keys keys={`g ${key}`} />}
          {badge?.text ? (
            <span className={styles.badge} data-tone={badge.tone}>
              {typeof badge.text === 'number' ? formatCount(badge.text) : badge.text}
            </span>
          ) : null}
        </>
      )}
    </Aria.Button>
  );
}
