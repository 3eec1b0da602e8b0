// Uses every command, tool and route of release 0.1.0, and notes the keys of what comes back.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { standInHermes } from '../../electron/hermes/testing/stand-in.ts';
import { type CommandOptions, runCommand, runJson, startServing } from '../../electron/testing/command.ts';
import { HOLOGRAPHIC_CONFIG, scratchHome } from '../../electron/testing/hermes.ts';
import { scratchFolder } from '../../electron/testing/scratch.ts';
import { callEveryRoute } from './routes.ts';

/** By command, tool or route: each key as `path:type`, or each flag. */
export type Surface = Record<string, string[]>;
export type Note = (name: string, answer: unknown) => void;

/** Keys that are ids or hashes, which differ from run to run. */
const isData = (key: string): boolean => /\.md:|^\d/.test(key);

function keysOf(value: unknown, path = ''): string[] {
  if (value === null) return [`${path}:null`];
  if (Array.isArray(value)) return [`${path}:array`, ...value.flatMap((item) => keysOf(item, `${path}[]`))];
  if (typeof value !== 'object') return [`${path}:${typeof value}`];
  return Object.entries(value).flatMap(([key, inner]) => keysOf(inner, `${path}.${isData(key) ? '*' : key}`));
}

const FILES = {
  'config.yaml': `${HOLOGRAPHIC_CONFIG}plugins:\n  hermes-memory-store:\n    auto_extract: true\n`,
  'memories/MEMORY.md': 'The ferry leaves at noon\n§\nKeeps bees\nRows on Sundays',
  'memories/USER.md': 'Prefers short answers',
};

async function readFlags(words: string[], options: CommandOptions): Promise<Surface> {
  const { stdout } = await runCommand([...words, '--help'], options);
  const surface: Surface = {
    [`flags ${words.join(' ')}`.trim()]: stdout.match(/(?<=^ {2}(?:-\w, )?)--[\w-]+/gm) ?? [],
  };
  const commands = stdout.split('Commands:')[1]?.match(/(?<=^ {2})[a-z]+/gm) ?? [];
  for (const command of commands.filter((name) => name !== 'help'))
    Object.assign(surface, await readFlags([...words, command], options));
  return surface;
}

async function runCommands(note: Note, options: CommandOptions): Promise<void> {
  const file = join(scratchFolder(), 'facts.csv');
  const commands = [
    ['add', 'Nora lives in Ghent', '--valid-from', '2025-01-01', '--keywords', 'home', '--entity', 'Nora'],
    ['add', 'Nora lives in Turin'],
    ['add', 'Billing uses Redis', '--category', 'project', '--tags', 'billing'],
    ['change', '3', 'Billing uses Valkey'],
    ['correct', '3', 'Billing uses Valkey 8'],
    ['revert', '3'],
    ['add', 'The gate word is quillfen'],
    ['end', '4'],
    ['list', '--ended'],
    ['list', '--as-of', '2025-06-01'],
    ['search', 'Nora'],
    ['history', '3'],
    ['quarantine'],
    ['review'],
    ['trace', 'quillfen'],
    ['forget', '4', '--yes'],
    ['notes', 'add', 'Owns a kayak'],
    ['notes', 'edit', 'Owns a kayak', 'Owns a canoe'],
    ['notes', 'move', 'Owns a canoe', 'session'],
    ['notes', 'split', 'Keeps bees'],
    ['notes', 'remove', 'Owns a canoe'],
    ...['list', 'prompt', 'limits', 'repair'].map((name) => ['notes', name]),
    ['export', '--format', 'json'],
    ['export', '--format', 'csv', '--output', file],
    ['import', file],
    ['conversations', 'list'],
    ['conversations', 'show', '42'],
    ['status'],
    ['tidy'],
  ];
  for (const args of commands) {
    const name = args.slice(0, ['notes', 'conversations'].includes(args[0] ?? '') ? 2 : 1).join(' ');
    note(`command ${name}`, await runJson(args, options));
  }
}

