import { runCommand } from '../../../electron/testing/command.ts';
import { type Figures, median, timeEach } from './measure.ts';
import { LANGUAGES } from './texts.ts';
import { queries } from './workload.ts';

/** The `search` command, from its start to its end, against what a bare start costs. */
export async function oneShotFigures(store: string): Promise<Figures> {
  async function run(...args: string[]): Promise<void> {
    const { code, stderr } = await runCommand(['--db', store, ...args]);
    if (code !== 0) throw new Error(stderr);
  }
  const asked = LANGUAGES.flatMap((language) => queries(language, 3));
  const searches = await timeEach(asked, (query) => run('search', query));
  return {
    oneShot: median(searches),
    slowestOneShot: Math.max(...searches),
    bareStart: median(await timeEach(asked.slice(0, 5), () => run('--version'))),
  };
}
