import {
  CalendarX,
  Copy,
  Ellipsis,
  Eraser,
  Pencil,
  Play,
  SpellCheck,
  ThumbsDown,
  ThumbsUp,
  Undo2,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { factRef } from '../../../shared/entries.ts';
import { maskSecrets } from '../../../shared/findings.ts';
import type { FactDetail } from '../../../shared/listing.ts';
import {
  type Command,
  call,
  editWithUndo,
  openEditor,
  openForget,
  runCommand,
  useCommands,
  useOpenStore,
} from '../../app/index.ts';
import { Button, copyText, IconButton, Menu, MenuItem, Spacer, Tooltip, toast } from '../../ui/index.ts';
import styles from './fact-panel.module.css';
import { headOf } from './versions.ts';

/** A command, and its name on a button. */
type Action = Command & { label?: string };

function useActions(detail: FactDetail): Action[] {
  const { path: store, history, readOnly } = useOpenStore();
  const { factId, revision, state } = detail;
  const head = headOf(detail);
  const current = state === 'current';
  const edit = { group: 'This fact', isDisabled: readOnly !== null };
  const open = (mode: 'edit' | 'correct' | 'end' | 'revert') => (): void => openEditor({ mode, factId });
  const rate = (helpful: boolean) => (): Promise<unknown> =>
    editWithUndo(
      store,
      call('facts.feedback', { store, factId, revision, helpful }),
      `Marked fact #${factId} as ${helpful ? 'helpful' : 'unhelpful'}`,
    );
  async function copy(): Promise<void> {
    if (head && (await copyText(maskSecrets(head.content, head.findings)))) toast('Copied');
  }
  const actions: (Action | false)[] = [
    current && {
      ...edit,
      id: 'fact.edit',
      title: 'Edit…',
      label: 'Edit',
      icon: Pencil,
      keys: 'e',
      run: open('edit'),
    },
    state === 'ended' && {
      ...edit,
      id: 'fact.edit',
      title: 'Resume…',
      label: 'Resume',
      icon: Play,
      keys: 'e',
      run: open('edit'),
    },
    current &&
      history && {
        ...edit,
        id: 'fact.end',
        title: 'End…',
        label: 'End',
        icon: CalendarX,
        keys: 'shift+e',
        run: open('end'),
      },
    {
      ...edit,
      id: 'fact.forget',
      title: 'Forget…',
      label: 'Forget',
      icon: Eraser,
      keys: 'backspace',
      run: () => openForget([factRef(factId)]),
    },
    current &&
      history && {
        ...edit,
        id: 'fact.correct',
        title: 'Correct a mistake…',
        icon: SpellCheck,
        keys: 'c',
        run: open('correct'),
      },
    detail.canRevert && {
      ...edit,
      id: 'fact.revert',
      title: 'Revert the last edit…',
      icon: Undo2,
      keys: 'r',
      run: open('revert'),
    },
    current && {
      ...edit,
      id: 'fact.helpful',
      title: 'Mark as helpful',
      icon: ThumbsUp,
      keys: '+',
      run: rate(true),
    },
    current && {
      ...edit,
      id: 'fact.unhelpful',
      title: 'Mark as unhelpful',
      icon: ThumbsDown,
      keys: '-',
      run: rate(false),
    },
    { id: 'fact.copy', title: 'Copy the text', group: edit.group, icon: Copy, keys: 'y', run: copy },
  ];
  return actions.filter((action) => action !== false);
}

export function FactActions({ detail, yieldKeys }: { detail: FactDetail; yieldKeys: boolean }): ReactElement {
  return <ActionBar actions={useActions(detail)} yieldKeys={yieldKeys} />;
}

/** With `yieldKeys`, the keys belong to something else, and the buttons still work. */
export function ActionBar(props: { actions: Action[]; yieldKeys: boolean }): ReactElement {
  const actions = props.actions.map((action) => (props.yieldKeys ? { ...action, keys: undefined } : action));
  useCommands(actions);
  return (
    <div className={styles.actions}>
      {actions.map(
        ({ id, title, label, icon, keys, isDisabled }) =>
          label && (
            <Tooltip key={id} label={title} keys={keys}>
              <Button icon={icon} isDisabled={isDisabled} onPress={() => runCommand(id)}>
                {label}
              </Button>
            </Tooltip>
          ),
      )}
      <Spacer />
      <Menu
        placement="bottom end"
        trigger={<IconButton icon={Ellipsis} label="More actions" />}
        onAction={(id) => runCommand(String(id))}
      >
        {actions
          .filter(({ label }) => !label)
          .map(({ id, title, icon, keys, isDisabled }) => (
            <MenuItem key={id} {...{ id, icon, keys, isDisabled }}>
              {title}
            </MenuItem>
          ))}
      </Menu>
    </div>
  );
}
