import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { LIMITS } from '../../shared/limits.ts';
import { ApiWorker, type WorkerHost } from './worker-client.ts';

const fickle = join(import.meta.dirname, 'testing', 'fickle-worker.ts');

function start(host: WorkerHost = {}): ApiWorker {
  const api = new ApiWorker({}, host);
  onTestFinished(() => api.close());
  return api;
}

describe('the real worker', () => {
  it('gives each of many calls at once its own answer', async () => {
    const api = start();
    const answers = await Promise.all([
      api.call('jobs.cancel', '{"job":"a"}'),
      api.call('jobs.cancel', '{"job":7}'),
      api.call('jobs.cancel', '{'),
      api.call('constructor', '{}'),
      api.call('jobs.cancel', JSON.stringify({ job: 'a', more: 'é'.repeat(LIMITS.requestBytes / 2) })),
    ]);
    const failures = answers.map((answer) => answer.failure);
    expect(failures).toEqual([undefined, 'invalid', 'invalid', 'unknown_call', 'too_long']);
  });

  it('refuses calls once it is closed', async () => {
    const api = start();
    await api.close();
    expect((await api.call('jobs.cancel', '{"job":"a"}')).failure).toBe('interrupted');
  });
});

describe('a worker that dies', () => {
  it.each(['throw', 'exit'])('by %s fails every waiting call, says so, and starts again', async (how) => {
    const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
    onTestFinished(() => logged.mockRestore());
    const api = start({ script: fickle });
    const listener = vi.fn();
    api.onEvent(listener);

    const answers = await Promise.all([api.call('hang', ''), api.call(how, 'a private fact')]);

    expect(answers.map((answer) => answer.failure)).toEqual(['interrupted', 'interrupted']);
    expect(listener.mock.calls).toEqual([[{ type: 'api.restarted' }]]);
    expect(JSON.parse((await api.call('echo', 'again')).json)).toEqual({ ok: true, value: 'again' });
    expect(String(logged.mock.calls)).not.toContain('private');
  });

  it('is given up after five restarts, and calls then fail at once', async () => {
    const api = start({ script: fickle });
    for (let death = 0; death < 5; death++) await api.call('exit', '');
    expect((await api.call('echo', '')).failure).toBeUndefined();
    await api.call('exit', '');
    expect((await api.call('echo', '')).json).toContain('keeps stopping');
  });

  it('takes its tasks with it', async () => {
    const kill = vi.fn();
    const api = start({ script: fickle, launcher: () => ({ send: () => {}, kill }) });
    await api.call('task', '');
    expect(kill).not.toHaveBeenCalled();
    await api.call('exit', '');
    expect(kill).toHaveBeenCalledOnce();
  });
});
