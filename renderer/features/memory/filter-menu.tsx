import clsx from 'clsx';
import { ChevronDown, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button, formatCount, Menu, MenuItem, type Option, Tooltip } from '../../ui/index.ts';
import styles from './memory-view.module.css';

interface FilterMenuProps {
  title: string;
  /** Stands in for the title where there is no room. */
  icon: LucideIcon;
  /** Unless `multiple`, the first stands for no filter. */
  options: readonly Option[];
  chosen: string[] | undefined;
  multiple?: boolean;
  isDisabled?: boolean;
  onChange(chosen: string[] | undefined): void;
}

export function FilterMenu({
  title,
  icon,
  options,
  chosen,
  multiple,
  isDisabled,
  onChange,
}: FilterMenuProps): ReactElement {
  const labels = options.filter(({ id }) => chosen?.includes(id)).map(({ label }) => label);
  const name = chosen ? `${title}: ${labels.join(', ')}` : title;
  const trigger = (
    <Tooltip label={chosen ? name : `Filter: ${title}`}>
      <Button
        icon={icon}
        variant="ghost"
        aria-label={name}
        isDisabled={isDisabled || options.length === 0}
        className={clsx(styles.filter, chosen && styles.active)}
      >
        <span>{labels.join(', ') || title}</span>
        <ChevronDown aria-hidden />
      </Button>
    </Tooltip>
  );
  return (
    <Menu
      trigger={trigger}
      selectionMode={multiple ? 'multiple' : 'single'}
      escapeKeyBehavior="none"
      selectedKeys={chosen ?? options.slice(0, multiple ? 0 : 1).map(({ id }) => id)}
      onSelectionChange={(keys) =>
        onChange(keys === 'all' || keys.size === 0 ? undefined : [...keys].map(String))
      }
    >
      {options.map(({ id, label, description, count }) => (
        <MenuItem
          key={id}
          id={id}
          description={description}
          detail={count === undefined ? undefined : formatCount(count)}
        >
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}
