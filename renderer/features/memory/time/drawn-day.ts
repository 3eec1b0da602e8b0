// A step in time changes the bar, the notice and the rows. Painted apart they take two frames, and the
// first delays the rows. So what shows the day waits a moment for them.

import { create } from 'zustand';
import type { AsOf } from '../../../../shared/facts.ts';
import { useSession } from '../../../app/index.ts';

/** Two frames. Any longer, and the thumb would be felt to stick. */
const WAIT_MS = 32;

const useDrawn = create<{ asOf: AsOf | null }>(() => ({ asOf: useSession.getState().asOf }));
let waiting: number | undefined;

/** For display only: commands and queries go by the session's day. */
export const useDrawnAsOf = (): AsOf | null => useDrawn((drawn) => drawn.asOf);

export function drawDay(): void {
  clearTimeout(waiting);
  waiting = undefined;
  useDrawn.setState({ asOf: useSession.getState().asOf });
}

useSession.subscribe(({ asOf }, before) => {
  if (asOf === before.asOf) return;
  // Leaving today, or coming back, recolours the whole view at once.
  if (!asOf || !before.asOf) drawDay();
  else waiting ??= window.setTimeout(drawDay, WAIT_MS);
});
