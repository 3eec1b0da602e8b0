import { type ReactElement, type ReactNode, useState } from 'react';
import { Button } from './button.tsx';
import { formatCount } from './format.ts';

const FIRST = 50;

/** The start of a list that is usually short but may hold thousands, and a button for the rest. */
export function ShowMore<Item>(props: {
  items: readonly Item[];
  atLeast?: number;
  children(shown: Item[]): ReactNode;
}): ReactElement {
  const [asked, setAsked] = useState(FIRST);
  const count = Math.max(asked, props.atLeast ?? 0);
  const hidden = props.items.length - count;
  return (
    <>
      {props.children(props.items.slice(0, count))}
      {hidden > 0 && (
        <Button onPress={() => setAsked(count + 4 * FIRST)}>Show more ({formatCount(hidden)} left)</Button>
      )}
    </>
  );
}
