import { CalendarX, Eraser, Shapes, Tag, ThumbsDown, ThumbsUp, X } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import type { BulkAction, BulkOutcome } from '../../../shared/contract/memory.ts';
import type { EntryKind, Ref } from '../../../shared/entries.ts';
import { countByKindInWords, kindOfRef } from '../../../shared/entries.ts';
import {
  type Command,
  editWithUndo,
  openForget,
  runCommand,
  useCommands,
  useJob,
  useMemory,
  useOpenStore,
  useSession,
} from '../../app/index.ts';
import {
  Button,
  CATEGORY_OPTIONS,
  categoryName,
  describeEnded,
  ErrorBanner,
  formatCount,
  IconButton,
  Menu,
  MenuItem,
  MenuSection,
  MenuSeparator,
  ProgressBar,
  toast,
} from '../../ui/index.ts';
import { BulkDialog } from './bulk-dialog.tsx';
import { clearSelection, deselect, useList, useSelectionHasKeys } from './list-state.ts';
import styles from './memory-view.module.css';

function describe(action: BulkAction, { refs }: BulkOutcome): string {
  const facts = countByKindInWords(refs);
  if (action.kind === 'end') return describeEnded(refs);
  if (action.kind === 'tag') return `Tagged ${facts}`;
  if (action.kind === 'category') return `Moved ${facts} to ${categoryName(action.category)}`;
  return `Marked ${facts} as ${action.helpful ? 'helpful' : 'unhelpful'}`;
}

export function BulkBar(): ReactNode {
  const selection = useList((list) => list.selection);
  return selection.size > 0 && <Actions selection={selection} />;
}

function Actions({ selection }: { selection: ReadonlyMap<Ref, number> }): ReactElement {
  const { path: store, history, readOnly } = useOpenStore();
  const memory = useMemory();
  const refs = [...selection.keys()];
  const ofKind = (kind: EntryKind): Ref[] => refs.filter((ref) => kindOfRef(ref) === kind);
  const [facts, notes] = [ofKind('fact'), ofKind('note')];
  const ending = [...(history ? facts : []), ...notes];
  const endVerb = history && facts.length > 0 ? 'End' : 'Remove';
  const [asking, setAsking] = useState<'end' | 'tag' | null>(null);
  const bulk = useJob('memory.bulk');

  async function apply(action: BulkAction): Promise<void> {
    const outcome = await bulk.run({
      ...memory,
      action,
      facts: [...selection].map(([ref, seq]) => ({ ref, seq })),
    });
    if (!outcome) return;
    setAsking(null);
    if (action.kind === 'end') deselect(outcome.refs);
    if (outcome.refs.length > 0) await editWithUndo(store, outcome, describe(action, outcome));
    const [first] = outcome.skipped;
    if (first)
      toast(
        `Skipped ${countByKindInWords(outcome.skipped.map(({ ref }) => ref))}. ${first.factId ? `#${first.factId}: ` : ''}${first.reason}`,
        {
          tone: 'warning',
        },
      );
  }

  const locked = readOnly !== null || bulk.isPending;
  const edit = { group: 'Selected entries', isDisabled: locked };
  const labelling = { ...edit, isDisabled: locked || facts.length === 0 };
  const categories = CATEGORY_OPTIONS.map(({ id, label }) => ({
    ...labelling,
    id: `bulk.${id}`,
    label,
    title: `Move the selection to ${label}`,
    icon: Shapes,
    run: () => apply({ kind: 'category', category: id }),
  }));
  const marks = [
    { ...labelling, id: 'bulk.tag', title: 'Add a tag…', icon: Tag, keys: 'l', run: () => setAsking('tag') },
    {
      ...labelling,
      id: 'bulk.helpful',
      title: 'Mark as helpful',
      icon: ThumbsUp,
      keys: '+',
      run: () => apply({ kind: 'feedback', helpful: true }),
    },
    {
      ...labelling,
      id: 'bulk.unhelpful',
      title: 'Mark as unhelpful',
      icon: ThumbsDown,
      keys: '-',
      run: () => apply({ kind: 'feedback', helpful: false }),
    },
  ] satisfies Command[];
  const commands: Command[] = [
    ...marks,
    ...categories,
    {
      ...edit,
      id: 'bulk.end',
      title: `${endVerb} the selection…`,
      icon: CalendarX,
      keys: 'shift+e',
      isDisabled: locked || ending.length === 0,
      run: () => setAsking('end'),
    },
    {
      ...edit,
      id: 'bulk.forget',
      title: 'Forget the selection…',
      icon: Eraser,
      keys: 'backspace',
      run: () => openForget(refs),
    },
    {
      id: 'bulk.clear',
      title: 'Clear the selection',
      group: edit.group,
      icon: X,
      keys: 'escape',
      run: clearSelection,
    },
  ];
  const hasKeys = useSelectionHasKeys();
  const isOpen = useSession((session) => session.ref !== null);
  const keepsKey = ({ id }: Command): boolean => hasKeys || (id === 'bulk.clear' && !isOpen);
  useCommands(commands.map((command) => (keepsKey(command) ? command : { ...command, keys: undefined })));
  const hidden = selection.size - useList((list) => list.inSight.size);

  const progress = bulk.isPending && <ProgressBar progress={bulk.progress} onCancel={bulk.cancel} />;
  const button = { variant: 'ghost', isDisabled: locked, className: styles.roomy } as const;
  return (
    <section className={styles.bulk} aria-label="Selected entries">
      <strong role="status">
        {formatCount(selection.size)} selected{hidden > 0 && `, ${formatCount(hidden)} hidden`}
      </strong>
      {facts.length > 0 && (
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
      )}
      {ending.length > 0 && (
        <Button {...button} icon={CalendarX} onPress={() => runCommand('bulk.end')}>
          {endVerb}…
        </Button>
      )}
      <Button {...button} icon={Eraser} onPress={() => runCommand('bulk.forget')}>
        Forget…
      </Button>
      <IconButton icon={X} label="Clear the selection" keys="escape" onPress={clearSelection} />
      {asking ? (
        <BulkDialog
          kind={asking}
          refs={asking === 'end' ? ending : facts}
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
