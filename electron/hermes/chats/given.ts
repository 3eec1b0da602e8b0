// What reached the model beside the user's words, read from a message's row.

import { isMapping } from '../config.ts';

export type Sent =
  /** `abridged`: the provider puts a fact on one line and cuts a long one short. */
  | { kind: 'fact'; content: string; factId: number | null; abridged: boolean }
  | { kind: 'skill'; content: string; name: string; folder: string | null }
  | { kind: 'context'; content: string };

const [OPEN, CLOSE] = ['<memory-context>', '</memory-context>'];
const SYSTEM_NOTE = /^\s*\[System note:[^\]]*\]\s*/;
const BUNDLED_LINE = /\n- \[-?\d+\.\d\] /;
const NUMBERED_LINE = /^- #(\d+) \[-?\d+\.\d\] (.*)$/s;
const MARKS =
  /( \(by meaning\))?( \(inferred\))?( \((?:changed|corrected|recorded) \d{4}-\d\d-\d\d(?: · .*)?\))?$/;
const LONGEST_LINE = 300;

/** A fact's text as the catalog plugin would send it, without the marks that it may add. */
export function abridge(content: string): string {
  const characters = [...content.replace(/\s+/g, ' ').trim()];
  const line =
    characters.length > LONGEST_LINE ? [...characters.slice(0, LONGEST_LINE - 1), '…'] : characters;
  return line.join('').replace(MARKS, '');
}

const context = (text: string): Sent[] => (text.trim() ? [{ kind: 'context', content: text.trim() }] : []);

function readBlock(block: string): Sent[] {
  const [header = '', ...lines] = block.split('\n');
  if (!header.startsWith('## Holographic Memory')) return context(block);
  // The bundled provider keeps a fact's line breaks, so only its marker begins another.
  if (block.search(BUNDLED_LINE) === header.length) {
    const facts = block.split(BUNDLED_LINE).slice(1);
    return facts.map((content) => ({ kind: 'fact', content, factId: null, abridged: false }));
  }
  return lines.flatMap((line): Sent[] => {
    const [, id, text] = NUMBERED_LINE.exec(line) ?? [];
    if (text === undefined) return context(line);
    return [{ kind: 'fact', content: text.replace(MARKS, ''), factId: Number(id), abridged: true }];
  });
}

/** `sent` is a user row's `api_content`: what was typed, then the recall in its tags, then any hook's text. */
export function recalledIn(typed: string, sent: unknown): Sent[] {
  if (typeof sent !== 'string') return [];
  const beginsAsTyped = sent.startsWith(typed);
  // Tags that the user typed are no recall.
  if (!beginsAsTyped && sent.split(OPEN).length <= typed.split(OPEN).length) return [];
  const added = beginsAsTyped ? sent.slice(typed.length) : sent.slice(sent.lastIndexOf(OPEN));
  const [start, end] = [added.indexOf(OPEN), added.indexOf(CLOSE)];
  if (start < 0 || end < start) return context(added);
  const block = added.slice(start + OPEN.length, end).replace(SYSTEM_NOTE, '');
  return [...readBlock(block.trim()), ...context(added.slice(end + CLOSE.length))];
}

const READING_TOOLS = ['skill_view', 'fact_store'];

function fieldsOf(result: unknown): Record<string, unknown> {
  // Hermes may put a hint on the lines after a result.
  for (const text of [String(result), String(result).split('\n', 1)[0] ?? '']) {
    try {
      const value: unknown = JSON.parse(text);
      if (isMapping(value)) return value;
    } catch {}
  }
  return {};
}

/** The skill or the facts in a tool's result. */
export function openedBy(tool: string | null, result: unknown): Sent[] {
  if (!READING_TOOLS.includes(tool ?? '')) return [];
  const { success, name, content, file, skill_dir: folder, results, facts } = fieldsOf(result);
  if (tool === 'skill_view') {
    if (success !== true || file || typeof name !== 'string' || typeof content !== 'string') return [];
    return [{ kind: 'skill', name, content, folder: typeof folder === 'string' ? folder : null }];
  }
  return [results ?? facts].flat().flatMap((row): Sent[] => {
    if (!isMapping(row) || typeof row.content !== 'string' || typeof row.fact_id !== 'number') return [];
    return [{ kind: 'fact', content: row.content, factId: row.fact_id, abridged: false }];
  });
}
