import { Failure } from '../../../../shared/failure.ts';
import { trim } from '../../../../shared/unicode.ts';
import { unescapeMarkdown } from '../escapes.ts';
import { counted } from '../wording.ts';
import { MARKDOWN_MARK, MARKDOWN_VERSION } from '../write/lists.ts';
import { assertCount, categoryNamed, type ImportedFact, type Listed, placeOf } from './candidate.ts';

export const ITEM = /^(\s*)(?:[-*+•–]|\d{1,9}[.)])(?:\s+|$)(?:\[[ xX]\]\s+)?/;
const HEADING = /^ {0,3}(#{1,6})\s/;
const RULE = /^(?:-[- ]{2,}|\*[* ]{2,}|_{3,}|={3,})$/;
const OUR_MARK = new RegExp(`^<!-- ${MARKDOWN_MARK} (\\d{1,9}) -->$`);
const OUR_DETAILS = /^_#(\d+) · trust ([\d.]+)(?: · since (\S+))?(?: · tags: (.*))?_$/s;
/** Deeper lists are read as if they were this deep, and longer lead-ins as facts of their own. */
const DEEPEST = 8;
const LONGEST_LEAD_IN = 200;

interface Item extends ImportedFact {
  indent: number;
  /** It ends in a colon and has items under it, which it introduces. */
  leadsIn?: boolean;
}

/** The lines with front matter, code blocks and comments made blank. */
function withoutAsides(lines: string[]): string[] {
  const first = lines.findIndex((line) => trim(line) !== '');
  let close: string | undefined;
  let opened = 0;
  const kept = lines.map((line, at) => {
    const text = trim(line);
    if (close) {
      if (close === '-->' ? text.includes(close) : text.startsWith(close)) close = undefined;
      return '';
    }
    opened = at;
    if (at === first && text === '---' && /^[\w-]+:/.test(lines[at + 1] ?? '')) close = '---';
    else if (text.startsWith('<!--')) close = text.includes('-->') ? undefined : '-->';
    else close = /^(```(?=`*[^`]*$)|~~~)/.exec(text.slice(0, 200))?.[0];
    return close || text.startsWith('<!--') ? '' : line;
  });
  if (close)
    throw new Failure('invalid', `${placeOf(opened)} opens a block that is never closed with ${close}.`);
  return kept;
}

/** Whether we wrote it. Only then are escapes undone: in other files a backslash is likelier a path. */
function isOurs(lines: string[]): boolean {
  const version = lines
    .slice(0, 20)
    .map((line) => OUR_MARK.exec(trim(line))?.[1])
    .find(Boolean);
  if (Number(version) > MARKDOWN_VERSION)
    throw new Failure('too_new', 'A newer release of Palimpsest wrote this file. Update Palimpsest.');
  return version !== undefined;
}

/** Each list item is a fact. A heading that names a category gives it to the items below. */
export function readMarkdown(lines: string[]): Listed {
  const ours = isOurs(lines);
  const items: Item[] = [];
  let parents: Item[] = [];
  /** The item that the next line would continue, and the one that details would belong to. */
  let open: Item | undefined;
  let last: Item | undefined;
  let section: { level: number; category: string | undefined } | undefined;
  let prose = 0;
  for (const [at, line] of withoutAsides(lines).entries()) {
    const text = trim(line);
    const heading = HEADING.exec(line);
    const bullet = RULE.test(text) ? null : ITEM.exec(line);
    const details = ours && !bullet ? OUR_DETAILS.exec(text) : null;
    if (heading) {
      const [level, category] = [heading[1]?.length ?? 1, categoryNamed(text)];
      if (category || !section?.category || level <= section.level) section = { level, category };
      [open, parents] = [undefined, []];
    } else if (bullet) {
      const indent = bullet[1]?.replaceAll('\t', '    ').length ?? 0;
      parents = parents.filter((parent) => parent.indent < indent).slice(0, DEEPEST);
      const parent = parents.at(-1);
      if (parent)
        parent.leadsIn = parent.content.length <= LONGEST_LEAD_IN && /:[*_]{0,2}$/.test(parent.content);
      const content = (parent?.leadsIn ? `${parent.content} ` : '') + trim(line.slice(bullet[0].length));
      open = { place: placeOf(at), content, category: section?.category, indent };
      last = open;
      parents.push(open);
      assertCount(items.push(open));
    } else if (details && last) {
      const [, id, trust, validFrom, tags = ''] = details;
      Object.assign(last, {
        formerId: Number(id),
        trust: Number(trust),
        validFrom,
        tags: unescapeMarkdown(tags),
      });
      open = last = undefined;
    } else if (text === '' || RULE.test(text)) open = undefined;
    else if (open) open.content += ` ${text}`;
    else prose++;
  }
  if (items.length === 0 && !ours)
    throw new Failure(
      'invalid',
      'The file has no list. Start each fact with "- ", or save one fact a line as a .txt file.',
    );
  const candidates = items
    .filter(({ content, leadsIn }) => content !== '' && !leadsIn)
    .map(({ indent, leadsIn, content, ...rest }) => ({
      ...rest,
      content: ours ? unescapeMarkdown(content) : content,
    }));
  const notices = prose > 0 ? [`Only list items are read: ${counted(prose, 'other line')} left out.`] : [];
  return { format: 'markdown', candidates, notices };
}
