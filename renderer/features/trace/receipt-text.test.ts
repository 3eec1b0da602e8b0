import { expect, it } from 'vitest';
import { BEYOND_REACH, type Place } from '../../../shared/trace.ts';
import { receiptText } from './receipt-text.ts';

it('gives each place under its state, with its note and commands', () => {
  const conversation = { id: 'a', source: null, startedAt: null, parts: [], command: 'delete a' };
  const places: Place[] = [
    { path: '/h/a.log', name: 'a.log', kind: 'log', state: 'clean' },
    {
      path: '/h/state.db',
      name: 'state.db',
      kind: 'transcripts',
      state: 'found',
      note: 'Delete them.',
      conversations: [conversation],
      command: 'optimize',
    },
  ];
  expect(
    receiptText('Removed 1 fact.', { places, checkedAt: 0 }),
  ).toBe(`Palimpsest receipt, 1970-01-01T00:00:00.000Z
Removed 1 fact.

Remaining: 1
- /h/state.db
    Delete them.
    delete a
    optimize

Unchecked: 0

Clean: 1
- /h/a.log

${BEYOND_REACH}`);
});
