// A person's message, and the block of recalled facts that Hermes adds to it and replays in every later request.

import { collapseWhitespace, trim } from '../../../shared/unicode.ts';
import { isDangerousText, type Judging } from './judging.ts';
import { type OwnBlock, withOwnBlock } from './own-block.ts';

const BLOCK = /(<memory-context>\n(?:\[System note:[^\]]*\]\n\n)?)(.*?)(\n<\/memory-context>)/gs;
const BUNDLED_HEADER = '## Holographic Memory\n';
const BUNDLED_START = /^- \[\d\.\d\] /;
const BEFORE_BUNDLED = /\n(?=- \[\d\.\d\] )/;
const PLUGIN_LINE = /^(- #(\d+) \[\d\.\d\] )(.*)$/;
/** What the plugin adds after a fact's text. */
const MARKS = /(?: \((?:inferred|(?:recorded|changed|corrected) \d{4}-.*)\))*$/;
const MOST_JOINED = 20;

const oneLine = (text: string): string => trim(collapseWhitespace(text));

/** The bundled provider prints a fact as it is, so a line of one can pass for the start of the next. */
function bundledItems(body: string, { present }: Judging): string[] {
  const parts = body.split(BEFORE_BUNDLED);
  if (parts.every((part) => present.hasFact(part.replace(BUNDLED_START, '')) !== false)) return parts;
  const items: string[] = [];
  while (parts.length > 0) {
    let count = Math.min(parts.length, MOST_JOINED);
    while (count > 1 && !present.hasFact(parts.slice(0, count).join('\n').replace(BUNDLED_START, '')))
      count--;
    items.push(parts.splice(0, count).join('\n'));
  }
  return items;
}

function bundledItem(item: string, { present, cut, isEarlier, outdated }: Judging): string[] {
  const text = item.replace(BUNDLED_START, '');
  if (isDangerousText(text)) return [];
  const isPresent = present.hasFact(text);
  if (isPresent) return [item];
  if (isPresent === undefined || !isEarlier) return [cut(item)];
  outdated.add(text);
  return [];
}

/** The plugin names the fact, so its new text can stand where the old one did. Another provider's line is only screened. */
function line(item: string, { present, cut, isEarlier, outdated }: Judging): string[] {
  const [, start, factId, rest] = PLUGIN_LINE.exec(item) ?? [];
  if (rest === undefined) return isDangerousText(item) ? [] : [cut(item)];
  const shown = rest.replace(MARKS, '');
  const now = present.factText(Number(factId));
  if (now && (oneLine(now) === shown || (shown.endsWith('…') && oneLine(now).startsWith(shown.slice(0, -1)))))
    return isDangerousText(now) ? [] : [item];
  if (now === undefined || !isEarlier) return isDangerousText(shown) ? [] : [cut(item)];
  outdated.add(shown);
  return now && !isDangerousText(now) ? [start + oneLine(now)] : [];
}

function filterBlock(body: string, judging: Judging): string {
  if (!body.startsWith(BUNDLED_HEADER))
    return body
      .split('\n')
      .flatMap((item) => line(item, judging))
      .join('\n');
  const items = bundledItems(body.slice(BUNDLED_HEADER.length), judging);
  return BUNDLED_HEADER + items.flatMap((item) => bundledItem(item, judging)).join('\n');
}

export function filterMessage(message: string, judging: Judging): string {
  let [filtered, from] = ['', 0];
  for (const { 0: all, 1: opening, 2: body = '', 3: closing, index } of message.matchAll(BLOCK)) {
    filtered += judging.cut(message.slice(from, index)) + opening + filterBlock(body, judging) + closing;
    from = index + all.length;
  }
  return filtered + judging.cut(message.slice(from));
}

/** The provider's block is read before it goes, as an answer may quote what it had. */
export function filterOwnMessage(message: string, own: OwnBlock, judging: Judging): string {
  for (const text of own.outdated) judging.outdated.add(text);
  // The turn under way keeps its block as it was chosen, unless something in it has since been forgotten.
  const isHeld = (item: string): boolean => {
    const [, , factId] = PLUGIN_LINE.exec(item) ?? [];
    return own.isRewritten || Boolean(factId && judging.present.factText(Number(factId)));
  };
  const body = own.body
    .split('\n')
    .map((item) => (isHeld(item) ? item : judging.cut(item)))
    .join('\n');
  return withOwnBlock(filterMessage(message, judging), { ...own, body });
}
