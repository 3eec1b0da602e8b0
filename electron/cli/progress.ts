import type { Progress } from '../../shared/jobs.ts';

/** Quick work shows nothing. */
const QUIET_MS = 1_000;
const CLEAR_LINE = '\r\u001b[K';

/** Shows how far long work has come, on one line of a terminal that is cleared afterwards. */
export async function withProgress<T>(run: (progress: (made: Progress) => void) => Promise<T>): Promise<T> {
  const started = performance.now();
  let shown = '';
  try {
    return await run(({ label, done, total }) => {
      const line = total ? `${label}: ${Math.floor((100 * done) / total)}%` : label;
      if (!process.stderr.isTTY || line === shown || performance.now() - started < QUIET_MS) return;
      shown = line;
      process.stderr.write(CLEAR_LINE + line);
    });
  } finally {
    if (shown) process.stderr.write(CLEAR_LINE);
  }
}
