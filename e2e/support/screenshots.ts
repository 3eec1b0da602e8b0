import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { WINDOW_SIZE } from './hosts.ts';

const SMALL = { width: 900, height: 600 };

/**
 * Saves `<name>-<light|dark>-<width>.png` at both window sizes, for a person to look at. It does
 * nothing unless PALIMPSEST_SHOTS names a folder, so a spec can keep the call.
 */
export async function screenshots(page: Page, name: string): Promise<void> {
  const folder = process.env.PALIMPSEST_SHOTS;
  if (!folder) return;
  for (const size of [SMALL, WINDOW_SIZE]) {
    await page.setViewportSize(size);
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      const path = join(folder, `${name}-${colorScheme}-${size.width}.png`);
      await page.screenshot({ path, animations: 'disabled' });
    }
  }
}
