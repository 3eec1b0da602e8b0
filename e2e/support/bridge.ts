import type { Page } from '@playwright/test';
import type { Bridge } from '../../shared/bridge.ts';
import type { CallName, Input, Result } from '../../shared/contract/index.ts';
import { fromReply, type Reply } from '../../shared/failure.ts';

declare const palimpsest: Bridge;

/** Sends anything through the preload's bridge, so in Electron only. */
export const ask = (page: Page, name: string, input: unknown): Promise<Reply> =>
  page.evaluate((sent) => palimpsest.call(sent.name, sent.input), { name, input });

export async function call<Name extends CallName>(
  page: Page,
  name: Name,
  input: Input<Name>,
): Promise<Result<Name>> {
  return fromReply(await ask(page, name, input)) as Result<Name>;
}
