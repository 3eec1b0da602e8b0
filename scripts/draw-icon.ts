import { readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { chromiumOptions } from '../e2e/support/browser.ts';

// Run after changing icon.svg. electron-builder makes each platform's icon from the PNG.
const browser = await chromium.launch(chromiumOptions);
const page = await browser.newPage({ viewport: { width: 1024, height: 1024 } });
await page.setContent(`<body style="margin: 0">${readFileSync('resources/icon.svg', 'utf8')}</body>`);
await page.screenshot({ path: 'resources/icon.png', omitBackground: true });
await browser.close();
