// A home of the LanceDB provider, whose table the real library makes and reads.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  LANCEDB_CONFIG,
  launcherOn,
  startProvider,
} from '../../electron/sources/lancedb/testing/provider.ts';
import { writeFiles } from '../../electron/testing/hermes.ts';
import { lacksLancedb } from '../../electron/testing/needs.ts';
import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import { button, confirmForget, factRows, openView } from '../support/window.ts';

const GATE = 'The gate word at the allotment is quillfen';

test.skip(lacksLancedb, 'No lancedb was found.');

test('lists, reviews and forgets the rows of a LanceDB table', async ({ launch, home }) => {
  const provider = startProvider();
  writeFiles(home, { 'config.yaml': LANCEDB_CONFIG, 'gateway.pid': JSON.stringify({ pid: process.pid }) });
  await provider.call(home, 'create', [
    { id: 'fact_1', content: GATE, abstract: 'Allotment gate opens to quillfen' },
    { id: 'fact_2', content: 'Standup is at 9:30' },
    { id: 'fact_3', content: 'Standup is at 10:00' },
    { id: 'fact_4', content: 'Is rehearsing a cello sonata for the spring concert' },
    { id: 'turn_1', kind: 'turn', role: 'user', content: `Before I forget: ${GATE}.` },
  ]);
  const page = await launch({ env: { PALIMPSEST_HERMES: launcherOn() } });
  await factRows(page, 'quillfen').click();
  const panel = page.getByRole('complementary', { name: 'LanceDB row' });
  await expect(panel).toContainText('Allotment gate opens to quillfen');
  await expect(factRows(page)).toHaveCount(4);
  await expect(button(panel, 'Edit')).toHaveCount(0);
  await screenshots(page, 'lancedb-memory');
  await expectAccessible(page);

  await button(panel, 'Forget').click();
  await expect(page.getByRole('dialog')).toContainText('only with the agent stopped');
  await screenshots(page, 'lancedb-running');
  await page.keyboard.press('Escape');
  rmSync(join(home, 'gateway.pid'));

  await button(panel, 'Forget').click();
  await page.getByText('Delete a whole turn').click();
  await screenshots(page, 'lancedb-forget');
  await expect(await confirmForget(page)).toContainText('These wordings were found nowhere.');
  await screenshots(page, 'lancedb-receipt');
  expect(Object.keys(await provider.call(home, 'everything', null)).sort()).toEqual([
    'fact_2',
    'fact_3',
    'fact_4',
  ]);
  provider.stop();
  await page.keyboard.press('Escape');

  await openView(page, 'Review');
  await expect(page.getByRole('article')).toHaveText([/9:30/, /10:00/]);
  await screenshots(page, 'lancedb-review');
  await page.keyboard.press('c');
  await expect(page.getByRole('alertdialog').or(page.getByRole('dialog'))).toContainText('Forget this row?');
});
