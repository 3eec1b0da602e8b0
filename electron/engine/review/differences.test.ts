import { expect, test } from 'vitest';
import { compareTexts } from './differences.ts';

/** The claims of `ours` that would go unsaid if only `theirs` were kept. */
function lost(ours: string, theirs: string): string[] {
  const [first] = compareTexts(
    [ours, theirs].map((content, at) => ({ ref: `fact:${at}`, content, findings: [] })),
  );
  return (first?.claims ?? [])
    .filter(({ missingFrom }) => missingFrom.length > 0)
    .map(({ start, end }) => ours.slice(start, end).trim());
}

test('a short claim is not answered by a long one that has one of its words', () => {
  expect(
    lost(
      'Staging is on port 8443. NEVER deploy on Fridays!!',
      'The shop deploys by GitHub Actions on each merge. Staging is on port 9443.',
    ),
  ).toEqual(['NEVER deploy on Fridays!!']);
  expect(lost('Staging is on port 8443. Drinks tea.', 'Drinks coffee. Staging is on port 8443.')).toEqual([]);
});
