import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { EMBEDDER, RERANKER, TOKENIZER, WEIGHTS } from '../../index/meaning/model-files.ts';
import { whyNoRuntime } from '../../index/meaning/runtime.ts';
import { writeFiles } from '../../testing/hermes.ts';
import { sha256, startModelHub } from '../../testing/model-hub.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { Engine } from '../engine.ts';
import { bytesLeft, download } from './download.ts';
import { installModels, modelsStatus, planDownload, removeModels } from './install.ts';

afterEach(() => void vi.unstubAllEnvs());

const bytes = randomBytes(300_000);
const weights = { [`${EMBEDDER}/${WEIGHTS[0]}`]: bytes, [`${RERANKER}/${WEIGHTS[0]}`]: bytes };

async function hubWith(files: Record<string, Buffer>) {
  const hub = await startModelHub(files);
  onTestFinished(hub.close);
  vi.stubEnv('HF_ENDPOINT', `${hub.address}/`);
  return hub;
}

describe('a download', () => {
  async function start() {
    const [hub, folder] = [await hubWith({ 'a/b/file': bytes }), scratchFolder()];
    const file = {
      url: `${hub.address}/a/b/file`,
      path: 'a/b/file',
      bytes: bytes.length,
      sha256: sha256(bytes),
    };
    const path = join(folder, file.path);
    const isWhole = (): boolean =>
      readFileSync(path).equals(bytes) && readdirSync(dirname(path)).length === 1;
    return { hub, folder, file, path, isWhole, run: (work = {}) => download([file], folder, work) };
  }

  it('goes on from where it was cancelled, and is not made twice', async () => {
    const { hub, folder, file, path, isWhole, run } = await start();
    const cancel = new AbortController();
    hub.next = (response, due) => response.write(due.subarray(0, 1_000));
    await expect(run({ signal: cancel.signal, progress: () => cancel.abort() })).rejects.toMatchObject({
      name: 'AbortError',
    });
    expect([existsSync(path), bytesLeft(folder, file)]).toEqual([false, 299_000]);
    await run();
    await run();
    expect(isWhole()).toBe(true);
    expect(hub.asked.map(([, from]) => from)).toEqual([0, 1_000]);
  });

  it('reports all that arrived before it stalls', async () => {
    const { hub, run } = await start();
    const [cancel, progress] = [new AbortController(), vi.fn()];
    hub.next = (response, due) => response.write(due.subarray(0, 290_000));
    const running = run({ signal: cancel.signal, progress }).catch(() => {});
    await expect.poll(() => progress.mock.lastCall?.[0].done, { timeout: 20_000 }).toBe(290_000);
    cancel.abort();
    await running;
  });

  it('survives a broken connection, and a server that cannot resume', async () => {
    const { hub, isWhole, run } = await start();
    let breakOff = (): void => {};
    hub.next = (response, due) => {
      response.write(due.subarray(0, 1_000));
      breakOff = () => response.destroy();
    };
    await expect(run({ progress: () => breakOff() })).rejects.toThrow('broke off');
    hub.next = (response) => response.writeHead(200).end(bytes);
    await run();
    expect(isWhole()).toBe(true);
  });

  it.each([
    ['other bytes', randomBytes(bytes.length)],
    ['more bytes', Buffer.concat([bytes, bytes])],
  ])('keeps nothing of %s than were published', async (_, sent) => {
    const { hub, path, run } = await start();
    hub.next = (response) => response.end(sent);
    await expect(run()).rejects.toMatchObject({ code: 'damaged' });
    expect(readdirSync(dirname(path))).toEqual([]);
  });

  it('replaces a file that was damaged later', async () => {
    const { path, isWhole, run } = await start();
    await run();
    writeFileSync(path, randomBytes(bytes.length));
    await run();
    expect(isWhole()).toBe(true);
  });
});

describe('installing', () => {
  function newEngine(): Engine {
    vi.stubEnv('PALIMPSEST_DATA_DIR', join(scratchFolder(), 'state'));
    const engine = new Engine({});
    onTestFinished(() => engine.close());
    return engine;
  }

  it('gives the size first, and downloads and writes nothing for that', async () => {
    const [hub, engine] = [await hubWith(weights), newEngine()];
    expect(await planDownload(engine)).toMatchObject({ bytes: 9_681_518, bytesLeft: 9_681_518 });
    expect([hub.asked, existsSync(engine.state.folder), engine.models]).toEqual([[], false, null]);
  });

  it('says so when the hub refuses, lacks a file, is not there or is no address', async () => {
    const engine = newEngine();
    const hub = await hubWith({ ...weights, [`${EMBEDDER}/${TOKENIZER}`]: bytes });
    hub.next = (response) => response.writeHead(403).end();
    await expect(installModels(engine, undefined)).rejects.toThrow('HTTP 403');
    const empty = await hubWith({});
    await expect(installModels(engine, undefined)).rejects.toThrow('does not list');
    empty.close();
    await expect(installModels(engine, undefined)).rejects.toMatchObject({ code: 'unreachable' });
    vi.stubEnv('HF_ENDPOINT', 'hub.example');
    await expect(installModels(engine, undefined)).rejects.toMatchObject({ code: 'bad_config' });
    expect(modelsStatus(engine)).toMatchObject({ installed: false, downloading: false });
  });

  it.skipIf(!existsSync('/dev/full'))('reports a full disk', async () => {
    const [, engine] = [await hubWith({ ...weights, [`${EMBEDDER}/${TOKENIZER}`]: bytes }), newEngine()];
    const partial = join(engine.modelsInUse.downloads, EMBEDDER, `${TOKENIZER}.part`);
    mkdirSync(dirname(partial), { recursive: true });
    symlinkSync('/dev/full', partial);
    await expect(installModels(engine, undefined)).rejects.toMatchObject({ code: 'disk_full' });
  });

  it('lets no second download or removal in beside one', async () => {
    const [hub, engine] = [await hubWith({ ...weights, [`${EMBEDDER}/${TOKENIZER}`]: bytes }), newEngine()];
    const cancel = new AbortController();
    hub.next = (response, due) => response.write(due);
    const first = installModels(engine, undefined, { signal: cancel.signal });
    await vi.waitUntil(() => modelsStatus(engine).bytes > 0, 20_000);
    await expect(installModels(engine, undefined)).rejects.toMatchObject({ code: 'busy' });
    await expect(removeModels(engine)).rejects.toMatchObject({ code: 'busy' });
    expect(modelsStatus(engine).downloading).toBe(true);
    cancel.abort();
    await expect(first).rejects.toThrow();
    expect(await removeModels(engine)).toMatchObject({ bytes: 0, downloading: false });
  });

  it('does not take a folder whose files are missing or are no models', async () => {
    const [engine, folder] = [newEngine(), scratchFolder()];
    writeFiles(folder, weights);
    await expect(installModels(engine, folder)).rejects.toThrow(`lacks ${join(EMBEDDER, TOKENIZER)}`);
    writeFiles(folder, { [`${EMBEDDER}/${TOKENIZER}`]: '{}' });
    await expect(installModels(engine, folder)).rejects.toMatchObject({ code: 'damaged' });
    expect(modelsStatus(engine)).toMatchObject({ source: 'download', working: false, problem: null });
  });
});

it('says why there are no models on an Intel Mac', () => {
  expect(whyNoRuntime('darwin/x64')).toContain('no build for Intel Macs');
  expect(whyNoRuntime('darwin/arm64')).toBeNull();
});
