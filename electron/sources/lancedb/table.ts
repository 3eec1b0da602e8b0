// The LanceDB provider's table: reading its rows, and erasing some for good.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Failure, toFailureData } from '../../../shared/failure.ts';
import { canonicalPath, isFolder, namesIn } from '../../hermes/files.ts';
import { readProfiles } from '../../hermes/profile.ts';
import { runningAgents } from '../../hermes/running.ts';
import { stampOf } from '../../platform/stamp.ts';
import type { Cut, Erased } from '../source.ts';
import { cutsOf } from '../source.ts';
import { askPython, type Request } from './python.ts';

export const TABLE_FOLDER = 'memories.lance';
export const tablePath = (home: string): string => join(home, 'lancedb', TABLE_FOLDER);

/** Who and where a row came from. */
export const LABELS = ['session_id', 'user_id', 'agent_identity', 'agent_workspace', 'platform'] as const;
const TEXTS = ['abstract', 'category', 'role', 'source', ...LABELS] as const;
const COLUMNS = ['id', 'kind', 'content', 'tags', 'created_at', 'schema_version', ...TEXTS];
const UNREAD_COLUMNS = ['vector', 'provenance_turn_ids', 'turn_index', 'content_hash'];
const SCHEMA_VERSION = 1;
/** It holds a number, and keeps its name from one version to the next. */
const VERSION_HINT = 'latest_version_hint.json';

export interface Row extends Record<(typeof TEXTS)[number], string | null> {
  id: string;
  /** `fact` or `turn`. */
  kind: string;
  content: string;
  tags: (string | null)[] | null;
  /** In milliseconds since 1970. */
  created_at: number | null;
  schema_version: number | null;
}

/** `deleted` if only earlier versions of the table return it. */
export type AnyRow = Row & { deleted: boolean };

interface Description {
  columns: string[];
  indexes: { type: string; columns: string[] }[];
  tags: number;
  /** How many rows were deleted before the oldest version, and are in its files. Null if the library does not say. */
  deletedBeforeOldest: string | null;
}

const filesUnder = (folder: string): string[] =>
  namesIn(folder).flatMap((name) => {
    const path = join(folder, name);
    return isFolder(path) ? filesUnder(path) : name === VERSION_HINT ? [] : path;
  });

const refused = (why: string): Failure => new Failure('refused', `${why} Nothing in the table was erased.`);

export class LanceTable {
  readonly path: string;
  /** Of the Hermes whose Python reads it. */
  readonly root: string;

  constructor(path: string, root: string) {
    this.path = path;
    this.root = root;
  }

  /** Differs after every commit. Empty if there is no table. */
  stamp(): string {
    const versions = join(this.path, '_versions');
    return stampOf(this.path) + stampOf(versions) + namesIn(versions).join();
  }

  async facts(): Promise<Row[]> {
    await this.#describe();
    return this.#ask({ call: 'rows', columns: COLUMNS, where: "kind = 'fact'" });
  }

  /** What any version returns, and why the files may hold more than that, if so. */
  async everything(): Promise<{ rows: AnyRow[]; hidden: boolean; unknownColumns: boolean }> {
    const description = await this.#describe();
    const { deletedBeforeOldest } = description;
    const hasDeleted =
      deletedBeforeOldest === null
        ? namesIn(join(this.path, '_deletions')).length > 0
        : Number(deletedBeforeOldest) > 0;
    return {
      rows: await this.#everyRow(),
      hidden: hasDeleted || this.#hasOrphans(),
      unknownColumns: hasUnknownColumns(description),
    };
  }

  /** Refuses while an agent may have the table open, or if it is not as the provider makes it. Returns the indexed columns. */
  async requireErasable(): Promise<string[]> {
    await this.#requireStopped();
    const description = await this.#describe();
    const { tags, indexes } = description;
    if (hasUnknownColumns(description))
      throw refused('The LanceDB table has columns that Palimpsest does not know.');
    if (tags > 0)
      throw refused('The LanceDB table has tagged versions, which would keep the text. Delete the tags.');
    if (indexes.some(({ type, columns }) => type !== 'FTS' || columns.join() !== 'content'))
      throw refused('The LanceDB table has an index that the provider does not make. Drop it first.');
    return indexes.flatMap(({ columns }) => columns);
  }

