import type { Figures } from './measure.ts';

/** A label, and the figure or the two whose ratio it is. */
const ROWS: [label: string, figure: string, over?: string][] = [
  ['File, MB', 'megabytes'],
  ['Launch to first rows, ms', 'launch'],
  ["… times an empty store's", 'launch', 'emptyLaunch'],
  ['Search index ready after, ms', 'indexed'],
  ['Slider step in the engine, ms', 'step'],
  ['… as plain SQL, ms', 'sqlStep'],
  ['… times faster', 'sqlStep', 'step'],
  ['… a jump to any day, ms', 'jump'],
  ['Slider step painted, median, ms', 'drag'],
  ['… p95, ms', 'drag95'],
  ['Scroll step painted, p95, ms', 'scroll95'],
  ['Window tasks over 50 ms', 'longTasks'],
  ['Warm search for a page, median, ms', 'search'],
  ['… p95, ms', 'search95'],
  ['… p95 in the slowest language, ms', 'slowestLanguage95'],
  ['… p95 for words never asked before, ms', 'firstSearch95'],
  ['… one typed letter, median, ms', 'letter'],
  ['Warm search for the top ten, median, ms', 'topTen'],
  ["… Hermes's provider, ms", 'hermesSearch'],
  ['… times faster', 'hermesSearch', 'topTen'],
  ['One-shot `search`, median, ms', 'oneShot'],
  ['… times a bare start', 'oneShot', 'bareStart'],
  ['… the slowest of 18, ms', 'slowestOneShot'],
  ['Change and list again, ms', 'edit'],
  ['Add and list again, ms', 'add'],
  ["… Hermes's provider's add, ms", 'hermesAdd'],
  ["Agent's write listed after, ms", 'follow'],
  ['Idle CPU, % of a core', 'idleCpu'],
  ['Forget 1 fact, ms', 'forgetOne'],
  ['Forget 500 facts, ms', 'forgetMany'],
  ['… times one', 'forgetMany', 'forgetOne'],
  ["… the agent's longest wait, ms", 'agentWait'],
  ['Review inbox from cold, ms', 'inbox'],
  ['… once the facts have been read, ms', 'inboxReady'],
  ['… peak memory of a process that does only that, MB', 'inboxAlone'],
  ['Engine memory at rest, MB', 'memory'],
  ['… at its peak before a forget, MB', 'peakMemory'],
  ['… at its peak after two forgets and the inbox, MB', 'inboxMemory'],
];

const NOT_RUN = 'not run';

const format = (value: number): string =>
  Number.isNaN(value)
    ? NOT_RUN
    : value.toLocaleString('en', { maximumSignificantDigits: value < 10 ? 2 : 3 });

/** A Markdown table with a column for each size of store. */
export function report(bySize: Map<number, Figures>): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const sizes = [...bySize.keys()].map((size) => size.toLocaleString('en'));
  const rows = ROWS.map(([label, figure, over]) => [
    label,
    ...[...bySize.values()].map((all) => format(Number(all[figure]) / (over ? Number(all[over]) : 1))),
  ]).filter((row) => row.slice(1).some((cell) => cell !== NOT_RUN));
  return [['Facts', ...sizes], ['---', ...sizes.map(() => '--:')], ...rows].map(line).join('\n');
}
