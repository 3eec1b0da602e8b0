import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { globSync, readFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { testModels } from './needs.ts';

export const sha256 = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

export interface ModelHub {
  address: string;
  /** The files that were asked for, each with the offset. */
  asked: [path: string, from: number][];
  /** Answers the next request for a file in its own way, given the bytes that are due. */
  next?: (response: ServerResponse, bytes: Buffer) => void;
  close(): void;
}

export const testModelFiles = (): Record<string, Buffer> =>
  Object.fromEntries(
    globSync(['*/*/onnx/*.onnx', 'sentence-transformers/*/tokenizer.json'], { cwd: testModels }).map(
      (path) => [path, readFileSync(join(testModels, path))],
    ),
  );

/** Lists and serves `<owner>/<name>/<file>` as the Hugging Face hub does, at any revision. */
export async function startModelHub(files: Record<string, Buffer>): Promise<ModelHub> {
  const listed = Object.entries(files).map(([path, bytes]) => ({
    path,
    lfs: { oid: sha256(bytes), size: bytes.length },
  }));
  const server = createServer(({ url = '', headers }, response) => {
    const model = /^\/api\/models\/(.+)\/tree\/[0-9a-f]{40}\/onnx$/.exec(url)?.[1];
    const own = listed.filter(({ path }) => path.startsWith(`${model}/`));
    if (model)
      return response.end(
        JSON.stringify(own.map(({ path, lfs }) => ({ path: path.slice(model.length + 1), lfs }))),
      );
    const path = url.slice(1).replace(/\/resolve\/[0-9a-f]{40}/, '');
    const from = Number(/^bytes=(\d+)-$/.exec(headers.range ?? '')?.[1] ?? 0);
    const [bytes, { next }] = [files[path]?.subarray(from), hub];
    if (!bytes) return response.writeHead(404).end();
    hub.asked.push([path, from]);
    hub.next = undefined;
    response.statusCode = from > 0 ? 206 : 200;
    return next ? next(response, bytes) : response.end(bytes);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const hub: ModelHub = {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    asked: [],
    close: () => void server.close().closeAllConnections(),
  };
  return hub;
}
