import type { PlaceKind } from '../../../shared/trace.ts';

/** The first that fits a path from a profile's home, written with forward slashes. */
const KINDS: [RegExp, PlaceKind][] = [
  [/^state-snapshots(\/|$)/, 'snapshot'],
  [/^state\.db$/, 'transcripts'],
  [/^(memory_store\.db|holographic-(users|chats)(\/[^/]+\.db)?)$/, 'store'],
  [/^memories(\/(MEMORY|USER)\.md)?$/, 'notes'],
  [/^memories\/(MEMORY|USER)\.md\.bak/, 'notes_backup'],
  [/^(memories\/DREAMS|cache\/dream|dreaming\.json)/, 'dream'],
  [/^backups(\/|$)|^[^/]*(\.zip|\.bak|\.db[.-][^/]+)$/, 'backup'],
  [/^pending(\/|$)/, 'pending'],
  [/^(sessions|hook_outputs|cron\/output)(\/|$)/, 'session'],
  [/^skills(\/|$)|^\.skills_prompt_snapshot\.json$/, 'skill'],
  [/^logs(\/|$)/, 'log'],
];

export const SKILL_CACHE = '.skills_prompt_snapshot.json';

export const kindOf = (pathInHome: string): PlaceKind =>
  KINDS.find(([pattern]) => pattern.test(pathInHome))?.[1] ?? 'other';

/** Laid out as entries, so that a claim can be cut from it. */
export const isNotesFile = (name: string): boolean =>
  /(^|[\\/])(MEMORY|USER)\.md(\.bak(\.\d+)*)?$/.test(name);

/** Programs, which hold no memory and would take most of the time. */
export const isProgramFolder = (pathInHome: string): boolean =>
  /^(hermes-agent|node|bin)$|^plugins\/.*\/\.git$|(^|\/)(node_modules|__pycache__|site-packages|\.?venv)$/.test(
    pathInHome,
  );

/** No search of bytes could find words in these, so they are not called clean. */
export const isMedia = (name: string): boolean =>
  /\.(png|jpe?g|gif|webp|heic|ico|mp3|m4a|ogg|opus|wav|flac|mp4|mov|webm|woff2?|ttf|otf)$/i.test(name);

/** Logs and early dream diaries keep only the start of a text. */
export const cutsTextsShort = (kind: PlaceKind): boolean => kind === 'log' || kind === 'dream';
