import { join } from 'node:path';
import { type Browser, test as base, type ElectronApplication, expect, type Page } from '@playwright/test';
import type { EngineOptions } from '../../electron/engine/engine.ts';
import { removeScratchFolders, scratchFolder } from '../../electron/testing/scratch.ts';
import { chromiumOptions, lacksChromium } from './browser.ts';
import { launchElectron, launchServed, type Running, WINDOW_SIZE } from './hosts.ts';
import { isolateEnvironment } from './isolate-environment.ts';

export { expect };

export type Host = 'chromium' | 'electron';

interface LaunchOptions extends EngineOptions {
  env?: NodeJS.ProcessEnv;
}

interface TestFixtures {
  /** This test's own folder. */
  folder: string;
  /** `HERMES_HOME`, which does not exist until the test makes it. */
  home: string;
  /** `PALIMPSEST_DATA_DIR` */
  dataFolder: string;
  /** Starts the app with the command's global options. Calling it again quits and starts it anew. */
  launch(options?: LaunchOptions): Promise<Page>;
  app: { running?: Running; electron(): ElectronApplication; quit(): Promise<void> };
}

interface WorkerFixtures {
  host: Host;
  systemBrowser: Browser | undefined;
}

const toArguments = (options: EngineOptions): string[] =>
  Object.entries(options).flatMap(([name, value]) => (value === undefined ? [] : [`--${name}=${value}`]));

export const test = base.extend<TestFixtures, WorkerFixtures>({
  host: ['chromium', { option: true, scope: 'worker' }],

  systemBrowser: [
    async ({ host, playwright }, use) => {
      const wanted = host === 'chromium' && !lacksChromium();
      const browser = wanted ? await playwright.chromium.launch(chromiumOptions) : undefined;
      await use(browser);
      await browser?.close();
    },
    { scope: 'worker' },
  ],

  // Automatic, and set in this process too: what a test runs beside the app must not reach a real home.
  folder: [
    async ({ host, systemBrowser }, use, info) => {
      info.skip(host === 'chromium' && !systemBrowser, 'No Chromium was found.');
      const folder = scratchFolder();
      isolateEnvironment(folder);
      await use(folder);
      removeScratchFolders();
    },
    { auto: true },
  ],
  home: ({ folder }, use) => use(join(folder, 'hermes')),
  dataFolder: ({ folder }, use) => use(join(folder, 'state')),

  app: async ({ folder: _outlivesTheApp }, use, info) => {
    const app: TestFixtures['app'] = {
      electron() {
        if (!app.running?.electron) throw new Error('The app is not running in Electron.');
        return app.running.electron;
      },
      async quit() {
        await app.running?.close();
        app.running = undefined;
      },
    };
    await use(app);
    if (info.status !== info.expectedStatus) {
      await app.running?.page.screenshot({ path: info.outputPath('failure.png') }).catch(() => {});
    }
    await app.quit();
  },

  // Every spec also shows that the page threw nothing, kept to its policy and asked no other origin for anything.
  launch: async ({ app, systemBrowser }, use) => {
    const faults: string[] = [];
    const watch = (page: Page): void => {
      page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
      page.on('console', (message) => {
        if (message.text().includes('Content Security Policy')) faults.push(message.text());
      });
      page.on('websocket', (socket) => {
        if (new URL(socket.url()).host !== new URL(page.url()).host)
          faults.push(`A socket to ${socket.url()}`);
      });
      page.on('request', (request) => {
        const own = /^(app:\/\/palimpsest\/|data:|blob:)/.test(request.url());
        const served =
          request.isNavigationRequest() || new URL(request.url()).origin === new URL(page.url()).origin;
        if (!own && !(systemBrowser && served)) faults.push(`A request for ${request.url()}`);
      });
    };
    await use(async ({ env = {}, ...options } = {}) => {
      await app.quit();
      const launch = { args: toArguments(options), env, watch };
      app.running = await (systemBrowser ? launchServed(systemBrowser, launch) : launchElectron(launch));
      await app.running.page.setViewportSize(WINDOW_SIZE);
      return app.running.page;
    });
    expect(faults).toEqual([]);
  },
});
