import { _electron, type Browser, type ElectronApplication, type Page } from '@playwright/test';
import { projectRoot, startServing } from '../../electron/testing/command.ts';

export const WINDOW_SIZE = { width: 1440, height: 900 };

/** The app, running in one of its two hosts. */
export interface Running {
  page: Page;
  electron?: ElectronApplication;
  close(): Promise<void>;
}

export interface Launch {
  args: string[];
  env: NodeJS.ProcessEnv;
  /** Is given the page as early as the host allows. */
  watch?: (page: Page) => void;
}

export async function launchServed(browser: Browser, { args, env, watch }: Launch): Promise<Running> {
  const served = await startServing([...args, 'serve'], { env });
  const context = await browser.newContext({
    viewport: WINDOW_SIZE,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const page = await context.newPage();
  watch?.(page);
  await page.goto(served.url);
  return {
    page,
    async close() {
      await context.close();
      await served.stop();
    },
  };
}

export async function launchElectron({ args, env, watch }: Launch): Promise<Running> {
  const electron = await _electron.launch({
    args: [projectRoot, ...args],
    env: { ...process.env, ...env } as Record<string, string>,
  });
  const page = await electron.firstWindow();
  watch?.(page);
  await page.waitForURL('app://palimpsest/');
  async function close(): Promise<void> {
    // A draft that a spec left open would make the window ask. Emptying it would last only until the next render.
    await page.evaluate('void (BeforeUnloadEvent.prototype.preventDefault = () => {})').catch(() => {});
    await electron.close();
  }
  return { page, electron, close };
}
