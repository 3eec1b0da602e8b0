import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

/** Colours are measured, so they must have stopped changing. Spinners never do, and are left out. */
const settled = (page: Page): Promise<unknown> =>
  page.evaluate(`Promise.allSettled(document.getAnimations()
    .filter((animation) => animation.effect.getTiming().iterations !== Infinity)
    .map((animation) => animation.finished)).then(() => null)`);

/** Fails on anything that axe calls serious or critical, in light or in dark. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await settled(page);
    // Legacy mode opens no second page, which Electron would refuse.
    const axe = new AxeBuilder({ page }).setLegacyMode();
    // React Aria's spoken messages linger for seconds after the button that they name has gone.
    const { violations } = await axe.exclude('[data-live-announcer]').analyze();
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
    expect(serious, `axe, in ${colorScheme}`).toEqual([]);
  }
}
