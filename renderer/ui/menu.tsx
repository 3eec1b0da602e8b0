import clsx from 'clsx';
import { Check, ChevronDown, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import { Button } from './button.tsx';
import { CheckMark, type ChoiceProps } from './choices.tsx';
import fieldStyles from './fields.module.css';
import { FieldHint, FieldLabel, type Labelled } from './fields.tsx';
import { Keys } from './keys.tsx';
import styles from './menu.module.css';

export function Popover(props: Omit<Aria.PopoverProps, 'className'> & { className?: string }): ReactElement {
  return (
    <Aria.Popover
      placement="bottom start"
      offset={4}
      {...props}
      className={clsx(styles.popover, props.className)}
    />
  );
}

interface MenuProps extends Omit<Aria.MenuProps<object>, 'className'> {
  /** A `Button` or `IconButton`. It also names the menu. */
  trigger: ReactNode;
  placement?: Aria.PopoverProps['placement'];
}

export function Menu({ trigger, placement = 'bottom start', ...rest }: MenuProps): ReactElement {
  return (
    <Aria.MenuTrigger>
      {trigger}
      <Popover placement={placement}>
        <MenuList {...rest} />
      </Popover>
    </Aria.MenuTrigger>
  );
}

/** A menu with no trigger, for use inside a popover or dialog of your own. */
export function MenuList(props: Omit<Aria.MenuProps<object>, 'className'>): ReactElement {
  return <Aria.Menu {...props} className={styles.list} />;
}

interface ItemContent {
  /** Anything but a string needs a `textValue` too. */
  children: ReactNode;
  icon?: LucideIcon;
  description?: string;
  /** At the far end, such as a count. */
  detail?: ReactNode;
  keys?: string;
}

function Item(props: ItemContent & { checked: boolean | undefined; multiple?: boolean }): ReactElement {
  const { children, icon: Icon, description, detail, keys, checked, multiple } = props;
  return (
    <>
      {checked !== undefined &&
        (multiple ? (
          <CheckMark state={checked} />
        ) : (
          <Check aria-hidden className={checked ? styles.checked : styles.unchecked} />
        ))}
      {Icon && <Icon aria-hidden />}
      <span className={styles.text}>
        <Aria.Text slot="label">{children}</Aria.Text>
        {description && <Aria.Text slot="description">{description}</Aria.Text>}
      </span>
      {detail !== undefined && <span className={styles.detail}>{detail}</span>}
      {keys && <Keys keys={keys} />}
    </>
  );
}

type MenuItemProps = ItemContent & Omit<Aria.MenuItemProps, 'children' | 'className'>;

export function MenuItem(props: MenuItemProps): ReactElement {
  const { children, icon, description, detail, keys, ...rest } = props;
  return (
    <Aria.MenuItem textValue={String(children)} {...rest} className={styles.item}>
      {({ selectionMode, isSelected }) => (
        <Item
          {...{ icon, description, detail, keys }}
          checked={selectionMode === 'none' ? undefined : isSelected}
          multiple={selectionMode === 'multiple'}
        >
          {children}
        </Item>
      )}
    </Aria.MenuItem>
  );
}

type MenuSectionProps = Omit<Aria.MenuSectionProps<object>, 'children'> & {
  title: string;
  children: ReactNode;
};

export function MenuSection({ title, children, ...rest }: MenuSectionProps): ReactElement {
  return (
    <Aria.MenuSection {...rest}>
      <Aria.Header className={styles.heading}>{title}</Aria.Header>
      {children}
    </Aria.MenuSection>
  );
}

export const MenuSeparator = (): ReactElement => <Aria.Separator className={styles.separator} />;

export function Select<Id extends string>(props: ChoiceProps<Id> & Labelled): ReactElement {
  return (
    <Aria.Select
      className={clsx(fieldStyles.field, props.className)}
      value={props.value}
      onChange={(id) => props.onChange(id as Id)}
      isDisabled={props.isDisabled}
    >
      <FieldLabel {...props} />
      <Button className={styles.select}>
        <Aria.SelectValue>{({ selectedText }) => selectedText || 'Choose…'}</Aria.SelectValue>
        <ChevronDown aria-hidden />
      </Button>
      <FieldHint>{props.description}</FieldHint>
      <Popover>
        <Aria.ListBox className={styles.list}>
          {props.options.map(({ id, label, description, isDisabled }) => (
            <Aria.ListBoxItem
              key={id}
              id={id}
              textValue={label}
              isDisabled={isDisabled}
              className={styles.item}
            >
              {({ isSelected }) => (
                <Item description={description} checked={isSelected}>
                  {label}
                </Item>
              )}
            </Aria.ListBoxItem>
          ))}
        </Aria.ListBox>
      </Popover>
    </Aria.Select>
  );
}
