// The time that the guard adds to a 200 KB request, through the real Hermes's own middleware call.

import { Engine } from '../../electron/engine/engine.ts';
import { add } from '../../electron/sources/facts/writes.ts';
import { recordForgotten } from '../../electron/sources/forgotten-wordings.ts';
import { runJson } from '../../electron/testing/command.ts';
import { runPython, scratchHome } from '../../electron/testing/hermes.ts';
import { removeScratchFolders, scratchFolder } from '../../electron/testing/scratch.ts';
import buildFirst from '../support/build-first.ts';
import { isolateEnvironment } from '../support/isolate-environment.ts';

const TIMING = `
import statistics, time
from hermes_cli.middleware import apply_llm_request_middleware as apply
from hermes_cli.plugins import discover_plugins
discover_plugins()
def timed(messages):
    started = time.perf_counter()
    changed = apply({"messages": messages}, session_id="bench").changed
    return round((time.perf_counter() - started) * 1000, 1), changed
result = {"KB": len(json.dumps(data["messages"])) // 1000, "first request, with the start (ms)": timed(data["messages"])[0]}
for name, extra, cuts in (("nothing to take out", "", False), ("one cut", data["forgotten"], True)):
    runs = [timed([{"role": "user", "content": f"Turn {turn}. {extra}"}, *data["messages"]]) for turn in range(100)]
    assert all(changed == cuts for _, changed in runs)
    times = sorted(ms for ms, _ in runs)
    result[f"{name}: median, p95 (ms)"] = [statistics.median(times), times[94]]`;

buildFirst();
isolateEnvironment(scratchFolder());
const home = scratchHome();
const fact = (at: number): string => `Customer ${at} takes deliveries at door ${at % 17} on weekdays`;
const forgotten = Array.from({ length: 500 }, (_, at) => `The user once told us about private matter ${at}`);
const engine = new Engine({ home });
await engine
  .facts(undefined, true)
  .write((tx) => Array.from({ length: 1_000 }, (_, at) => add(tx, { content: fact(at) })));
recordForgotten(engine.state, [home], forgotten);
await engine.close();
await runJson(['--home', home, 'guard', 'install', '--yes']);

const prose = (turn: number): string =>
  `In step ${turn} we went through the plan, and then wrote down what the user had asked for. `.repeat(25);
const recalled = (turn: number): string =>
  [0, 1, 2, 3, 4].map((at) => `- [0.5] ${fact(5 * turn + at)}`).join('\n');
const messages = Array.from({ length: 41 }, (_, turn) => [
  {
    role: 'user',
    content: `${prose(turn)}\n\n<memory-context>\n## Holographic Memory\n${recalled(turn)}\n</memory-context>`,
  },
  { role: 'assistant', content: prose(-turn - 1) },
]).flat();
console.log(runPython(home, TIMING, { messages, forgotten: forgotten[7] }));
removeScratchFolders();
