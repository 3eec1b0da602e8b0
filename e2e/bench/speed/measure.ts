/** Figures by the label under which they are printed. */
export type Figures = Record<string, number>;

export function percentile(values: number[], share: number): number {
  const sorted = [...values].sort((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))] ?? Number.NaN;
}

export const median = (values: number[]): number => percentile(values, 0.5);

/** Milliseconds. */
export async function time(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function timeEach<Item>(items: Item[], work: (item: Item) => unknown): Promise<number[]> {
  const times: number[] = [];
  for (const item of items) times.push(await time(() => work(item)));
  return times;
}

export const range = (count: number): number[] => Array.from({ length: count }, (_, at) => at);