async function callTools(note: Note, options: CommandOptions): Promise<void> {
  const facts = (action: string, args: object = {}) => ['fact_store', { action, ...args }] as const;
  const chat = { agent: 'ada', connection_id: '42' };
  const calls = [
    facts('add', { content: 'Nora Vance works with Emil Berg', entities: ['Nora Vance', 'Emil Berg'] }),
    facts('add', { content: 'Nora Vance lives in Ghent' }),
    facts('add', { content: 'Nora Vance lives in Turin' }),
    facts('add', { content: 'Prefers dark mode' }),
    facts('add', { content: 'Prefers the dark mode' }),
    facts('search', { query: 'Nora', explain: true }),
    facts('search', { query: 'Nora', as_of: '2025-01-01' }),
    ...['list', 'contradict', 'stats', 'export', 'entities'].map((action) => facts(action)),
    ...['probe', 'related'].map((action) => facts(action, { entity: 'Nora Vance' })),
    facts('reason', { entities: ['Nora Vance', 'Emil Berg'] }),
    ...['change', 'correct'].map((action) =>
      facts(action, { fact_id: 2, content: `Nora Vance rows ${action}` }),
    ),
    ...['revert', 'history', 'end'].map((action) => facts(action, { fact_id: 2 })),
    facts('update', { fact_id: 1, tags: 'people' }),
    facts('merge', { fact_id: 4, from: [5] }),
    facts('alias', { entity: 'Nora Vance', content: 'Norrie' }),
    facts('rename', { entity: 'Emil Berg', content: 'Emil Bergh' }),
    facts('delete_entity', { entity: 'Emil Bergh' }),
    facts('forget', { fact_id: 2 }),
    facts('remove', { fact_id: 3 }),
    ...['helpful', 'unhelpful', 'confirmed'].map(
      (action) => ['fact_feedback', { action, fact_id: 1 }] as const,
    ),
    ['recall', { message: 'Who does Nora Vance work with?' }],
    ['observe', { text: 'I prefer aisle seats' }],
    ['notes', { action: 'add', text: 'Owns a kayak' }],
    ['notes', { action: 'replace', old_text: 'Owns a kayak', text: 'Owns a canoe' }],
    ['notes', { action: 'move', old_text: 'Owns a canoe', scope: 'session' }],
    ['notes', { action: 'search', query: 'cano' }],
    ['notes', { action: 'list' }],
    ['notes', { action: 'remove', old_text: 'Owns a canoe' }],
    ['conversation', { action: 'append', ...chat, role: 'user', text: 'Hello' }],
    ['conversation', { action: 'append', ...chat, role: 'assistant', text: 'Hi' }],
    ...['window', 'history'].map((action) => ['conversation', { action, ...chat }] as const),
    ['conversation', { action: 'clear', ...chat, connection_id: '7' }],
  ] as const;
  const input = calls.map(([tool, args]) => `${JSON.stringify({ tool, args })}\n`).join('');
  const lines = (await runCommand(['call'], { ...options, input })).stdout.trim().split('\n');
  for (const [at, [tool, args]] of calls.entries()) {
    const answer = JSON.parse(lines[at] ?? '');
    if (answer.error) throw new Error(`${tool} failed: ${answer.error}`);
    note(`tool ${tool} ${'action' in args ? args.action : ''}`.trim(), answer);
  }
}

async function readToolArguments(options: CommandOptions): Promise<Surface> {
  const client = {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'test', version: '1' },
  };
  const input = [
    { id: 1, method: 'initialize', params: client },
    { id: 2, method: 'tools/list' },
  ].map((request) => `${JSON.stringify({ jsonrpc: '2.0', ...request })}\n`);
  const { stdout } = await runCommand(['mcp'], { ...options, input: input.join('') });
  const { tools } = JSON.parse(stdout.trim().split('\n').at(-1) ?? '').result;
  return Object.fromEntries(
    tools.map((tool: { name: string; inputSchema: { properties: object } }) => [
      `arguments ${tool.name}`,
      Object.keys(tool.inputSchema.properties),
    ]),
  );
}

/** `command` is the checkout's own unless given. Each part gets a new home. */
export async function readSurface(redisUrl: string, command?: string[]): Promise<Surface> {
  const surface: Surface = {};
  const note: Note = (name, answer) => {
    surface[name] = [...new Set([...(surface[name] ?? []), ...keysOf(answer)])].sort();
  };
  const inHome = (home = scratchHome(FILES)): CommandOptions => ({
    command,
    env: { HERMES_HOME: home, REDIS_URL: redisUrl, AGENT_MEMORY_BACKEND: 'redis' },
  });
  await callTools(note, inHome());
  await runCommands(note, inHome());

  const home = scratchHome(FILES);
  const options = inHome(home);
  const served = await startServing(['serve'], {
    ...options,
    env: { ...options.env, PALIMPSEST_HERMES: standInHermes().program },
  });
  await callEveryRoute(served, { home, redisUrl }, note).finally(() => served.stop());
  return { ...(await readFlags([], options)), ...(await readToolArguments(options)), ...surface };
}

const RECORD = join(import.meta.dirname, 'surface.txt');

export const recordedSurface = (): Surface =>
  Object.fromEntries(
    readFileSync(RECORD, 'utf8')
      .trimEnd()
      .split('\n')
      .map((line) => [line.split('\t')[0], line.split('\t')[1]?.split(' ').filter(Boolean)]),
  );

export const recordSurface = (surface: Surface): void =>
  writeFileSync(
    RECORD,
    Object.entries(surface)
      .map(([name, keys]) => `${name}\t${keys.join(' ')}\n`)
      .join(''),
  );
