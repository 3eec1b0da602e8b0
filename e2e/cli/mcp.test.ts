import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { wordsIn } from '../../electron/sources/facts/store/testing/bytes.ts';
import { builtCommand } from '../../electron/testing/command.ts';
import { scratchFolder } from '../../electron/testing/scratch.ts';
import type { Answer } from '../support/tools.ts';

const connect = (...options: string[]): Promise<Client> =>
  connectAs(new Client({ name: 'test', version: '1' }), options);

async function connectAs(client: Client, options: string[]): Promise<Client> {
  const [command = '', ...first] = builtCommand;
  const env = process.env as Record<string, string>;
  await client.connect(new StdioClientTransport({ command, args: [...first, 'mcp', ...options], env }));
  onTestFinished(() => client.close());
  return client;
}

test('the official client adds, changes, looks back and forgets', async () => {
  const db = join(scratchFolder(), 'memory_store.db');
  const client = await connect('--db', db);
  async function facts(args: Record<string, unknown>): Promise<Answer> {
    const { content, structuredContent, isError } = await client.callTool({
      name: 'fact_store',
      arguments: args,
    });
    expect([isError, content]).toEqual([false, [{ type: 'text', text: JSON.stringify(structuredContent) }]]);
    return structuredContent as Answer;
  }
  const { fact_id } = await facts({ action: 'add', content: 'Billing uses Redis', valid_from: '2025-02-01' });
  expect(
    await facts({ action: 'change', fact_id, content: 'Billing uses Valkey', valid_from: '2025-09-01' }),
  ).toMatchObject({ fact_id, version: 2 });
  const august = { action: 'search', query: 'billing', as_of: '2025-08-15' };
  expect(await facts(august)).toMatchObject({
    results: [{ content: 'Billing uses Redis', version: 1 }],
    undetermined: [],
  });
  expect(await facts({ action: 'search', query: 'billing' })).toMatchObject({
    results: [{ content: 'Billing uses Valkey' }],
  });
  expect(await facts({ action: 'forget', fact_id })).toMatchObject({
    forgotten: true,
    versions: 2,
    scrub: 'done',
  });
  expect(await facts(august)).toMatchObject({ results: [], undetermined: [] });
  expect(wordsIn(db, 'Redis', 'Valkey')).toEqual([]);
});

test('it lists typed tools, and a refusal is an error with its code', async () => {
  const client = await connect('--db', join(scratchFolder(), 'memory_store.db'), '--context', 'subagent');
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual([
    'fact_store',
    'fact_feedback',
    'recall',
    'observe',
    'notes',
    'conversation',
  ]);
  expect(tools[0]?.inputSchema).toMatchObject({
    required: ['action'],
    properties: { fact_id: { type: 'integer' }, keywords: { type: 'array', items: { type: 'string' } } },
  });
  expect(tools[1]?.inputSchema.required).toEqual(['action', 'fact_id']);
  expect(
    await client.callTool({ name: 'fact_store', arguments: { action: 'add', content: 'Tea' } }),
  ).toMatchObject({
    isError: true,
    structuredContent: { code: 'not_allowed' },
  });
});

test.each([
  [[], { sampling: { tools: {} } }, false],
  [['--structured'], { sampling: { tools: {} } }, true],
  [[], {}, true],
  [['--no-structured'], {}, false],
])('with %j, a Python client that offers %j gets answers twice: %s', async (flags, capabilities, twice) => {
  const client = new Client({ name: 'mcp', version: '0.1.0' }, { capabilities });
  await connectAs(client, ['--db', join(scratchFolder(), 'memory_store.db'), ...flags]);
  const result = await client.callTool({
    name: 'fact_store',
    arguments: { action: 'add', content: 'Likes tea' },
  });
  expect(result.content).toEqual([{ type: 'text', text: expect.stringContaining('"status":"added"') }]);
  expect('structuredContent' in result).toBe(twice);
});
