// Adds a name to `plugins.enabled` or `plugins.disabled` of config.yaml, or takes it out, by the fewest bytes.

import { isDeepStrictEqual } from 'node:util';
import { isMap, isScalar, isSeq, type ParsedNode, type YAMLSeq } from 'yaml';
import { Failure, isFailure } from '../../../shared/failure.ts';
import { isMapping, type Mapping, parseConfig, valueAt } from '../config.ts';
import { setYamlValue } from '../edit-yaml.ts';

type List = 'enabled' | 'disabled';

const PLACEHOLDER = 'palimpsest-placeholder';

const splice = (text: string, start: number, end: number, insert = ''): string =>
  text.slice(0, start) + insert + text.slice(end);
const lineStart = (text: string, at: number): number => text.lastIndexOf('\n', at - 1) + 1;
const lineEnd = (text: string, at: number): number => text.indexOf('\n', at) + 1 || text.length;

/** Of two equal keys the last counts. */
const child = (node: ParsedNode | null | undefined, key: string): ParsedNode | null | undefined =>
  isMap(node)
    ? node.items.filter((pair) => isScalar(pair.key) && pair.key.value === key).at(-1)?.value
    : undefined;

function read(
  written: string,
  path: string,
  list: List,
): { text: string; values: Mapping; names: unknown[]; node?: YAMLSeq.Parsed } {
  const { text, document, values } = parseConfig(written, path);
  const [names, node] = [
    valueAt(values, ['plugins', list]),
    child(child(document.contents, 'plugins'), list),
  ];
  return { text, values, names: Array.isArray(names) ? names : [], ...(isSeq(node) && { node }) };
}

/** The first of the edits whose only effect is that the list holds `names`. */
function checked(edits: string[], path: string, values: Mapping, list: List, names: unknown[]): string {
  const expected = {
    ...values,
    plugins: { ...(isMapping(values.plugins) && values.plugins), [list]: names },
  };
  for (const edited of edits) {
    try {
      if (isDeepStrictEqual(parseConfig(edited, path).values, expected)) return edited;
    } catch (error) {
      if (!isFailure(error)) throw error;
    }
  }
  throw new Failure(
    'refused',
    `plugins.${list} cannot be changed in ${path} without changing other settings. Change it in an editor.`,
  );
}

export function withListed(written: string, path: string, list: List, name: string): string {
  const { text, values, names, node } = read(written, path, list);
  if (names.includes(name)) return written;
  let edited: string;
  if (!node) {
    // A value that is no list may be a slip of the user's, and is not ours to overwrite.
    const isUnset = valueAt(values, ['plugins', list]) == null;
    edited = isUnset
      ? setYamlValue(text, path, ['plugins', list], PLACEHOLDER).replace(PLACEHOLDER, `[${name}]`)
      : text;
  } else if (node.flow) {
    edited = splice(text, node.range[0] + 1, node.range[0] + 1, names.length > 0 ? `${name}, ` : name);
  } else {
    const start = lineStart(text, node.range[0]);
    edited = splice(
      text,
      start,
      start,
      `${text.slice(start, node.range[0])}- ${name}${text.includes('\r\n') ? '\r\n' : '\n'}`,
    );
  }
  return checked([edited], path, values, list, [name, ...names]);
}

export function withoutListed(written: string, path: string, list: List, name: string): string {
  const { text, values, names, node } = read(written, path, list);
  const at = names.indexOf(name);
  if (at < 0) return written;
  const [start = 0, end = 0] = node?.items[at]?.range ?? [];
  const after = /^\s*, */.exec(text.slice(end))?.[0].length ?? 0;
  const before = after > 0 ? 0 : (/, *$/.exec(text.slice(0, start))?.[0].length ?? 0);
  const edits = node?.flow
    ? [splice(text, start - before, end + after)]
    : [
        splice(text, lineStart(text, start), lineEnd(text, end)),
        // The last item leaves an empty list, which must be indented under its key.
        splice(text, node?.range[0] ?? 0, end, '  []'),
      ];
  const rest = names.filter((_, other) => other !== at);
  return withoutListed(checked(edits, path, values, list, rest), path, list, name);
}
