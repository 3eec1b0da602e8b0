import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import type { Reach } from '../../electron/engine/trace/places-to-erase.ts';
import { CLAIM } from '../../electron/engine/trace/testing/planted.ts';
import { TraceSession } from '../../electron/engine/trace/trace-session.ts';
import { readProfiles } from '../../electron/hermes/profile.ts';
import { wordsIn } from '../../electron/sources/facts/store/testing/bytes.ts';
import { runJson } from '../../electron/testing/command.ts';
import {
  hermesEnvironment,
  realHermes,
  runHermes,
  runProvider,
  runPython,
  scratchHome,
} from '../../electron/testing/hermes.ts';
import { lacksHermes } from '../../electron/testing/needs.ts';
import { scratchFolder } from '../../electron/testing/scratch.ts';
import { inState, type TracedPlace } from '../../shared/trace.ts';
import { filesHolding } from '../support/files-holding.ts';

const CONVERSE = `
from hermes_state import SessionDB
from hermes_cli.backup import create_quick_snapshot
db = SessionDB()
call = [{"id": "1", "type": "function", "function": {"name": "fact_store", "arguments": json.dumps({"content": data})}}]
for name in ["said", "called", "recalled", "prompted", "clean"]:
    db.create_session(name, "cli", system_prompt="Notes: " + (data if name == "prompted" else "none"))
    db.append_message(name, "user", data if name == "said" else "Good morning",
        api_content="<memory-context>" + data + "</memory-context>" if name == "recalled" else None)
    db.append_message(name, "assistant", "Noted", tool_calls=call if name == "called" else None)
db.close()
result = create_quick_snapshot(label="peer")`;

describe.skipIf(lacksHermes())('in a home that the real Hermes filled', () => {
  const root = scratchHome();
  const userFolder = scratchFolder();
  const session = new TraceSession([CLAIM]);
  const find = async (name: string): Promise<TracedPlace | undefined> =>
    (await session.find({ profiles: readProfiles(root), stores: [] })).find((place) => place.name === name);
  let snapshot: string;

  beforeAll(() => {
    vi.stubEnv('HOME', userFolder);
    const padding = Array.from({ length: 3 }, (_, at) => `${CLAIM}, as said on day ${at}`);
    runProvider(
      root,
      ...['Nora rows on Sundays', CLAIM, ...padding].map((content) => ({ action: 'add', content })),
    );
    snapshot = runPython<string>(root, CONVERSE, CLAIM);
    expect(runHermes(root, 'backup', '-o', join(userFolder, 'hermes-backup-1.zip')).status).toBe(0);
  });

  it('finds the text in its store, conversations, snapshot and zip, and can read all else', async () => {
    const files = readdirSync(root, { recursive: true });
    const places = await session.find({ profiles: readProfiles(root), stores: [] });
    expect(inState(places, 'found').map(({ name, kind }) => [name, kind])).toEqual([
      ['memory_store.db', 'store'],
      ['state.db', 'transcripts'],
      [`state-snapshots/${snapshot}/memory_store.db`, 'snapshot'],
      [`state-snapshots/${snapshot}/state.db`, 'snapshot'],
      ['~/hermes-backup-1.zip', 'backup'],
    ]);
    expect(inState(places, 'unchecked')).toEqual([]);
    const parts = places[1]?.conversations?.map(({ id, parts }) => [id, parts.join()]);
    expect(Object.fromEntries(parts ?? [])).toEqual({
      said: 'messages',
      called: 'tool calls',
      recalled: 'recalled facts',
      prompted: 'stored prompt',
    });
    const absent = await new TraceSession(['nowhere to be found']).find({
      profiles: readProfiles(root),
      stores: [],
    });
    expect(inState(absent, 'clean')).toEqual(absent);
    expect(readdirSync(root, { recursive: true })).toEqual(files);
  });

  it('offers commands that take the text out of the bytes of state.db', async () => {
    const place = await find('state.db');
    const commands = [...(place?.conversations ?? []).map(({ command }) => command), place?.command ?? ''];
    // The commands must bring their own home.
    const env = { ...hermesEnvironment(scratchFolder()), PATH: `${dirname(realHermes)}:/usr/bin:/bin` };
    for (const command of commands)
      expect(spawnSync('sh', ['-c', command], { env, input: 'y\n' }).status).toBe(0);
    expect(wordsIn(join(root, 'state.db'), 'quillfen', 'good morning')).toEqual(['good morning']);
    expect((await find('state.db'))?.state).toBe('clean');
  });

  it('leaves a snapshot that Hermes restores, without the fact', async () => {
    const folder = join(root, 'state-snapshots', snapshot);
    const place = await find(`state-snapshots/${snapshot}/memory_store.db`);
    const reach = {} as Reach;
    expect(await session.erase(place?.matches.map(({ id }) => id) ?? [], reach)).toEqual({
      erased: 4,
      failures: [],
    });
    expect(readdirSync(folder).filter((name) => name.startsWith('memory_store'))).toEqual([
      'memory_store.db',
    ]);
    const manifest = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
    expect(manifest.files['memory_store.db']).toBe(statSync(join(folder, 'memory_store.db')).size);

    const restore =
      'from hermes_cli.backup import restore_quick_snapshot\nresult = restore_quick_snapshot(data)';
    expect(runPython(root, restore, snapshot)).toBe(true);
    expect(runProvider(root, { action: 'search', query: 'Sundays' }, { action: 'list' })).toMatchObject([
      { results: [{ content: 'Nora rows on Sundays' }] },
      { count: 1 },
    ]);
    expect(wordsIn(join(root, 'memory_store.db'), 'quillfen')).toEqual([]);
  });
});

it.skipIf(lacksHermes())(
  'finds what Hermes has deleted and its search indexes keep, and clears it',
  async () => {
    const root = scratchHome();
    runProvider(root, { action: 'add', content: CLAIM }, { action: 'remove', fact_id: 1 });
    const said = `
from hermes_state import SessionDB
db = SessionDB()
db.create_session("said", "cli")
db.append_message("said", "user", data)
db.delete_session("said")
db.close()`;
    runPython(root, said, CLAIM);
    const states = async (...args: string[]): Promise<unknown[]> => {
      const { places } = await runJson<{ places: TracedPlace[] }>(['--home', root, ...args]);
      return places.filter(({ path }) => path.endsWith('.db')).map(({ state }) => state);
    };
    // With the free pages gone, only the indexes have it.
    for (const name of ['memory_store.db', 'state.db']) new Sqlite(join(root, name)).exec('VACUUM').close();
    expect(await states('trace', CLAIM)).toEqual(['found', 'found']);
    expect(await states('erase', CLAIM, '--yes')).toEqual(['clean', 'clean']);
    expect(filesHolding(root, 'uillfen')).toEqual([]);
  },
);
