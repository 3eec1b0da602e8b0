// Rebuilt versions as lists show them.

import { factIdOf } from '../../../shared/entries.ts';
import type { Wording } from '../../../shared/facts.ts';
import type { DocumentRow, EntryRow } from '../../../shared/listing.ts';
import { screenNote } from '../../sources/notes/read-notes.ts';
import { partsOf, screenSkill } from '../../sources/skills/skill-text.ts';
import type { Memory } from '../memory.ts';
import { documentRow, factRow } from '../rows.ts';

/** Any version of a note or a skill, by the number under which followers know it. */
export function documentRowOf(memory: Memory, id: number, wording: Wording): DocumentRow | undefined {
  if (wording.status === 'current') {
    const row = documentRow(memory, id);
    return row && { ...row, ...wording, seq: row.seq };
  }
  const entry = memory.history.find(id);
  if (!entry || entry.kind === 'fact') return undefined;
  const { ref, kind, place } = entry;
  const { content } = wording;
  return {
    ...wording,
    ref,
    kind,
    place,
    excerpt: (kind === 'skill' && partsOf(content)[0]) || { start: 0, end: content.length },
    revision: '',
    findings: kind === 'skill' ? screenSkill(content) : screenNote(content),
    matches: [],
  };
}

/** The version at a place in a rebuilt entry's line. */
export function rebuiltRow(memory: Memory, id: number, at: number): EntryRow | undefined {
  const record = memory.history.recordOf(id);
  const wording = record?.versions[at];
  if (!wording) return undefined;
  const factId = factIdOf(memory.refOf(id));
  if (factId === undefined) return documentRowOf(memory, id, wording);
  return factRow({ ...wording, factId }, record.fact?.trust ?? memory.settings.defaultTrust);
}
