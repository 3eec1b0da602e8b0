import { defineConfig } from '@playwright/test';
import type { Host } from './e2e/support/fixtures.ts';

// The same specs run in both hosts: in Chromium against `serve`, and in Electron.
export default defineConfig<object, { host: Host }>({
  testDir: 'e2e/specs',
  testMatch: '*.spec.ts',
  globalSetup: './e2e/support/build-first.ts',
  forbidOnly: !!process.env.CI,
  reporter: 'list',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  projects: [
    { name: 'chromium', use: { host: 'chromium' } },
    { name: 'electron', use: { host: 'electron' } },
  ],
});
