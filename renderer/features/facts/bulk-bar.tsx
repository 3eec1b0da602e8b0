import { CalendarX, Eraser, Shapes, Tag, ThumbsDown, ThumbsUp, X } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import type { BulkAction, BulkOutcome } from '../../../shared/contract/facts.ts';
import {
  type Command,
  editWithUndo,
  openForget,
  runCommand,
  useCommands,
  useJob,
  useOpenStore,
} from '../../app/index.ts';
import {
  Button,
  CATEGORY_OPTIONS,
  categoryName,
  ErrorBanner,
  formatCount,
  IconButton,
  Menu,
  MenuItem,
  MenuSection,
  MenuSeparator,
  ProgressBar,
  plural,
  toast,
} from '../../ui/index.ts';
import { BulkDialog } from './bulk-dialog.tsx';
import styles from './facts-view.module.css';
import { clearSelection, deselect, useList } from './list-state.ts';

function describe(action: BulkAction, { done }: BulkOutcome): string {
  const facts = plural(done.length, 'fact');
  if (action.kind === 'end') return `Ended ${facts}`;
  if (action.kind === 'tag') return `Tagged ${facts}`;
  if (action.kind === 'category') return `Moved ${facts} to ${categoryName(action.category)}`;
  return `Marked ${facts} as ${action.helpful ? 'helpful' : 'unhelpful'}`;
}

export function BulkBar(): ReactNode {
  const selection = useList((list) => list.selection);
  return selection.size > 0 && <Actions selection={selection} />;
}

function Actions({ selection }: { selection: ReadonlyMap<number, number> }): ReactElement {
  const { path: store, history, readOnly } = useOpenStore();
  const [asking, setAsking] = useState<'end' | 'tag' | null>(null);
  const bulk = useJob('facts.bulk');

  async function apply(action: BulkAction): Promise<void> {
    const outcome = await bulk.run({
      store,
      action,
      facts: [...selection].map(([factId, seq]) => ({ factId, seq })),
    });
    if (!outcome) return;
    setAsking(null);
    if (action.kind === 'end') deselect(outcome.done);
    if (outcome.done.length > 0) await editWithUndo(store, outcome, describe(action, outcome));
    const [first] = outcome.skipped;
    if (first)
      toast(`Skipped ${plural(outcome.skipped.length, 'fact')}. #${first.factId}: ${first.reason}`, {
        tone: 'warning',
      });
  }

  const locked = readOnly !== null || bulk.isPending;
  const edit = { group: 'Selected facts', isDisabled: locked };
  const categories = CATEGORY_OPTIONS.map(({ id, label }) => ({
    ...edit,
    id: `bulk.${id}`,
    label,
    title: `Move the selection to ${label}`,
    icon: Shapes,
    run: () => apply({ kind: 'category', category: id }),
  }));
  const marks = [
    { ...edit, id: 'bulk.tag', title: 'Add a tag…', icon: Tag, keys: 'l', run: () => setAsking('tag') },
    {
      ...edit,
      id: 'bulk.helpful',
      title: 'Mark as helpful',
      icon: ThumbsUp,
      keys: '+',
      run: () => apply({ kind: 'feedback', helpful: true }),
    },
    {
      ...edit,
      id: 'bulk.unhelpful',
      title: 'Mark as unhelpful',
      icon: ThumbsDown,
      keys: '-',
      run: () => apply({ kind: 'feedback', helpful: false }),
    },
  ] satisfies Command[];
  useCommands([
    ...marks,
    ...categories,
    {
      ...edit,
      id: 'bulk.end',
      title: 'End the selection…',
      icon: CalendarX,
      keys: 'shift+e',
      isDisabled: locked || !history,
      run: () => setAsking('end'),
    },
    {
      ...edit,
      id: 'bulk.forget',
      title: 'Forget the selection…',
      icon: Eraser,
      keys: 'backspace',
      run: () => openForget([...selection.keys()]),
    },
    {
      id: 'bulk.clear',
      title: 'Clear the selection',
      group: edit.group,
      icon: X,
      keys: 'escape',
      run: clearSelection,
    },
  ]);

  const progress = bulk.isPending && <ProgressBar progress={bulk.progress} onCancel={bulk.cancel} />;
  const button = { variant: 'ghost', isDisabled: locked, className: styles.roomy } as const;
  return (
    <section className={styles.bulk} aria-label="Selected facts">
      <strong role="status">{formatCount(selection.size)} selected</strong>
      <Menu
        placement="top"
        onAction={(id) => runCommand(String(id))}
        trigger={
          <Button {...button} icon={Tag}>
            Label
          </Button>
        }
      >
        <MenuSection title="Move to">
          {categories.map(({ id, label }) => (
            <MenuItem key={id} id={id}>
              {label}
            </MenuItem>
          ))}
        </MenuSection>
        <MenuSeparator />
        {marks.map(({ id, title, icon, keys }) => (
          <MenuItem key={id} {...{ id, icon, keys }}>
            {title}
          </MenuItem>
        ))}
      </Menu>
      {history && (
        <Button {...button} icon={CalendarX} onPress={() => runCommand('bulk.end')}>
          End…
        </Button>
      )}
      <Button {...button} icon={Eraser} onPress={() => runCommand('bulk.forget')}>
        Forget…
      </Button>
      <IconButton icon={X} label="Clear the selection" keys="escape" onPress={clearSelection} />
      {asking ? (
        <BulkDialog
          kind={asking}
          count={selection.size}
          isPending={bulk.isPending}
          onApply={apply}
          onClose={() => setAsking(null)}
        >
          {progress}
          <ErrorBanner error={bulk.error} />
        </BulkDialog>
      ) : (
        <div className={styles.bulkStatus}>
          {progress}
          <ErrorBanner error={bulk.error} />
        </div>
      )}
    </section>
  );
}
