import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, it } from 'vitest';
import { removeByText, replaceByText } from '../../electron/sources/notes/by-text.ts';
import { saveNote } from '../../electron/sources/notes/edits.ts';
import { evict } from '../../electron/sources/notes/evict.ts';
import { DAY, HOUR, TestHome } from '../../electron/sources/notes/testing/home.ts';
import { viewNotes } from '../../electron/sources/notes/view.ts';
import {
  HOLOGRAPHIC_CONFIG,
  hermesEnvironment,
  realPython,
  runProvider,
  runPython,
} from '../../electron/testing/hermes.ts';
import { lacksHermes } from '../../electron/testing/needs.ts';

const TOOL = `
import json, sys
from tools.memory_tool import load_on_disk_store, memory_tool
store = load_on_disk_store()
def memory(action, **args):
    return json.loads(memory_tool(action=action, target="memory", store=store, **args))["success"]
`;

/** Each round adds two notes, rewords one and removes the other. It goes on until its input closes. */
const ROUNDS = `${TOOL}
import select, time
print("ready", flush=True)
rounds = 0
while rounds < 10 or not select.select([sys.stdin], [], [], 0)[0]:
    assert memory("add", content=f"agent draft {rounds}.")
    assert memory("add", content=f"agent scrap {rounds}.")
    assert memory("replace", old_text=f"agent draft {rounds}.", content=f"agent final {rounds}.")
    assert memory("remove", old_text=f"agent scrap {rounds}.")
    rounds += 1
    time.sleep(0.02)
print(rounds)
`;

describe.skipIf(lacksHermes())("notes beside Hermes's own memory tool", () => {
  it('loses nothing when both edit one file at once', async () => {
    const t = new TestHome([], `${HOLOGRAPHIC_CONFIG}  memory_char_limit: 500000\n`);
    const agent = spawn(realPython, ['-c', ROUNDS], {
      env: hermesEnvironment(t.home),
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    const closed = once(agent, 'close');
    let output = '';
    await once(
      agent.stdout.on('data', (chunk) => (output += chunk)),
      'data',
    );
    const OURS = 25;
    try {
      for (let round = 0; round < OURS; round++) {
        await saveNote(t.context, { text: `our draft ${round}`, tier: 'core' });
        await saveNote(t.context, { text: `our scrap ${round}`, tier: 'core' });
        await replaceByText(t.context, { text: `our draft ${round}` }, `our final ${round}`);
        await removeByText(t.context, { text: `our scrap ${round}` });
      }
    } finally {
      agent.stdin.end();
    }
    expect(await closed).toEqual([0, null]);
    const numbered = (count: number, text: (round: number) => string) =>
      Array.from({ length: count }, (_, round) => text(round));
    const entries = t.entries();
    const theirs = numbered(Number(output.trim().split('\n').at(-1)), (round) => `agent final ${round}.`);
    const ours = numbered(OURS, (round) => `[scope:core] our final ${round}`);
    expect([...entries].sort()).toEqual([...theirs, ...ours].sort());
    // The two really did take turns, and Hermes never took the file for damaged.
    const turns = entries.filter((entry, at) => entry[0] !== entries[at - 1]?.[0]);
    expect(turns.length).toBeGreaterThan(2);
    expect(readdirSync(dirname(t.path())).filter((name) => name.includes('.bak'))).toEqual([]);
  });

  it('saves a file with a blank line before § in a form that the tool can modify', async () => {
    const t = new TestHome(['Likes tea\n', 'Rows']);
    const remove = (): boolean => runPython(t.home, `${TOOL}result = memory("remove", old_text="Rows")`);
    expect(remove()).toBe(false);
    await saveNote(t.context, { text: 'Keeps bees' });
    expect(remove()).toBe(true);
    expect(t.entries()).toEqual(['Likes tea', '[scope:core] Keeps bees']);
  });

  it("hands an idle note from Hermes's prompt to its provider's search, and later to neither", async () => {
    const t = new TestHome(['Keeps bees', '[scope:session] Drafting the lease']);
    const pass = async (time: number) => {
      t.notes();
      t.now += time;
      await evict(t.context);
      const [found] = runProvider<{ results: unknown[] }>(t.home, { action: 'search', query: 'lease' });
      return found?.results;
    };
    expect(await pass(5 * HOUR)).toMatchObject([{ content: 'Drafting the lease' }]);
    expect(runPython(t.home, `${TOOL}result = store.format_for_system_prompt("memory")`)).toMatch(
      /═\nKeeps bees$/,
    );
    expect(await pass(8 * DAY)).toEqual([]);
  });

  it('previews the blocks that Hermes puts in the prompt', async () => {
    const t = new TestHome([
      'Keeps 🐝\r\nsee § 4',
      ' 喜欢茶\x85',
      '[scope:ephemeral] Lift is out',
      'Long story. '.repeat(90),
    ]);
    await saveNote(t.context, { text: 'Nora, in Ghent', file: 'USER.md' });
    const blocks = runPython(
      t.home,
      `${TOOL}result = [store.format_for_system_prompt(t) for t in ("memory", "user")]`,
    );
    expect(viewNotes(t.context).files.map(({ prompt }) => prompt)).toEqual(blocks);
  });
});
