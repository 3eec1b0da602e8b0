import { existsSync, readdirSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { PLACE_KINDS, type PlaceKind } from '../../../shared/trace.ts';
import { canonicalPath, expandTilde, isFile, namesIn, readHint, statOf } from '../../hermes/files.ts';
import { unescapeOnce } from './escapes.ts';
import { isMedia, isProgramFolder, kindOf } from './kinds.ts';
import type { TraceLimits } from './limits.ts';
import { whyUnread } from './reading.ts';

/** Where a trace looks. */
export interface SearchRoots {
  /** Profiles' homes, the root first. */
  homes: string[];
  /** Live stores, which may lie outside any home. */
  stores: string[];
  /** Where `hermes backup` puts its zips. */
  userFolder?: string;
}

export interface FileToScan {
  /** With symlinks resolved. */
  path: string;
  /** As it was come upon. */
  via: string;
  kind: PlaceKind;
  bytes: number;
  /** Why it cannot be read at all. */
  why?: string;
}

/** SQLite's side files are read with their database. */
const SIDE_FILE = /-(wal|shm|journal)$/;

/** Lists every file that could hold a copy, each once, the likeliest kinds first. */
export function survey({ homes, stores, userFolder }: SearchRoots, limits: TraceLimits): FileToScan[] {
  const walker = new Walker(homes, limits.folderFiles);
  for (const store of stores) walker.visit(store, () => 'store');
  for (const home of homes) {
    // Before any link to them is come upon, as what can be done about these depends on their names.
    for (const own of ['state.db', 'memories'].map((name) => join(home, name)).filter(existsSync)) {
      walker.visit(own, (path) => kindIn(home, path, 'other'), home);
    }
    for (const moved of dreamFiles(home)) walker.visit(moved, (path) => kindIn(home, path, 'dream'));
  }
  // The root comes last, as it holds the other homes, and deleted profiles too.
  for (const home of [...homes].reverse()) walker.visit(home, (path) => kindIn(home, path, 'other'), home);
  const beside = (folder: string, fits: (name: string) => boolean): void => {
    for (const name of namesIn(folder).filter(fits)) walker.visit(join(folder, name), () => 'backup');
  };
  for (const store of stores) beside(dirname(store), (name) => name.startsWith(`${basename(store)}.`));
  if (userFolder) beside(userFolder, (name) => /^hermes-backup-.*\.zip$/.test(name));
  const order = Object.keys(PLACE_KINDS);
  const depth = ({ via, kind }: FileToScan): number => (kind === 'store' ? 0 : via.split(sep).length);
  return walker.found.sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind) || depth(a) - depth(b));
}

const pathIn = (home: string, path: string): string =>
  relative(home, path)
    .replaceAll(sep, '/')
    .replace(/^profiles\/[^/]+\//, '');

function kindIn(home: string, path: string, otherwise: PlaceKind): PlaceKind {
  const kind = kindOf(pathIn(home, path));
  return kind === 'other' ? otherwise : kind;
}

/** The dreaming plugin's settings can move its files, under keys that differ between its releases. */
export function dreamFiles(home: string): string[] {
  // Its strings are picked out without parsing, so that a stray comma hides no diary.
  const strings = readHint(join(home, 'dreaming.json'))?.match(/"(?:[^"\\\n]|\\.)*"/g) ?? [];
  return strings
    .map((quoted) => unescapeOnce(quoted.slice(1, -1)).text)
    .filter((value) => /\.(md|jsonl?)$/.test(value))
    .map((value) => resolve(home, expandTilde(value.replace(/^\$\{?HERMES_HOME\}?/, () => home))))
    .flatMap((path) => [path, `${path}.archive.md`])
    .filter(isFile);
}

class Walker {
  readonly found: FileToScan[] = [];
  readonly #seen = new Set<string>();
  readonly #homes: string[];
  readonly #mostFiles: number;
  #filesLeft = 0;

  constructor(homes: string[], mostFiles: number) {
    this.#homes = homes.map((home) => canonicalPath(home));
    this.#mostFiles = mostFiles;
  }

  visit(via: string, kindAt: (path: string) => PlaceKind, home?: string): void {
    const path = canonicalPath(via);
    // A link to a home is left, as the home is walked as itself.
    if (this.#seen.has(path) || (home && via !== home && this.#homes.includes(path))) return;
    this.#seen.add(path);
    const add = (rest: { bytes?: number; why?: string }): void => {
      this.found.push({ path, via, kind: kindAt(via), bytes: 0, ...rest });
    };
    try {
      const stats = statSync(path);
      if (stats.isDirectory() && home !== undefined) {
        const why = this.#enter(via, path, kindAt, home);
        if (why) add({ why });
      } else if (isWorthReading(path, stats)) {
        this.#filesLeft--;
        add(stats.isFile() ? { bytes: stats.size } : { why: 'It is not an ordinary file.' });
      }
    } catch (error) {
      add({ why: whyUnread(error) });
    }
  }

  /** Returns why some of the folder was left out, if so. */
  #enter(via: string, path: string, kindAt: (path: string) => PlaceKind, home: string): string | undefined {
    const inHome = pathIn(home, via);
    if (isProgramFolder(inHome)) return undefined;
    const isRepository = ['HEAD', 'objects', 'refs'].every((name) => existsSync(join(path, name)));
    if (basename(via) === '.git' || inHome === 'checkpoints' || (isRepository && via !== home)) {
      return 'It is a Git history, which is compressed. Search it with "git log -S".';
    }
    const above = path.endsWith(sep) ? path : path + sep;
    if (via !== home && inHome !== 'profiles' && this.#homes.some((one) => one.startsWith(above))) {
      return 'It is a link to a folder that holds the whole home, so it was not followed.';
    }
    if (dirname(via) === home) this.#filesLeft = this.#mostFiles;
    let cutShort = false;
    for (const name of readdirSync(path).sort()) {
      cutShort = via !== home && this.#filesLeft <= 0;
      if (cutShort) break;
      this.visit(join(via, name), kindAt, home);
    }
    const most = this.#mostFiles.toLocaleString('en');
    return cutShort
      ? `Some of it was not read: the limit is ${most} files for each folder of a home.`
      : undefined;
  }
}

function isWorthReading(path: string, stats: Stats): boolean {
  if (stats.isSocket() || isMedia(path)) return false;
  if (stats.size === 0 && path.endsWith('.lock')) return false;
  return !(SIDE_FILE.test(path) && statOf(path.replace(SIDE_FILE, ''))?.isFile());
}
