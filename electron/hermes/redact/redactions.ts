// A row that is redacted in place shows in no count, so whoever has read the chats is told through our state.

import { z } from 'zod';
import type { State, StateFile } from '../../platform/state.ts';

const REDACTIONS: StateFile<{ count: number }> = {
  name: 'chat-redactions',
  version: 1,
  schema: z.object({ count: z.number().default(0) }),
};

export function noteRedaction(state: State): void {
  state.update(REDACTIONS, (data) => {
    data.count++;
  });
}

export const redactionCount = (state: State): number => state.read(REDACTIONS).count;
