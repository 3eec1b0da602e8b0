// What release 0.1.0 offered and stored keeps working. record.ts made the records from its build.
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { runJson, startServing } from '../../electron/testing/command.ts';
import { lacksRedis, startRedis } from '../../electron/testing/redis.ts';
import { copyReleasedData } from './data.ts';
import { routeCaller } from './routes.ts';
import { readSurface, recordedSurface } from './surface.ts';

it.skipIf(lacksRedis())(
  'keeps every flag, tool argument, route and JSON key',
  { timeout: 300_000 },
  async () => {
    const redis = await startRedis();
    onTestFinished(() => redis.stop());
    const [recorded, now] = [recordedSurface(), await readSurface(redis.url)];
    expect(Object.keys(recorded).filter((name) => name.startsWith('route '))).toHaveLength(83);
    const lost = Object.entries(recorded).flatMap(([name, keys]) =>
      now[name] ? keys.filter((key) => !now[name]?.includes(key)).map((key) => `${name} ${key}`) : name,
    );
    expect(lost).toEqual([]);
  },
);

describe('what the release stored', () => {
  it('opens with its dismissals, limits, note usage and declined offer', async () => {
    const { folder, env } = copyReleasedData();
    for (const all of [[], ['--all']])
      expect(await runJson(['review', ...all], { env })).toEqual({ items: [] });
    expect(await runJson(['notes', 'list'], { env })).toMatchObject({
      entries: [{ text: 'Keeps bees', source: 'cli' }],
      files: [{ limits: { session: 321 } }, {}],
    });
    expect(await runJson(['status'], { env })).toMatchObject({
      profiles: [{ plugin: { last_attempt: 'declined' } }],
    });
    const served = await startServing(['serve'], { env });
    onTestFinished(async () => void (await served.stop()));
    const store = join(folder, 'hermes', 'memory_store.db');
    expect((await routeCaller(served)('review.changes', { store })).since.moment).toBe('2026-01-02 03:04:05');
  });

  it('still knows what was forgotten when an older store is put back', async () => {
    const { folder, env } = copyReleasedData();
    copyFileSync(join(folder, 'before-forget.db'), join(folder, 'hermes', 'memory_store.db'));
    expect(await runJson(['review'], { env })).toMatchObject({
      items: [{ kind: 'returned', fact_ids: [4] }],
    });
  });

  it('restores its archive exactly, and reads its Markdown export', async () => {
    const { folder } = copyReleasedData();
    const [archive, db] = [join(folder, 'export.json'), join(folder, 'new.db')];
    expect(await runJson(['--db', db, 'import', archive])).toMatchObject({ restored: true, added: 3 });
    const written = JSON.parse(readFileSync(archive, 'utf8'));
    expect(await runJson(['--db', db, 'export', '--format', 'json'])).toEqual(written);
    const list = await runJson(['--db', join(folder, 'other.db'), 'import', join(folder, 'export.md')]);
    expect(list).toMatchObject({ added: 3, refused: 0 });
  });
});
