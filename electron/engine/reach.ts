// What of an open memory reaches the agent. The rules are in hermes/reach.ts.

import type { Finding } from '../../shared/findings.ts';
import type { NoteFile, Unsent } from '../../shared/notes.ts';
import { NOTE_FILES } from '../../shared/notes.ts';
import { configPath } from '../hermes/config.ts';
import { readProfile } from '../hermes/profile.ts';
import { NoteReach, neverWithheld } from '../hermes/reach.ts';
import { stampOf } from '../platform/stamp.ts';
import type { DocumentEntry } from '../sources/documents.ts';
import { isNote } from '../sources/notes/note-source.ts';
import { notePath } from '../sources/notes/read-notes.ts';
import type { Memory } from './memory.ts';

const lastReach = (): { stamp?: string; reach?: NoteReach } => ({});

/** By the config and the files as they are now, which may have changed since the memory was opened. */
function noteReach(memory: Memory): NoteReach | undefined {
  const { profile } = memory;
  if (!profile) return undefined;
  const last = memory.keep(lastReach);
  const paths = [configPath(profile.home), ...NOTE_FILES.map((file) => notePath(profile, file))];
  const stamp = paths.map(stampOf).join();
  if (last.stamp !== stamp) {
    const name = profile.home === profile.root ? 'default' : profile.name;
    Object.assign(last, { stamp, reach: new NoteReach(readProfile(profile.root, name)) });
  }
  return last.reach;
}

/** A note's or a skill's findings, in which `withheld` means that Hermes blocks it, and why it is not sent. */
export function reachOf(memory: Memory, document: DocumentEntry): { findings: Finding[]; unsent?: Unsent } {
  const reach = isNote(document) && noteReach(memory);
  if (!reach) return { findings: neverWithheld(document.findings()) };
  const file = document.place as NoteFile;
  const unsent = reach.of(file, document.entry);
  return { findings: reach.findings(file, document.entry, document.findings()), ...(unsent && { unsent }) };
}
