import type { Profile } from '../../../shared/hermes.ts';
import type { PlaceKind } from '../../../shared/trace.ts';
import { findRoot } from '../../hermes/homes.ts';
import type { ScanResult } from './sweep.ts';
import { tableRemedy } from './sweep-tables.ts';

const BY_KIND: Record<PlaceKind, string> = {
  store: 'It is in a name or an alias here, not in a fact. The Names view can delete a name.',
  notes: 'Remove it in an editor.',
  notes_backup: 'Delete this backup. Hermes never reads it.',
  transcripts: 'It is in no conversation that Hermes can delete.',
  redis: 'Redact the messages under Conversations.',
  service: 'Remove it with that provider’s own tools.',
  snapshot: 'Delete this snapshot’s folder. Restoring it would bring the text back.',
  backup: 'Make a new backup, then delete this one. Restoring it would bring the text back.',
  pending: 'Reject this write in Hermes, or delete the file. Approving it would bring the text back.',
  dream: 'The plugin clears forgotten facts by itself from version 3 on. Otherwise remove it in an editor.',
  session: 'Delete this file if you no longer need it.',
  skill: 'Remove it in an editor. The agent reads its skills.',
  log: 'Delete this log, or empty it if Hermes is running.',
  other: 'Remove it with the program that keeps this file, or delete the file.',
};

function remedy({ kind, found, why, readOnly, matches = [], conversations = [] }: ScanResult): string {
  const [match] = matches;
  if (match?.type === 'leftovers') {
    return 'No row says it, but deleted bytes or the search index still do. Tick them in the Forget view, or run "palimpsest erase". A long read by another program holds that up.';
  }
  if (match) return 'Palimpsest can erase it: tick it in the Forget view, or run "palimpsest erase".';
  if (found === 'name')
    return kind === 'skill'
      ? 'It is in the skill’s name. Forget the skill, or rename its folder.'
      : 'It is in the file’s name. Rename or delete the file.';
  if (why && (kind === 'store' || kind === 'transcripts')) return `It is in the file’s bytes. ${why}`;
  if (kind !== 'transcripts') return BY_KIND[kind];
  if (found === 'deleted')
    return 'No conversation holds it, but deleted bytes still do. Have Hermes compact the file, in the Forget view or with "palimpsest erase --delete-chats".';
  return conversations.length > 0
    ? `${readOnly ?? 'It is in an id or a path, which Hermes needs.'} Hermes can delete these conversations: choose them in the Forget view, or run "palimpsest erase --delete-chats". Newer releases also delete the conversations that continue them.`
    : BY_KIND[kind];
}

/** What to do about a find, or why the place is unchecked. */
export function noteOn(place: ScanResult): string | undefined {
  if (!place.found) return place.why;
  const start = place.found === 'start' ? 'It holds the start of the text. ' : '';
  return (
    start +
    (place.tableOf ? tableRemedy : remedy)(place) +
    (place.more ? ' There are more than are listed: trace it again afterwards.' : '')
  );
}

function quote(word: string, platform: NodeJS.Platform): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  return `'${word.replaceAll("'", platform === 'win32' ? "''" : "'\\''")}'`;
}

/** A command to paste into a shell, or into PowerShell on Windows. It names its home unless that is the usual one. */
export function hermesCommand(profile: Profile, args: string[], platform = process.platform): string {
  const command = ['hermes', '-p', profile.name, ...args].map((word) => quote(word, platform)).join(' ');
  if (profile.root === findRoot({}, { LOCALAPPDATA: process.env.LOCALAPPDATA }, platform)) return command;
  return platform === 'win32'
    ? `$env:HERMES_HOME = '${profile.root.replaceAll("'", "''")}'; ${command}`
    : `HERMES_HOME=${quote(profile.root, platform)} ${command}`;
}
