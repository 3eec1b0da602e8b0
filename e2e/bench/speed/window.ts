import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type { Running } from '../../support/hosts.ts';
import { type Figures, median, percentile, range } from './measure.ts';

export type Launcher = (store: string) => Promise<Running>;

const LISTED = '[role=grid][aria-label=Memory][aria-busy=false]';

/** From starting the program until the table has its rows, or knows that there are none. */
export async function launchTime(launch: Launcher, store: string): Promise<number> {
  const times: number[] = [];
  for (const _ of range(5)) {
    const start = performance.now();
    const { page, close } = await launch(store);
    await page.waitForFunction((selector) => document.querySelector(selector), LISTED, { timeout: 120_000 });
    times.push(performance.now() - start);
    await close();
  }
  return median(times);
}

/** Runs in the page. A step counts as painted after the first frame that shows its own rows. */
async function drive({
  listed,
  steps,
}: {
  listed: string;
  steps: number;
}): Promise<Record<string, number[]>> {
  const tasks: number[] = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map(({ duration }) => duration))).observe(
    {
      type: 'longtask',
    },
  );
  const grid = document.querySelector(listed) as HTMLElement;
  const slider = document.querySelector('input[type=range]') as HTMLInputElement;
  const setValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value')?.set;

  async function painted(step: () => void, shown: () => boolean): Promise<number> {
    const start = performance.now();
    step();
    do await new Promise(requestAnimationFrame);
    while (!shown() && performance.now() - start < 10_000);
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  }

  const [scroll, drag]: [number[], number[]] = [[], []];
  for (let at = 1; at <= steps; at++) {
    const { left, bottom } = grid.getBoundingClientRect();
    const filled = (): boolean => !!document.elementFromPoint(left + 80, bottom - 20)?.closest('[role=row]');
    scroll.push(await painted(() => grid.scrollBy(0, 240), filled));
  }
  grid.scrollTo(0, 0);
  for (let at = 1; at <= steps; at++) {
    const [first, last] = [Number(slider.min), Number(slider.max)];
    const move = (): void => {
      setValue?.call(slider, Math.round(first + ((last - first) * at) / (2 * steps)));
      slider.dispatchEvent(new Event('input', { bubbles: true }));
    };
    drag.push(await painted(move, () => grid.matches(listed)));
  }
  return { scroll, drag, tasks };
}

async function settled(page: Page, indexMs: number): Promise<void> {
  await page.waitForSelector(LISTED);
  await page.waitForSelector('input[type=range]', { state: 'attached' });
  await sleep(indexMs);
}

/** `indexMs` is long enough for the engine's work at start to be over. */
export async function smoothness(launch: Launcher, store: string, indexMs: number): Promise<Figures> {
  const { page, close } = await launch(store);
  await settled(page, indexMs);
  const { scroll = [], drag = [], tasks = [] } = await page.evaluate(drive, { listed: LISTED, steps: 100 });
  await close();
  return {
    drag: median(drag),
    drag95: percentile(drag, 0.95),
    scroll95: percentile(scroll, 0.95),
    longTasks: tasks.length,
  };
}
