import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import { button, openFact, openView } from '../support/window.ts';

test('the sample proposes what was said again, with turns that open in Chats', async ({ launch }) => {
  const page = await launch();
  await button(page, 'Explore a sample memory').click();
  await page.getByRole('searchbox').fill('night train');
  const said = (await openFact(page, 'night train')).getByRole('region', { name: 'Said again' });
  await expect(said).toContainText('You said it again twice, on 2 days.');
  await said.scrollIntoViewIfNeeded();
  await screenshots(page, 'said-again');
  await said.getByRole('button', { name: 'as you know' }).click();
  await expect(page.locator('[data-match]')).toContainText('fair in Frankfurt');

  await openView(page, 'Review');
  const proposal = page.getByRole('option').filter({ hasText: 'Add to the notes' });
  await proposal.click();
  await expect(page.getByRole('meter')).toContainText(/Takes \d+ characters in USER.md/);
  await screenshots(page, 'review-proposal');
  await expectAccessible(page);
  for (const key of ['y', 'd']) {
    await page.keyboard.press(key);
    await expect(proposal).toHaveCount(0);
    await page.keyboard.press('ControlOrMeta+z');
    await proposal.click();
  }
});
