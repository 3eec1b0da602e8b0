import { existsSync } from 'node:fs';
import { chromium, type LaunchOptions } from '@playwright/test';
import { lacks, onPath } from '../../electron/testing/needs.ts';

const installed = [
  process.env.PALIMPSEST_CHROMIUM,
  onPath('chromium', 'chromium-browser', 'google-chrome'),
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  chromium.executablePath(),
].find((path) => path && existsSync(path));

/** The system's Chromium, so that no browser has to be downloaded. */
export const chromiumOptions: LaunchOptions = { executablePath: installed, args: ['--disable-quic'] };

export const lacksChromium = (): boolean =>
  lacks(installed, 'no Chromium on PATH or in PALIMPSEST_CHROMIUM (try `npx playwright install chromium`)');
