// What a tool call did to the agent's memory, read from the call and its result.

import type { NoteFile } from '../../../shared/notes.ts';
import { trim } from '../../../shared/unicode.ts';
import { isMapping, valueAt } from '../config.ts';

export interface ToolCall {
  /** The `tool_call_id` of its result. Old rows have none. */
  id: string | null;
  name: string;
  args: Record<string, unknown>;
}

/** `oldText` is any part of the note that was meant, and never known to be all of it. */
export type NoteWrite = { kind: 'note'; file: NoteFile } & (
  | { action: 'add'; content: string }
  | { action: 'replace'; oldText: string; content: string }
  | { action: 'remove'; oldText: string }
);

/** Only what changes SKILL.md, and not a skill's other files. */
export type SkillWrite = { kind: 'skill'; name: string } & (
  | { action: 'add' | 'replace'; content: string }
  | { action: 'patch'; oldText: string; newText: string; everywhere: boolean }
  | { action: 'remove' }
);

/** The bundled provider also answers an add with "added" when it had the text already. */
export type FactWrite = { kind: 'fact'; factId: number } & (
  | { action: 'add' | 'replace'; content: string }
  | { action: 'remove' }
);

export type MemoryWrite = NoteWrite | SkillWrite | FactWrite;

type Fields = Record<string, unknown>;

function parsed(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return undefined;
  }
}

/** Hermes may put a warning or a hint on the lines after a result. */
function resultOf(result: unknown): Fields | undefined {
  const value = parsed(result) ?? parsed(String(result).split('\n', 1)[0]);
  return isMapping(value) ? value : undefined;
}

/** The calls in a message's `tool_calls` column. */
export function toolCallsOf(toolCalls: unknown): ToolCall[] {
  const calls = parsed(toolCalls);
  return (Array.isArray(calls) ? calls : []).map((entry: unknown) => {
    const call = valueAt(entry, ['function']) ?? entry;
    const [id, args] = [valueAt(entry, ['id']), parsed(valueAt(call, ['arguments']))];
    return {
      id: typeof id === 'string' ? id : null,
      name: String(valueAt(call, ['name']) ?? ''),
      args: isMapping(args) ? args : {},
    };
  });
}

const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');
const wasSaved = (result: Fields): boolean => result.success === true && !result.staged;

function noteWrites(args: Fields, result: Fields): NoteWrite[] {
  if (!wasSaved(result) || /already exists/i.test(textOf(result.message))) return [];
  const file = args.target === 'user' ? 'USER.md' : 'MEMORY.md';
  const operations = Array.isArray(args.operations) && args.operations.length > 0 ? args.operations : [args];
  return operations.filter(isMapping).flatMap(({ action, ...texts }): NoteWrite[] => {
    const [content, oldText] = [trim(textOf(texts.content)), trim(textOf(texts.old_text))];
    if (action === 'add' && content) return [{ kind: 'note', file, action, content }];
    if (action === 'replace' && content && oldText) return [{ kind: 'note', file, action, oldText, content }];
    return action === 'remove' && oldText ? [{ kind: 'note', file, action, oldText }] : [];
  });
}

function skillWrites(args: Fields, result: Fields): SkillWrite[] {
  const skill = { kind: 'skill', name: textOf(args.name) } as const;
  if (!wasSaved(result) || !skill.name) return [];
  const isMainFile = !args.file_path || args.file_path === 'SKILL.md';
  switch (args.action) {
    case 'create':
      return [{ ...skill, action: 'add', content: textOf(args.content) }];
    case 'edit':
      return [{ ...skill, action: 'replace', content: textOf(args.content) }];
    case 'write_file':
      return isMainFile ? [{ ...skill, action: 'replace', content: textOf(args.file_content) }] : [];
    case 'patch': {
      const texts = { oldText: textOf(args.old_string), newText: textOf(args.new_string) };
      return isMainFile
        ? [{ ...skill, action: 'patch', ...texts, everywhere: args.replace_all === true }]
        : [];
    }
    case 'delete':
      return [{ ...skill, action: 'remove' }];
    default:
      return [];
  }
}

function factWrites(args: Fields, result: Fields): FactWrite[] {
  const fact = { kind: 'fact', factId: Number(result.fact_id ?? args.fact_id) } as const;
  const content = trim(textOf(args.content));
  if (result.error || !Number.isSafeInteger(fact.factId) || fact.factId < 1) return [];
  if (args.action === 'remove') return result.removed ? [{ ...fact, action: 'remove' }] : [];
  if (result.status === 'ended') return [{ ...fact, action: 'remove' }];
  if (!content) return [];
  if (args.action === 'add' && result.status === 'added') return [{ ...fact, action: 'add', content }];
  const reworded = result.updated === true || /^(changed|corrected|resumed)$/.test(textOf(result.status));
  return reworded ? [{ ...fact, action: 'replace', content }] : [];
}

const READERS = new Map<string, (args: Fields, result: Fields) => MemoryWrite[]>([
  ['memory', noteWrites],
  ['skill_manage', skillWrites],
  ['fact_store', factWrites],
]);

export const WRITING_TOOLS = [...READERS.keys()];

/** `result` is the content of the call's `tool` row. A call that failed, or waits for approval, wrote nothing. */
export function writesOf({ name, args }: ToolCall, result: unknown): MemoryWrite[] {
  const read = READERS.get(name);
  const fields = read && resultOf(result);
  return read && fields ? read(args, fields) : [];
}
