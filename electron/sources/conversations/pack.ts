import { readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseDocument } from 'yaml';
import { Failure } from '../../../shared/failure.ts';
import { decode } from '../../platform/decode.ts';

const NAMES = ['agent-pack.yaml', 'agent-pack.yml', 'agent-pack.json'];
const MAX_BYTES = 1024 * 1024;

/** Usual causes of invalid YAML that are hard to see. */
const SLIPS: [RegExp, string][] = [
  [/^```/m, ' Remove the lines of ``` around it.'],
  [/^ *\t/m, ' Indent with spaces, not tabs.'],
  [/\u00a0/, ' It has non-breaking spaces: replace them with plain ones.'],
];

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

/** Looks up the settings of the pack's `memory` block, as written. */
export function readMemoryBlock(path: string): (name: string) => unknown {
  const pack = parsePack(readText(path).replace(/\r\n?/g, '\n'), path);
  // Taking a truncated pack for the defaults would quietly move conversations out of Redis.
  if (pack === null) throw new Failure('bad_config', `${path} is empty.`);
  return lookUpIn(lookUpIn(pack, path)('memory') ?? {}, `memory in ${path}`);
}

/** `Backend` and `redis_url` are understood, where ignoring them would quietly give a default. */
function lookUpIn(block: unknown, what: string): (name: string) => unknown {
  if (typeof block !== 'object' || block === null || Array.isArray(block)) {
    throw new Failure('bad_config', `${what} must be a block of "name: value" settings.`);
  }
  const plain = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');
  return (name) => Object.entries(block).find(([key]) => plain(key) === plain(name))?.[1];
}

function readText(path: string): string {
  if (statSync(path).size > MAX_BYTES) throw new Failure('too_long', `${path} is over the limit of 1 MB.`);
  try {
    return decode(readFileSync(path)).text;
  } catch {
    throw new Failure('unreadable', `${path} cannot be read. Check its permissions.`);
  }
}

function parsePack(source: string, path: string): unknown {
  let line: number | undefined;
  try {
    const document = parseDocument(source, { merge: true, logLevel: 'error' });
    const [error] = document.errors;
    if (!error) return document.toJS();
    line = error.linePos?.[0].line;
  } catch {
    // Reported below. The parser's own message quotes the line, which may hold a password.
  }
  const slip = SLIPS.find(([pattern]) => pattern.test(source))?.[1] ?? '';
  throw new Failure('bad_config', `${path} is not valid YAML${line ? ` at line ${line}` : ''}.${slip}`);
}
