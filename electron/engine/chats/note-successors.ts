// A note has no id, so which of today's notes an old one has become must be worked out.

import { type NoteFile, splitTag } from '../../../shared/notes.ts';
import type { PromptNotes } from '../../hermes/chats/prompt-notes.ts';
import type { MemoryWrite } from '../../hermes/chats/writes.ts';
import type { Numbered } from '../../sources/documents.ts';
import { readNoteFile } from '../../sources/notes/note-file.ts';
import { contentTerms } from '../../text/terms.ts';
import type { Memory } from '../memory.ts';
import type { Lineage } from './today.ts';

const bare = (entry: string): string => splitTag(entry).text;

function shareHalfTheirWords(a: string, b: string): boolean {
  const [ours, theirs] = [new Set(contentTerms(a)), new Set(contentTerms(b))];
  const shared = [...ours].filter((term) => theirs.has(term)).length;
  return shared > 0 && 2 * shared >= Math.min(ours.size, theirs.size);
}

/** A rewording keeps its place: after the same surviving note, and among notes that the old file lacked. */
function inItsPlace(text: string, then: string[], now: string[]): string | undefined {
  if (!then.includes(text)) return undefined;
  const survivor = then
    .slice(0, then.indexOf(text))
    .reverse()
    .find((note) => now.includes(note));
  const after = now.slice(survivor === undefined ? 0 : now.indexOf(survivor) + 1);
  const end = after.findIndex((note) => then.includes(note));
  return after.slice(0, end < 0 ? undefined : end).find((note) => shareHalfTheirWords(text, note));
}

/** Follows the chat's own rewrites, and then looks for a like note in the old one's place. */
export function noteSuccessors(
  memory: Memory,
  prompts: (PromptNotes['notes'] | undefined)[],
  writes: MemoryWrite[],
): Lineage['noteFrom'] {
  const documents = memory.documents.flatMap(({ all }) => all);
  return (file: NoteFile, wording: string): Numbered | undefined => {
    const notes = documents.filter(({ kind, place }) => kind === 'note' && place === file);
    if (!notes[0]) return undefined;
    const then = prompts.flatMap((prompt) => prompt?.[file] ?? []).map(bare);
    let text = wording;
    for (const write of writes) {
      if (write.kind !== 'note' || write.file !== file) continue;
      const at =
        write.action === 'add' ? then.length : then.findIndex((note) => note.includes(write.oldText));
      if (at < 0) continue;
      const isIt = then[at] === text;
      if (write.action === 'remove' && isIt) return undefined;
      then.splice(at, 1, ...(write.action === 'remove' ? [] : [bare(write.content)]));
      if (isIt) text = then[at] ?? text;
    }
    const now = readNoteFile(notes[0].path).entries.map(bare);
    const successor = now.includes(text) ? text : inItsPlace(text, then, now);
    return notes.find(({ content }) => content === successor);
  };
}
