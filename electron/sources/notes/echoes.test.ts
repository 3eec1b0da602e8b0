import { describe, expect, it } from 'vitest';
import { change } from '../facts/writes.ts';
import { echoesOf } from './echoes.ts';
import { saveNote } from './edits.ts';
import { reword } from './reword.ts';
import { MIRRORING, TestHome } from './testing/home.ts';

const SERVICE = ['The order service uses Postgres.', 'The order service uses MariaDB.'] as const;
const TEA = ['User prefers green tea', 'User prefers black coffee'] as const;
const VERSION = ['The billing job uses Redis', 'The billing job uses Redis 7'] as const;

describe('a note follows a fact', () => {
  it.each([
    [SERVICE, 'Rows; the order service uses postgres; tea', 'Rows; the order service uses MariaDB; tea'],
    [SERVICE, 'Order services use Postgres on staging', 'Order services use MariaDB on staging'],
    [
      SERVICE,
      'Billing uses Postgres. Our order service is using Postgres.\nRows',
      'Billing uses Postgres. Our order service is using MariaDB.\nRows',
    ],
    [TEA, '- Rows\n- Prefers green tea', '- Rows\n- Prefers black coffee'],
    [VERSION, 'Billing jobs use Redis', 'Billing jobs use Redis 7'],
    [['诺拉住在根特', '诺拉住在都灵'] as const, '诺拉住在根特，喜欢茶。', '诺拉住在都灵，喜欢茶。'],
  ])('%j in %j', ([before, after], note, updated) => {
    expect(reword(note, before, after)).toBe(updated);
  });

  it.each([
    [SERVICE, 'The search service uses Postgres'],
    [SERVICE, 'The order service does not use Postgres'],
    [SERVICE, 'The order service uses Postgresque names'],
    [TEA, 'Omar prefers green tea'],
    [VERSION, 'The billing job uses Redis 7'],
    [VERSION, 'Billing jobs use Redis 7'],
  ])('but %j is not in %j', ([before, after], note) => {
    expect(reword(note, before, after)).toBe(note);
  });
});

it('brings a note in line with its own mirror, and makes no second fact', async () => {
  const t = new TestHome([], MIRRORING);
  await saveNote(t.context, { text: 'Lives in Ghent' });
  const edit = { factId: 1, before: '[scope:core] Lives in Ghent', after: '[scope:core] Lives in Turin' };
  await t.memory().write((tx) => change(tx, { factId: 1, content: edit.after }));
  const [echo] = echoesOf(t.context, edit);
  await saveNote(t.context, { editing: echo?.note, text: echo?.updated });
  expect([t.entries(), t.facts()]).toEqual([[edit.after], [[1, edit.after, '']]]);
});
