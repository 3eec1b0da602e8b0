import { expect, it } from 'vitest';
import type { ForgetReceipt } from '../../../shared/contract/forget.ts';
import type { Place, PlaceState } from '../../../shared/trace.ts';
import { receiptPlaces, receiptVerdict } from './verdict.ts';

const place = (path: string, state: PlaceState): Place => ({ path, name: path, kind: 'store', state });

function verdict(own: Partial<ForgetReceipt>, traced: PlaceState[] | undefined, isRecheck = false): string {
  const files = [place('own', 'clean')];
  const receipt: ForgetReceipt = {
    refs: ['fact:1'],
    copies: { erased: 0, failures: [] },
    factIds: [1],
    versions: 1,
    entities: 0,
    scrub: 'done',
    files,
    stillIn: [],
    ...own,
  };
  const forgotten = { store: 'own', receipt };
  const checked = traced?.map((state, at) => place(at ? 'other' : 'own', state));
  const { tone, title } = receiptVerdict(
    receiptPlaces(checked, forgotten, isRecheck),
    forgotten,
    Boolean(checked),
  );
  return `${tone}: ${title}`;
}

it('is a success only when every place was read and found clean', () => {
  expect(verdict({}, ['clean', 'clean'])).toBe(
    'success: Gone from the file. These wordings were found nowhere.',
  );
  expect(verdict({}, ['clean', 'found'])).toMatch(
    /^warning: Gone from the file. The text remains in 1 place/,
  );
  expect(verdict({}, ['clean', 'unchecked'])).toMatch(/^warning: .*1 place could not be checked/);
  expect(verdict({}, undefined)).toMatch(/^warning: .*Other places are unchecked/);
  expect(verdict({}, ['unchecked'])).toBe('warning: Erased, but not verified.');
});

it('does not say gone while the scrub is pending, or when the forget itself saw words left', () => {
  expect(verdict({ scrub: 'pending' }, ['clean'])).toBe('warning: Scrub pending.');
  expect(verdict({ scrub: 'pending' }, ['found'], true)).toBe('warning: Scrub pending.');
  expect(verdict({ scrub: 'pending' }, ['clean'], true)).toMatch(/^success/);
  expect(verdict({ files: [place('own', 'found')] }, ['clean'])).toMatch(/still in the file/);
});

it('says gone once the other facts with the same words were erased too', () => {
  expect(verdict({ files: [place('own', 'found')], stillIn: [2] }, ['clean'])).toMatch(/^success/);
});
