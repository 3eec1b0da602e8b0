import { Search } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useRef } from 'react';
import { focusViewList, SearchField, type SearchFieldProps } from '../ui/index.ts';
import { useCommands } from './commands.ts';

interface ViewSearchProps extends Omit<SearchFieldProps, 'keys' | 'inputRef'> {
  /** The view's heading in the palette. */
  group: string;
  /** On Enter or the down arrow. By default the view's list takes the focus. */
  onEnter?(): void;
}

/** A view's search box: `/` goes into it, and Enter or the down arrow on to what it found. */
export function ViewSearch({ group, onEnter = focusViewList, ...field }: ViewSearchProps): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  function enter(): void {
    input.current?.focus();
    input.current?.select();
  }
  useCommands([{ id: 'search', title: field.label, group, icon: Search, keys: '/', run: enter }]);
  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing || (event.key !== 'ArrowDown' && event.key !== 'Enter')) return;
    event.preventDefault();
    onEnter();
  }
  return (
    <div style={{ display: 'contents' }} onKeyDownCapture={onKeyDown}>
      <SearchField {...field} keys="/" inputRef={input} />
    </div>
  );
}
