import type { ElectronApplication, Page } from '@playwright/test';
import type { Host } from './fixtures.ts';

interface Window {
  page: Page;
  host: Host;
  app: { electron(): ElectronApplication };
}

/** Submits the open dialog, and has the file that it saves or downloads put at `path`. */
export async function saveAs({ page, host, app }: Window, path: string): Promise<string> {
  if (host === 'electron') {
    await app.electron().evaluate(({ dialog }, filePath) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
    }, path);
  }
  const download = host === 'chromium' ? page.waitForEvent('download') : undefined;
  await page.keyboard.press('ControlOrMeta+Enter');
  await (await download)?.saveAs(path);
  await page.getByRole('dialog', { name: 'Export' }).waitFor({ state: 'hidden' });
  return path;
}
