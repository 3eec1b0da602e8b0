import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseDotenv } from 'dotenv';
import { type Document, parseDocument } from 'yaml';
import { Failure } from '../../shared/failure.ts';
import { readHint } from './files.ts';

const MAX_CONFIG_BYTES = 1024 * 1024;
const MAX_REINDENTS = 100;

export type Mapping = Record<string, unknown>;

export const isMapping = (value: unknown): value is Mapping =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

export const configPath = (home: string): string => join(home, 'config.yaml');

const broken = (path: string, cause: string): Failure => new Failure('bad_config', `${path} ${cause}`);

/** The text of a config file, with its byte order mark if it has one. A missing file is empty. */
export function readConfigText(path: string): string {
  let bytes: Buffer | undefined;
  try {
    const stats = statSync(path);
    if (stats.isFile() && stats.size <= MAX_CONFIG_BYTES) bytes = readFileSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return '';
    throw broken(path, `cannot be read (${code}). Check the path and its permissions.`);
  }
  if (!bytes) throw broken(path, 'must be a file of at most 1 MiB.');
  try {
    const text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
    if (!text.includes('\0')) return text;
  } catch {
    // Reported below, like UTF-16 without a mark.
  }
  throw broken(path, 'is not UTF-8 text, so Hermes cannot read it either. Save it as UTF-8.');
}

const parseYaml = (text: string): Document.Parsed =>
  parseDocument(text, { version: '1.1', uniqueKeys: false, prettyErrors: false, logLevel: 'error' });

/**
 * Python's parser lets a list or a quotation go on at any indent, and YAML does not. Such lines are
 * indented until the text parses, which changes no value. Otherwise the first error stands.
 */
function parseLeniently(original: string): { text: string; document: Document.Parsed } {
  const asWritten = { text: original, document: parseYaml(original) };
  let { text, document } = asWritten;
  for (let tries = 0; tries < MAX_REINDENTS && text.length * tries <= MAX_CONFIG_BYTES; tries++) {
    const [error] = document.errors;
    if (!error || !/sufficiently indented|Missing closing/.test(error.message)) break;
    const from = error.code === 'BAD_INDENT' ? text.lastIndexOf('\n', error.pos[0]) : error.pos[0];
    text = text.slice(0, from) + text.slice(from).replace(/\n(?=[ \t]*\S)/, `\n${' '.repeat(16)}`);
    document = parseYaml(text);
  }
  return document.errors.length === 0 ? { text, document } : asWritten;
}

/** Reads YAML as Hermes does: version 1.1, where the last of two equal keys wins. `document` indexes `text`. */
export function parseConfig(
  written: string,
  path: string,
): { text: string; document: Document.Parsed; values: Mapping } {
  const { text, document } = parseLeniently(written.replace(/\r(?!\n)/g, '\n'));
  const [error] = document.errors;
  if (error) {
    // The parser's own message may quote the file, which can hold keys.
    const cause = error.code.toLowerCase().replaceAll('_', ' ');
    const line = text.slice(0, error.pos[0]).split('\n').length;
    throw broken(path, `is not valid YAML at line ${line} (${cause}). Correct that line.`);
  }
  let values: unknown;
  try {
    values = document.toJS({ maxAliasCount: 1_000 }) ?? {};
  } catch {
    throw broken(path, 'has an alias or a merge that cannot be resolved. Check its & and * names.');
  }
  if (!isMapping(values)) throw broken(path, 'must hold settings as "name: value" lines.');
  return { text, document, values };
}

const lastRead = new Map<string, { text: string; values: Mapping }>();

/** The window asks every few seconds, so a file is parsed only when its text has changed. */
function readValues(path: string): Mapping {
  const text = readConfigText(path);
  const last = lastRead.get(path);
  if (last?.text === text) return last.values;
  const { values } = parseConfig(text, path);
  lastRead.set(path, { text, values });
  return values;
}

/** An administrator's settings, which override every profile's. */
export function readManagedConfig(env: NodeJS.ProcessEnv): Mapping {
  try {
    return readValues(configPath(env.HERMES_MANAGED_DIR?.trim() || '/etc/hermes'));
  } catch {
    // Hermes runs without a managed file that it cannot read.
    return {};
  }
}

/** The environment as the profile's agent sees it: its `.env` wins. */
export function profileEnvironment(home: string, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const merged = { ...env };
  for (const [name, value] of Object.entries(parseDotenv(readHint(join(home, '.env')) ?? ''))) {
    merged[name] = value.replace(/\$\{(\w+)(?::-([^}]*))?\}/g, (_, used, or) => merged[used] ?? or ?? '');
  }
  return { ...merged, HERMES_HOME: home };
}

export function valueAt(values: unknown, keys: readonly string[]): unknown {
  return keys.reduce<unknown>((value, key) => (isMapping(value) ? value[key] : undefined), values);
}

/** Looks a setting up, with `${VAR}` expanded. Unset names stay as they are. */
export type Lookup = (...keys: string[]) => unknown;

export function configLookup(layers: Mapping[], env: NodeJS.ProcessEnv): Lookup {
  const expand = (value: unknown): unknown =>
    typeof value === 'string'
      ? value.replace(/\$\{(?:env:)?([^}]+)\}/g, (all, name: string) => env[name.trim()] ?? all)
      : value;
  return (...keys) => {
    const value = layers.map((layer) => valueAt(layer, keys)).find((found) => found != null);
    return Array.isArray(value) ? value.map(expand) : expand(value);
  };
}

export const readConfig = (home: string): Mapping => readValues(configPath(home));
