import { readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseDocument } from 'yaml';
import { Failure } from '../../shared/failure.ts';

const NAMES = ['agent-pack.yaml', 'agent-pack.yml', 'agent-pack.json'];
const MAX_BYTES = 1024 * 1024;

const isFile = (path: string): boolean => {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
};

const packIn = (folder: string): string | undefined => NAMES.map((name) => join(folder, name)).find(isFile);

/** The pack that `named` points to, which must exist; or else one in the usual places, if any. */
export function findPack(named: string | undefined, cwd: string): string | undefined {
  if (!named) return packIn(join(cwd, 'agent-packs')) ?? packIn(cwd);
  const path = resolve(cwd, named);
  const found = isFile(path) ? path : packIn(path);
  if (!found) throw new Failure('missing', `There is no agent pack at ${path}.`);
  return found;
}

/** The pack's `memory` block, as written. */
export function readMemoryBlock(path: string): Record<string, unknown> {
  const memory = asBlock(parsePack(readText(path), path), path).memory;
  return asBlock(memory, `memory in ${path}`);
}

function asBlock(value: unknown, what: string): Record<string, unknown> {
  if (value === null || value === undefined) return {};
  if (typeof value === 'object' && !Array.isArray(value)) return { ...value };
  throw new Failure('bad_config', `${what} must be a block of "name: value" settings.`);
}

function readText(path: string): string {
  if (statSync(path).size > MAX_BYTES) throw new Failure('too_long', `${path} is over the limit of 1 MB.`);
  try {
    const bytes = readFileSync(path);
    const mark = bytes.subarray(0, 2).toString('hex');
    return new TextDecoder({ fffe: 'utf-16le', feff: 'utf-16be' }[mark] ?? 'utf-8').decode(bytes);
  } catch {
    throw new Failure('unreadable', `${path} cannot be read. Check its permissions.`);
  }
}

function parsePack(source: string, path: string): unknown {
  let line: number | undefined;
  try {
    const document = parseDocument(source.replace(/\r\n?/g, '\n'), { merge: true, logLevel: 'error' });
    const [error] = document.errors;
    if (!error) return document.toJS();
    line = error.linePos?.[0].line;
  } catch {
    // Reported below. The parser's own message quotes the line, which may hold a password.
  }
  throw new Failure('bad_config', `${path} is not valid YAML${line ? ` at line ${line}` : ''}.`);
}
