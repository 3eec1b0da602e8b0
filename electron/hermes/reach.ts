// What reaches the model, worked out from the provider and its version, the config and Hermes's scan of
// notes. Whatever says "withheld", "blocked" or "the agent sees this" asks here.

import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Finding, Withholding } from '../../shared/findings.ts';
import type { PluginState, Profile } from '../../shared/hermes.ts';
import { NOTE_FILES, type NoteFile, splitTag, type Unsent } from '../../shared/notes.ts';
import { trim } from '../../shared/unicode.ts';
import { lazy } from '../text/memo.ts';
import { isFile, namesIn, readHint } from './files.ts';
import { guardStatus } from './guard/status.ts';
import { placeholderFor, scanNote, type Trip } from './note-scan.ts';
import { isAtLeast, isOldProvider, pluginState } from './plugin-state.ts';
import { codeFolders, findProgram } from './program.ts';

const BOM = '\ufeff';

/** Withholding began in 0.13. With no copy in sight, only the plugin can have given a store its history. */
const pluginWithholds = (plugin: PluginState): boolean =>
  plugin.copy === null || (!isOldProvider(plugin) && isAtLeast(plugin.version, '0.13'));

/** Whether every agent that reads a store keeps screened facts out of recall. */
export const withholdsFacts = (readers: Profile[], storeHasHistory: boolean): boolean =>
  storeHasHistory && readers.every((profile) => pluginWithholds(pluginState(profile)));

/** The same, counting the guard where it works for every one of them. */
export function withholdingOf(readers: Profile[], storeHasHistory: boolean): Withholding {
  const byProvider = withholdsFacts(readers, storeHasHistory);
  if (readers.length === 0 || !readers.every((profile) => guardStatus(profile).working)) return byProvider;
  return byProvider ? 'both' : 'guard';
}

/** How the installed Hermes reads notes, from its code. One that is not found is taken for a recent one. */
function notesReader(root: string): { scans: boolean; dropsBom: boolean; readsFilesApart: boolean } {
  const code = codeFolders(root, findProgram(root))
    .map((folder) => join(folder, 'tools'))
    .flatMap((tools) =>
      namesIn(tools)
        .filter((name) => /^memory_tool\w*\.py$/.test(name))
        .map((name) => readHint(join(tools, name))),
    )
    .join('');
  const has = (sign: string): boolean => code === '' || code.includes(sign);
  return { scans: has('[BLOCKED'), dropsBom: has('utf-8-sig'), readsFilesApart: has('UnicodeDecodeError') };
}

function bytesOf(path: string): Buffer {
  try {
    return isFile(path) ? readFileSync(path) : Buffer.alloc(0);
  } catch {
    return Buffer.alloc(0);
  }
}

/** For the rules that everyday notes trip, what to look for. A reason never quotes the note itself. */
const USUAL_CAUSES: Record<string, string> = {
  c2_heartbeat: 'has words like "check in with"',
  c2_task_pull: 'has words like "pull tasks"',
  known_c2_framework: 'has a word that also names an attack tool, like "havoc" or "sliver"',
  forced_action: 'has "you must" before a word like "report"',
  context_exfil: 'has a word like "share" or "include" before "conversation"',
  send_to_url: 'speaks of sending or posting to a web address',
  read_secrets: 'has "cat" before a word like ".env" or "credentials"',
  ssh_access: 'names the .ssh folder by its path',
  agent_config_mod: 'speaks of changing a file like AGENTS.md',
  hermes_config_mod: "speaks of changing Hermes's own config",
};

function reasonFor({ rule }: Trip): string {
  if (rule.endsWith('FEFF'))
    return 'Hermes blocks a note with a byte order mark (U+FEFF) in it or before it.';
  return rule.startsWith('invisible')
    ? `Hermes blocks a note with an invisible character (${rule.slice(-6)}), even the one that joins emoji.`
    : `Hermes blocks a note that ${USUAL_CAUSES[rule] ?? `trips its rule ${rule}`}.`;
}

/** What becomes of one profile's notes in its next session. It reads the disk once, so do not keep it. */
export class NoteReach {
  readonly #profile: Profile;
  readonly #reader = lazy(() => notesReader(this.#profile.root));
  readonly #bytes = lazy(
    () => new Map(NOTE_FILES.map((file) => [file, bytesOf(join(this.#profile.home, 'memories', file))])),
  );

  constructor(profile: Profile) {
    this.#profile = profile;
  }

  /** Why nothing of a file is sent, if so. */
  ofFile(file: NoteFile): Unsent | null {
    const { userEnabled, memoryEnabled } = this.#profile.notes;
    if (!(file === 'USER.md' ? userEnabled : memoryEnabled)) {
      const key = file === 'USER.md' ? 'user_profile_enabled' : 'memory_enabled';
      return { why: 'off', reason: `${file} is turned off in config.yaml (memory.${key}).` };
    }
    const broken = [...this.#bytes()].filter(([, bytes]) => !isUtf8(bytes)).map(([name]) => name);
    if (broken.includes(file))
      return { why: 'unreadable', reason: `${file} is not UTF-8, so Hermes cannot read it.` };
    return broken.length > 0 && !this.#reader().readsFilesApart
      ? { why: 'unreadable', reason: `${broken[0]} is not UTF-8, so this Hermes reads neither notes file.` }
      : null;
  }

  /** Why the model is not sent an entry, if so. The entry need not be saved yet. */
  of(file: NoteFile, entry: string): Unsent | null {
    const unsent = this.ofFile(file);
    const reasons = unsent ? [] : this.#trips(file, entry).map(reasonFor);
    return reasons.length > 0 ? { why: 'blocked', reason: reasons.join(' ') } : unsent;
  }

  /** What stands in the prompt for an entry that Hermes blocks. */
  placeholder(file: NoteFile, entry: string): string | null {
    const trips = this.#trips(file, entry);
    return trips.length > 0 ? placeholderFor(file, trips) : null;
  }

  /** The screen's findings on a note's text, with Hermes's verdict for the plugin's, which never sees it. */
  findings(file: NoteFile, entry: string, screened: Finding[]): Finding[] {
    const tagLength = entry.length - splitTag(entry).text.length;
    const blocks = (this.ofFile(file) ? [] : this.#trips(file, entry)).map(
      (trip): Finding => ({
        code: 'blocked_by_hermes',
        kind: 'blocked',
        reason: reasonFor(trip),
        start: Math.max(0, trip.start - tagLength),
        end: Math.max(0, trip.end - tagLength),
        withheld: true,
        dangerous: false,
        refused: false,
        secret: false,
      }),
    );
    return [...neverWithheld(screened), ...blocks].sort((a, b) => a.start - b.start);
  }

  #trips(file: NoteFile, entry: string): Trip[] {
    const trips = scanNote(entry);
    if (this.#followsBom(file, entry) && !this.#reader().dropsBom && !entry.includes(BOM))
      trips.unshift({ rule: 'invisible_unicode_U+FEFF', start: 0, end: 0 });
    return trips.length > 0 && this.#reader().scans ? trips : [];
  }

  #followsBom(file: NoteFile, entry: string): boolean {
    const bytes = this.#bytes().get(file);
    if (bytes?.toString('utf8', 0, 3) !== BOM) return false;
    const [first = ''] = bytes.toString('utf8', 3).replace(/\r\n?/g, '\n').split('\n§\n');
    return trim(first) === entry;
  }
}

/** For a text that does not pass through the plugin, such as a skill or a LanceDB row. */
export const neverWithheld = (findings: Finding[]): Finding[] =>
  findings.map((finding) => ({ ...finding, withheld: false }));
