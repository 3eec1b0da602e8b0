import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { lacks, onPath } from '../testing/needs.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { withLock } from './file-lock.ts';

describe.skipIf(lacks(onPath('flock'), 'flock(1) is not installed'))('the lock', () => {
  it('waits for another process without blocking the thread, and gives up as busy', async () => {
    const file = join(scratchFolder(), 'MEMORY.md');
    const holder = spawn('flock', [`${file}.lock`, 'sh', '-c', 'echo held; cat']);
    await once(holder.stdout, 'data');
    const order: string[] = [];
    const waiting = withLock(file, () => order.push('locked'));
    await expect(withLock(file, () => order.push('impatient'), 30)).rejects.toMatchObject({ code: 'busy' });
    await setTimeout(20);
    order.push('released');
    holder.stdin.end();
    await waiting;
    expect(order).toEqual(['released', 'locked']);
  });

  it('is released when the work throws', async () => {
    const file = join(scratchFolder(), 'MEMORY.md');
    await expect(withLock(file, () => JSON.parse(''))).rejects.toThrow(SyntaxError);
    expect(await withLock(file, () => 'again', 0)).toBe('again');
  });
});
