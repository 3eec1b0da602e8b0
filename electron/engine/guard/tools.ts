// Tool calls and their results, through which a chat writes and reads memory.

import { trim } from '../../../shared/unicode.ts';
import { type MemoryWrite, WRITING_TOOLS, writesOf } from '../../hermes/chats/writes.ts';
import { isMapping, type Mapping } from '../../hermes/config.ts';
import { frontMatterOf } from '../../sources/skills/skill-text.ts';
import { inJsonStrings, throughEscapes } from './forgotten.ts';
import type { Piece } from './formats.ts';
import { isDangerousText, type Judging, OUTDATED, WITHHELD } from './judging.ts';
import type { Present } from './present.ts';

/** Hermes fills these in when it opens a skill, so what it showed cannot be compared with the file. */
const TEMPLATE = /\$\{HERMES_|!`/;

/** Hermes may put a hint on the lines after a result. */
function fieldsOf(text: string): Mapping | undefined {
  for (const json of [text, text.split('\n', 1)[0] ?? '']) {
    try {
      const value: unknown = JSON.parse(json);
      if (isMapping(value)) return value;
    } catch {
      // It is then treated as plain text.
    }
  }
  return undefined;
}

/** The text that a write put in memory, and whether it is still there. */
function standingOf(write: MemoryWrite, present: Present): [string, boolean | undefined][] {
  if (write.action === 'remove') return [];
  if (write.kind === 'note') return [[write.content, present.hasNote(write.file, write.content)]];
  if (write.kind === 'fact') return [[write.content, present.hasFact(write.content)]];
  const text = trim(write.action === 'patch' ? write.newText : write.content);
  return [[text, present.skill(write.name)?.content.includes(text.replaceAll('\r\n', '\n'))]];
}

/** The turn under way keeps its own calls: it may be building on them. */
export function filterCall({ text, tool = '' }: Piece, result: string | undefined, judging: Judging): string {
  const { present, cut, isEarlier, outdated } = judging;
  if (!isEarlier) return text;
  const args = WRITING_TOOLS.includes(tool) && fieldsOf(text);
  const writes = args ? writesOf({ id: null, name: tool, args }, result) : [];
  const standing = new Map(writes.flatMap((write) => standingOf(write, present)));
  return inJsonStrings(text, (value) => {
    const isPresent = standing.get(trim(value));
    if (isPresent === false) {
      outdated.add(trim(value));
      return OUTDATED;
    }
    if (tool === 'fact_store' && isPresent && isDangerousText(value)) return WITHHELD;
    return isPresent ? value : throughEscapes(cut)(value);
  });
}

/** What is to stand for each fact's text in an answer of the fact store. */
function judgeFacts(
  value: unknown,
  judging: Judging,
  verdicts = new Map<string, string>(),
): Map<string, string> {
  if (typeof value !== 'object' || value === null) return verdicts;
  const { fact_id: factId, content, status = 'current', valid_to: until } = value as Mapping;
  if (typeof content === 'string') {
    const now = typeof factId === 'number' ? judging.present.factText(factId) : undefined;
    // A version that was shown as past was asked for as such.
    const wasCurrent = status === 'current' && !until;
    if (isDangerousText(content)) verdicts.set(content, WITHHELD);
    else if (now === content) verdicts.set(content, content);
    else if (now !== undefined && wasCurrent && judging.isEarlier) {
      judging.outdated.add(content);
      verdicts.set(content, now && !isDangerousText(now) ? now : OUTDATED);
    }
  }
  for (const inner of Object.values(value)) judgeFacts(inner, judging, verdicts);
  return verdicts;
}

function judgeSkill(
  { name, content, description, file }: Mapping,
  { present }: Judging,
): Map<string, string> {
  const now = present.skill(name)?.content;
  if (now === undefined || file || typeof content !== 'string' || TEMPLATE.test(now)) return new Map();
  if (trim(content.replaceAll('\r\n', '\n')) === trim(now)) return new Map([[content, content]]);
  return new Map([
    [content, now],
    [String(description), frontMatterOf(now).description ?? ''],
  ]);
}

export function filterResult({ text, tool }: Piece, judging: Judging): string {
  // A file that this turn has read may be written back, and must not be given holes.
  if (!judging.isEarlier && tool !== 'fact_store' && tool !== 'session_search') return text;
  const cut = throughEscapes(judging.cut);
  const fields = (tool === 'fact_store' || tool === 'skill_view') && fieldsOf(text);
  if (!fields) return cut(text);
  const verdicts = tool === 'fact_store' ? judgeFacts(fields, judging) : judgeSkill(fields, judging);
  return inJsonStrings(text, (value) => verdicts.get(value) ?? cut(value));
}
