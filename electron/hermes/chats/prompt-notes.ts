import { DELIMITER, type NoteFile } from '../../../shared/notes.ts';

export interface PromptNotes {
  /** A file that was empty or switched off has no block in the prompt, and no key here. */
  notes: Partial<Record<NoteFile, string[]>>;
  /** Files of which Hermes kept a note out of the prompt, and put a notice in its place. */
  blocked: NoteFile[];
}

const HEADER = /^═{20,}\n(MEMORY|USER PROFILE) \([^\n]*?([\d,]+)\/[\d,]+ chars\]\n═{20,}\n/gm;
/** What Hermes puts after the notes: the other file, the provider's block, or the date. */
const NEXT_PART = /\n\n(?:═{20,}\n|# [^\n]*Memory\n|Conversation started: )|$/;
const NOTICE = /^\[BLOCKED: \w+\.md entry contained /;

/** The header counts the block's characters. That is off only if the prompt was edited after it was stored. */
function blockAt(prompt: string, start: number, characters: number): string {
  let end = start;
  for (let left = characters; left > 0 && end <= prompt.length; left--)
    end += (prompt.codePointAt(end) ?? 0) > 0xffff ? 2 : 1;
  if (end === prompt.length || prompt.startsWith('\n\n', end)) return prompt.slice(start, end);
  const rest = prompt.slice(start);
  return rest.slice(0, rest.search(NEXT_PART));
}

/** The notes in a stored system prompt, in their order and with their tags. */
export function notesInPrompt(prompt: string): PromptNotes {
  const found: PromptNotes = { notes: {}, blocked: [] };
  const headers = new RegExp(HEADER);
  headers.lastIndex = Math.max(0, prompt.indexOf('═'));
  for (let header = headers.exec(prompt); header; header = headers.exec(prompt)) {
    const file = header[1] === 'MEMORY' ? 'MEMORY.md' : 'USER.md';
    const block = blockAt(prompt, headers.lastIndex, Number(header[2]?.replaceAll(',', '')));
    const entries = block.split(DELIMITER).filter(Boolean);
    found.notes[file] = entries.filter((entry) => !NOTICE.test(entry));
    if (entries.some((entry) => NOTICE.test(entry))) found.blocked.push(file);
    headers.lastIndex += block.length;
  }
  return found;
}
