import { livedStore } from '../../electron/testing/lived-store.ts';
import { copyReferenceStore, lacksReferenceData } from '../../electron/testing/needs.ts';
import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import { button, factPanel, factRows, openFact, searchBox, travelTo } from '../support/window.ts';

test('in the plugin’s own file, 10 September says Postgres and today says MariaDB', async ({
  launch,
  folder,
}) => {
  test.skip(lacksReferenceData());
  const page = await launch({ db: copyReferenceStore('history.db', folder) });
  await searchBox(page).fill('order service');
  await openFact(page, 'The order service uses MariaDB');
  await screenshots(page, 'facts-today');

  await travelTo(page, '2026-09-10');
  await expect(factRows(page, 'The order service uses Postgres')).toBeVisible();
  await expect(factRows(page, 'MariaDB')).toHaveCount(0);
  await expect(factPanel(page)).toContainText('Held on 10 Sep 2026The order service uses Postgres');
  await screenshots(page, 'facts-past');

  await button(page, 'Back to today').click();
  await expect(factRows(page, 'The order service uses MariaDB')).toBeVisible();
  await expect(factRows(page, 'The order service uses Postgres')).toHaveCount(0);
});

test('shows what held and what was believed, with the undetermined apart', async ({ launch, folder }) => {
  const page = await launch({ db: await livedStore(folder) });
  await travelTo(page, '2025-06-01');
  await expect(factRows(page, 'Nora')).toHaveText([/Nora keeps bees/]);
  await expect(factRows(page, 'The office is in Ghent')).toBeVisible();

  await page.getByRole('button', { name: 'Undetermined on this day 1' }).click();
  const undetermined = page.getByRole('grid', { name: 'Undetermined entries' });
  await expect(undetermined).toContainText(/early meetings.*Start unknown: recorded on 5 Sep/);
  await expectAccessible(page);
  await screenshots(page, 'facts-undetermined');

  await page.keyboard.press('b');
  await expect(page.getByText('Believed on 1 Jun 2025')).toBeVisible();
  await expect(factRows(page, 'Nora')).toHaveText([/Nora keeps wasps.*Since corrected/]);
});

test('travels by slider and by keys', async ({ launch, folder }) => {
  const page = await launch({ db: await livedStore(folder) });
  const slider = page.getByRole('slider', { name: 'As of' });
  await travelTo(page, '2025-09-01');
  await expect(factRows(page, 'Billing')).toContainText('Valkey');
  await slider.press('ArrowLeft');
  await expect(slider).toHaveAttribute('aria-valuetext', '31 Aug 2025');
  await expect(factRows(page, 'Billing')).toContainText('Redis');

  await page.keyboard.press('{');
  await expect(slider).toHaveAttribute('aria-valuetext', '20 Aug 2025');
  await page.keyboard.press('[');
  await expect(factRows(page, 'Ghent')).toBeVisible();
  await page.keyboard.press('t');
  await expect(slider).toHaveAttribute('aria-valuetext', 'Today');

  await slider.click({ position: { x: 2, y: 10 } });
  await expect(page.getByText('No fact is known to have held on 14 Jan 2025')).toBeVisible();
});

test('pins a day, to compare it with another', async ({ launch, folder }) => {
  const page = await launch({ db: await livedStore(folder) });
  const time = page.getByRole('region', { name: 'Time' });
  await travelTo(page, '2025-10-01');
  await time.getByRole('button', { name: 'Pin this day' }).click();
  await expect(time.getByRole('status')).toContainText('1 Oct 2025 is pinned');
  await expect(button(time, 'What changed')).toBeHidden();

  await travelTo(page, '2025-06-01');
  await expect(time.getByRole('status')).toHaveText('1 Jun 2025 to 1 Oct 2025');
  await expect(button(time, 'What changed')).toBeVisible();
  await expectAccessible(page);
  await screenshots(page, 'facts-pinned');
  await button(time, 'Unpin').click();
  await expect(time.getByRole('status')).toBeHidden();
});

test('a timeline shows diffs, both clocks and the source, and tucks mistakes away', async ({
  launch,
  folder,
}) => {
  const page = await launch({ db: await livedStore(folder) });
  const timeline = (await openFact(page, 'Billing')).getByRole('region', { name: 'Timeline' });
  await expect(timeline.getByRole('deletion')).toHaveText('Redis');
  await expect(timeline.getByRole('insertion')).toHaveText('Valkey');
  await expect(timeline.getByRole('listitem')).toHaveText([
    /Current.*Since 1 Sep 2025.*Recorded5 Sep 2025, 09:30.*Telegram direct message · Nora/,
    /Changed.*1 Feb 2025 until 1 Sep 2025.*Recorded3 Mar 2025.*Slack channel · Alex/,
  ]);

  await openFact(page, 'keeps bees');
  await expect(timeline).not.toContainText('wasps');
  await button(timeline, 'Show 1 corrected wording').click();
  await expect(timeline.getByRole('listitem').last()).toContainText(/Corrected.*Nora keeps wasps/);
  await expectAccessible(page);
  await screenshots(page, 'timeline-corrected');

  await openFact(page, 'early meetings');
  await expect(timeline.getByRole('img')).toHaveAccessibleName('Version 1: Start unknown');
});