  /** Deletes the rows by id, rewrites the rest, makes the index again and prunes. Then it looks. */
  async erase(cuts: Cut[]): Promise<Erased & { pending?: string | undefined }> {
    const indexed = await this.requireErasable();
    const before = await this.#ask<Row[]>({ call: 'rows', columns: ['id', 'content', 'schema_version'] });
    if (before.some(({ schema_version }) => (schema_version ?? 0) > SCHEMA_VERSION))
      throw refused('A newer provider has written the LanceDB table.');
    const wanted = cutsOf(cuts, 'row');
    const shown = new Map(
      wanted.flatMap(({ rowId, content, deleted }) => (deleted ? [] : [[rowId, content]])),
    );
    const changed = new Set(
      before.filter(({ id, content }) => (shown.get(id) ?? content) !== content).map(({ id }) => id),
    );
    const ids = new Set([...shown.keys()].filter((id) => !changed.has(id)));
    const count = cuts.length - wanted.filter(({ rowId, deleted }) => !deleted && changed.has(rowId)).length;
    if (count === 0) return { count };

    const earlierFiles = new Set(filesUnder(this.path));
    // Reading may have taken a while.
    await this.#requireStopped();
    const failure = await this.#ask({ call: 'purge', ids: [...ids], indexed }).then(
      () => undefined,
      (error) => toFailureData(error).message,
    );

    const after = await this.#everyRow();
    if (after.some(({ id, deleted }) => !deleted && ids.has(id)))
      throw new Failure('read_only', `The LanceDB table could not be written. ${failure ?? ''}`.trim());
    const isLeft =
      after.some(({ deleted }) => deleted) || filesUnder(this.path).some((file) => earlierFiles.has(file));
    const pending = isLeft
      ? `The agent cannot recall it, but earlier files of the table remain. ${failure ?? 'They were not all pruned.'} Trace the text and erase it again.`
      : undefined;
    const file = { path: this.path, state: pending ? 'found' : 'clean', note: pending } as const;
    return { count, pending, receipt: { files: [file] } };
  }

  #ask<Value>(request: Request): Promise<Value> {
    return askPython(this.root, { ...request, path: this.path });
  }

  #everyRow(): Promise<AnyRow[]> {
    return this.#ask({ call: 'every_row', columns: COLUMNS });
  }

  async #describe(): Promise<Description> {
    const description = await this.#ask<Description>({ call: 'describe' });
    if (COLUMNS.every((name) => description.columns.includes(name))) return description;
    throw new Failure('unreadable', 'It lacks columns that the provider’s table has.');
  }

  /** A write that crashed leaves a data file which no version names. */
  #hasOrphans(): boolean {
    const unnamed = new Set(namesIn(join(this.path, 'data')).filter((name) => name.includes('.lance')));
    for (const manifest of filesUnder(join(this.path, '_versions'))) {
      const bytes = readFileSync(manifest);
      for (const name of unnamed) if (bytes.includes(name)) unnamed.delete(name);
    }
    return unnamed.size > 0;
  }

  /** The provider holds one version open, and its reads fail once that is pruned. */
  async #requireStopped(): Promise<void> {
    const path = canonicalPath(this.path);
    for (const profile of readProfiles(this.root)) {
      if (canonicalPath(tablePath(profile.home)) !== path) continue;
      const pids = await runningAgents(profile);
      const rule = 'A LanceDB table can be rewritten only with the agent stopped';
      if (!pids)
        throw refused(
          `${rule}, and there is no telling whether it is. Run Palimpsest as the agent’s own user.`,
        );
      if (pids.length > 0)
        throw refused(
          `${rule}, and Hermes is running in profile ${profile.name} (process ${pids.join(', ')}). Quit its chats, stop its gateway, and try again.`,
        );
    }
  }
}

const hasUnknownColumns = ({ columns }: Description): boolean =>
  columns.some((name) => !COLUMNS.includes(name) && !UNREAD_COLUMNS.includes(name));
