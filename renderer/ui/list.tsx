import clsx from 'clsx';
import { type ReactElement, type ReactNode, type RefObject, useContext, useEffect, useRef } from 'react';
import * as Aria from 'react-aria-components';
import styles from './list.module.css';

/** Two flex columns. Put a `List` in the first and a `PageBody` in the second. */
export function ListDetail({ list, detail }: { list: ReactNode; detail: ReactNode }): ReactElement {
  return (
    <div className={styles.split}>
      <div className={styles.pane}>{list}</div>
      <div className={styles.pane}>{detail}</div>
    </div>
  );
}

interface ListProps<Item> {
  label: string;
  items: readonly Item[];
  idOf(item: Item): string | number;
  selectedId: string | number | null;
  onSelect(item: Item): void;
  /** One row, with no controls in it. */
  children(item: Item): ReactNode;
}

const selectedRow = (list: RefObject<HTMLElement | null>): HTMLElement | null | undefined =>
  list.current?.querySelector<HTMLElement>('[aria-selected=true]');

/**
 * Rows are reused, so a dialog that closes may give the focus back to one that shows another item by then, and the
 * list would scroll there. The list's state can be reached only from within a row.
 */
function FocusFollowsSelection({ list }: { list: RefObject<HTMLElement | null> }): null {
  const manager = useContext(Aria.ListStateContext)?.selectionManager;
  useEffect(() => {
    const selected = manager?.firstSelectedKey ?? null;
    if (selected === null || manager?.focusedKey === selected) return;
    manager?.setFocusedKey(selected);
    // The focused row is drawn wherever it is, but only from the next frame.
    requestAnimationFrame(() => selectedRow(list)?.scrollIntoView({ block: 'nearest' }));
  });
  return null;
}

/**
 * A virtualised list in which the selection follows the arrow keys. Letters stay free for commands.
 * It takes the focus when it appears, unless a field or a tab is in use.
 */
export function List<Item>(props: ListProps<Item>): ReactElement {
  const { items, idOf, selectedId } = props;
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const row = selectedId !== null && selectedRow(list);
    if (!row) return;
    row.scrollIntoView({ block: 'nearest' });
    // When a command moves the selection, the arrow keys must go on from there.
    if (list.current?.contains(document.activeElement)) row.focus({ preventScroll: true });
  }, [selectedId]);
  const select = (keys: Aria.Selection): void => {
    const item = items.find((candidate) => keys !== 'all' && keys.has(idOf(candidate)));
    if (item !== undefined) props.onSelect(item);
  };
  return (
    <Aria.Virtualizer layout={Aria.ListLayout} layoutOptions={{ estimatedRowHeight: 56, padding: 6, gap: 1 }}>
      <Aria.ListBox
        ref={list}
        aria-label={props.label}
        className={styles.list}
        items={items.map((item) => ({ id: idOf(item), item }))}
        selectionMode="single"
        selectionBehavior="replace"
        disallowEmptySelection
        selectedKeys={selectedId === null ? [] : [selectedId]}
        onSelectionChange={select}
        autoFocus={!document.activeElement?.matches('input')}
      >
        {({ id, item }) => (
          <Aria.ListBoxItem id={id} textValue=" " className={styles.listItem}>
            <FocusFollowsSelection list={list} />
            {props.children(item)}
          </Aria.ListBoxItem>
        )}
      </Aria.ListBox>
    </Aria.Virtualizer>
  );
}

/** The usual row of a `List`: a name, something at its far end, and a quiet line under it. */
export function ListSummary(props: {
  name: ReactNode;
  aside?: ReactNode;
  children?: ReactNode;
}): ReactElement {
  return (
    <>
      <span className={styles.line}>
        <span className={styles.name}>{props.name}</span>
        {props.aside && <span className={styles.about}>{props.aside}</span>}
      </span>
      {props.children && <span className={styles.about}>{props.children}</span>}
    </>
  );
}

/** A quiet line under a `List`. */
export function ListFooter(props: { role?: 'status'; children: ReactNode }): ReactElement {
  return <div {...props} className={styles.footer} />;
}

/** A short list in a frame, with a rule between its `li` children. */
export function FramedList(props: { label?: string; className?: string; children: ReactNode }): ReactElement {
  return (
    <ul aria-label={props.label} className={clsx(styles.framed, props.className)}>
      {props.children}
    </ul>
  );
}
