import { isDeepStrictEqual } from 'node:util';
import { isAlias, isMap, isNode, isScalar, type ParsedNode, type YAMLMap } from 'yaml';
import { Failure, isFailure } from '../../shared/failure.ts';
import { isMapping, type Mapping, parseConfig, valueAt } from './config.ts';

/** Only words and switches are written, so nothing needs quoting. */
export type YamlValue = string | boolean;

const splice = (text: string, start: number, end: number, insert: string): string =>
  text.slice(0, start) + insert + text.slice(end);

const newlineOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

const inline = ([key, ...rest]: string[], value: YamlValue): string =>
  `${key}: ${rest.length > 0 ? `{${inline(rest, value)}}` : value}`;

/** Adds `keys` as indented lines, after the line that `position` is in or ends. */
function addLines(text: string, position: number, indent: number, keys: string[], value: YamlValue): string {
  const newline = newlineOf(text);
  const lines = keys.map((key, depth) => `${' '.repeat(indent + 2 * depth)}${key}:`).join(newline);
  const at = text.indexOf('\n', position - 1) + 1 || text.length;
  const open = /[^\n\uFEFF]/.test(text.charAt(at - 1));
  return splice(text, at, at, `${open ? newline : ''}${lines} ${value}${newline}`);
}

function indentOf(text: string, map: YAMLMap.Parsed): number {
  const lineStart = text.lastIndexOf('\n', map.range[0]) + 1;
  return /^\uFEFF?( *)/.exec(text.slice(lineStart, map.range[0] + 1))?.[1]?.length ?? 0;
}

/** Where the last value under `node` ends. Comments below it may belong to what follows. */
function endOf(node: ParsedNode): number {
  const last = isMap(node) && !node.flow ? node.items.at(-1) : undefined;
  return last ? endOf(last.value ?? last.key) : node.range[1];
}

function setInMap(text: string, map: YAMLMap.Parsed, keys: string[], value: YamlValue): string {
  const [key, ...rest] = keys;
  const pair = map.items.filter((item) => isScalar(item.key) && item.key.value === key).at(-1);
  if (!pair) {
    if (!map.flow) return addLines(text, endOf(map), indentOf(text, map), keys, value);
    const inside = map.range[0] + 1;
    return splice(text, inside, inside, inline(keys, value) + (map.items.length > 0 ? ', ' : ''));
  }
  const old = pair.value;
  if (!isNode(old)) return text;
  if (isMap(old) && rest.length > 0) return setInMap(text, old, rest, value);
  const [start, end] = old.range;
  const replace = (written: string): string => {
    const before = /\s/.test(text.charAt(start - 1)) ? '' : ' ';
    const after = text[end] === '#' ? ' ' : (/\r?\n$/.exec(text.slice(start, end))?.[0] ?? '');
    return splice(text, start, end, before + written + after);
  };
  if (rest.length === 0) return replace(String(value));
  // A section shared through an alias gets its own value, and the other users of the anchor keep theirs.
  if (isAlias(old)) return replace(`{<<: *${old.source} , ${inline(rest, value)}}`);
  if (map.flow) return replace(`{${inline(rest, value)}}`);
  return addLines(splice(text, start, end, ''), start, indentOf(text, map) + 2, rest, value);
}

function withValue(values: unknown, [key = '', ...rest]: string[], value: YamlValue): Mapping {
  const map = isMapping(values) ? values : {};
  return { ...map, [key]: rest.length > 0 ? withValue(map[key], rest, value) : value };
}

function means(text: string, expected: Mapping): boolean {
  try {
    return isDeepStrictEqual(parseConfig(text, '').values, expected);
  } catch (error) {
    if (isFailure(error)) return false;
    throw error;
  }
}

/**
 * Sets one value by changing the fewest bytes, since printing the document again would reflow the rest.
 * The result is read back, and refused unless that value is its only difference.
 */
export function setYamlValue(written: string, path: string, keys: string[], value: YamlValue): string {
  const { text, document, values } = parseConfig(written, path);
  const { contents } = document;
  const blocked = keys
    .slice(0, -1)
    .some((_, depth) => !isMapping(valueAt(values, keys.slice(0, depth + 1)) ?? {}));
  const edited = isMap(contents)
    ? setInMap(text, contents, keys, value)
    : addLines(text, text.length, 0, keys, value);
  if (!blocked && means(edited, withValue(values, keys, value))) return edited;
  throw new Failure(
    'refused',
    `${keys.join('.')} cannot be set in ${path} without changing other settings. Set it to ${value} in an editor.`,
  );
}
