import { defineConfig } from '@playwright/test';
import type { Host } from './e2e/support/fixtures.ts';

const shipping = { testDir: 'e2e/shipping', timeout: 10 * 60_000 };

// The same specs run in both hosts: in Chromium against `serve`, and in Electron.
// A spec whose name ends in a host's name is for that host alone.
export default defineConfig<object, { host: Host }>({
  testDir: 'e2e/specs',
  testMatch: '*.spec.ts',
  globalSetup: './e2e/support/build-first.ts',
  forbidOnly: !!process.env.CI,
  workers: 2,
  reporter: 'list',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  projects: [
    { name: 'chromium', use: { host: 'chromium' }, testIgnore: '*.electron.spec.ts' },
    { name: 'electron', use: { host: 'electron' }, testIgnore: '*.chromium.spec.ts' },
    {
      name: 'guide',
      use: { host: 'electron' },
      testDir: 'e2e/guide',
      fullyParallel: true,
      timeout: 10 * 60_000,
    },
    { name: 'packaged', ...shipping, testMatch: 'packaged.spec.ts' },
    { name: 'installed', ...shipping, testMatch: 'installed.spec.ts' },
  ],
});
