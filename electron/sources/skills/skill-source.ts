import { isUtf8 } from 'node:buffer';
import { existsSync, lstatSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import type { ForgetReceipt } from '../../../shared/contract/forget.ts';
import type { Ref } from '../../../shared/entries.ts';
import { Failure, isFailure } from '../../../shared/failure.ts';
import type { Profile } from '../../../shared/hermes.ts';
import { canonicalPath } from '../../hermes/files.ts';
import { writeAtomically } from '../../platform/atomic-write.ts';
import { digest } from '../../platform/confirmations.ts';
import { decode, encode } from '../../platform/decode.ts';
import { stampOf } from '../../platform/stamp.ts';
import type { State } from '../../platform/state.ts';
import { assertNothingNewRefused } from '../../safety/screen.ts';
import { lazy } from '../../text/memo.ts';
import type { DocumentEntry, DocumentReader } from '../documents.ts';
import { DocumentSource, vanished } from '../documents.ts';
import { currentJournal } from '../facts/journal.ts';
import { Ledger } from '../forgotten.ts';
import type { Cut, Erased, Leaving } from '../source.ts';
import { cutsOf } from '../source.ts';
import type { SkillFolder } from './folders.ts';
import { bundledHashes, findSkillFolders, hashOfFolder, manifestPath, SKILL_FILE } from './folders.ts';
import { faultOf, frontMatterOf, partsOf, screenSkill } from './skill-text.ts';

const MAX_BYTES = 1024 * 1024;
const NEXT_USE = 'The agent reads the new text when it next opens this skill.';

const withLineFeeds = (text: string): string => text.replaceAll('\r\n', '\n');

function readSkill(folder: SkillFolder, state: State): DocumentEntry {
  const path = join(folder.path, SKILL_FILE);
  const stats = statSync(path);
  if (!stats.isFile() || stats.size > MAX_BYTES)
    throw new Failure('too_long', 'not a plain file of at most 1 MB');
  const content = withLineFeeds(decode(readFileSync(path)).text);
  return {
    ref: `skill:${state.hash(path).slice(0, 16)}`,
    kind: 'skill',
    content,
    place: frontMatterOf(content).name ?? basename(folder.path),
    path,
    writtenAt: Math.min(stats.mtimeMs, Date.now()),
    parts: partsOf(content),
    findings: lazy(() => screenSkill(content)),
    otherFiles: folder.files.filter((file) => file !== SKILL_FILE),
  };
}

function readerOf(root: string, state: State, timezone: string): DocumentReader {
  const filesIn = ({ path, files }: SkillFolder): string[] => files.map((file) => join(path, file));
  return {
    timezone,
    stamp: () =>
      [manifestPath(root), ...findSkillFolders(root).flatMap(filesIn)]
        .map((path) => path + stampOf(path))
        .join(),
    read() {
      const bundled = bundledHashes(root);
      const read: ReturnType<DocumentReader['read']> = { documents: [], unreadable: [] };
      for (const folder of findSkillFolders(root)) {
        try {
          if (bundled.size === 0 || !bundled.has(hashOfFolder(folder)))
            read.documents.push(readSkill(folder, state));
        } catch (error) {
          const cause = isFailure(error) ? error.message : (error as NodeJS.ErrnoException).code;
          read.unreadable.push(`The skill in ${folder.path} cannot be read (${cause}).`);
        }
      }
      return read;
    },
  };
}

function explain(error: unknown, path: string): unknown {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (!syscall || code === 'ENOSPC') return error;
  return new Failure('read_only', `${path} cannot be written (${code}). Check its folder's permissions.`);
}

/** A profile's skills, but for those that are still as Hermes shipped them. */
export class SkillSource extends DocumentSource {
  readonly label = 'A skill';
  readonly #home: string;
  readonly #root: string;

  constructor({ home, timezone }: Profile, state: State) {
    const root = join(home, 'skills');
    super(readerOf(root, state, timezone), new Ledger(state, root));
    this.#home = home;
    this.#root = root;
  }

  planErasure(refs: Ref[]): Cut[] {
    return refs.map((ref) => {
      const { content, path, otherFiles = [] } = this.find(ref) ?? this.fresh(ref);
      if (canonicalPath(path) !== join(canonicalPath(this.#root), relative(this.#root, path))) {
        throw new Failure(
          'refused',
          `${dirname(path)} is linked from elsewhere, and may be in other use. Remove it by hand.`,
        );
      }
      return { type: 'skill', ref, content, otherFiles };
    });
  }

  markLeaving(ref: Ref, { folders }: Leaving): void {
    const skill = this.find(ref);
    if (skill) folders.push(dirname(skill.path));
  }

  async erase(cuts: Cut[]): Promise<Erased> {
    this.reread();
    const files: ForgetReceipt['files'] = [];
    for (const { ref, content, otherFiles } of cutsOf(cuts, 'skill')) {
      const skill = this.find(ref);
      if (!skill || digest([skill.content, skill.otherFiles]) !== digest([content, otherFiles])) continue;
      this.#write(skill.path, () => this.#remove(dirname(skill.path), otherFiles));
      this.ledger.add([content]);
      // Its folder is named after it, so the receipt names the one above.
      files.push({ path: this.#root, state: existsSync(skill.path) ? 'found' : 'clean' });
    }
    this.reread();
    return { count: files.length, receipt: { files } };
  }

  protected async reword(
    { ref, path, content: before }: DocumentEntry,
    typed: string,
  ): Promise<{ ref: Ref; notices: string[] }> {
    const content = withLineFeeds(typed);
    const fault = faultOf(before) ? undefined : faultOf(content);
    if (fault) throw new Failure('invalid', `Not saved. ${fault}`);
    assertNothingNewRefused(screenSkill, content, before);
    this.#save(path, before, content);
    return { ref, notices: [NEXT_USE] };
  }

  /** Those of a skill's other files that are its own, and plain text of a size that we edit. */
  otherTexts({ path, otherFiles = [] }: DocumentEntry): { file: string; content: string }[] {
    return otherFiles.flatMap((file) => {
      const own = join(dirname(path), file);
      try {
        const stats = lstatSync(own);
        const bytes = stats.isFile() && stats.size <= MAX_BYTES ? readFileSync(own) : undefined;
        return bytes && isUtf8(bytes) && !bytes.includes(0)
          ? { file, content: withLineFeeds(decode(bytes).text) }
          : [];
      } catch {
        return [];
      }
    });
  }

  /** If one is refused, none is written. */
  rewordOthers({ path }: DocumentEntry, changes: { file: string; content: string; after: string }[]): void {
    for (const { content, after } of changes) assertNothingNewRefused(screenSkill, after, content);
    for (const { file, content, after } of changes) this.#save(join(dirname(path), file), content, after);
  }

  /** Hermes takes no lock on a skill. So the file is read again just before it is replaced whole. */
  #save(path: string, before: string, content: string): void {
    this.#write(path, () => {
      const bytes = readFileSync(path);
      const { text, encoding } = decode(bytes);
      if (withLineFeeds(text) !== before) throw vanished();
      const saved = text.includes('\r\n') ? content.replaceAll('\n', '\r\n') : content;
      writeAtomically(path, encode(saved, encoding === 'utf-8-bom' ? encoding : 'utf-8'));
      this.#noteForUndo(path, bytes, readFileSync(path));
    });
    const kept = new Set(content.split('\n'));
    // A prompt has a skill's description without its key.
    for (const line of before.split('\n'))
      if (!kept.has(line)) currentJournal()?.oldTexts.push(line.replace(/^description:\s*/, ''));
  }

  #noteForUndo(path: string, before: Buffer, after: Buffer): void {
    const restore = (): void => {
      if (!existsSync(path) || !readFileSync(path).equals(after))
        throw new Failure('stale', 'That skill has been changed or removed since.');
      writeAtomically(path, before);
    };
    currentJournal()?.reversals.push({ restore: () => this.#write(path, restore) });
  }

  #remove(folder: string, otherFiles: string[]): void {
    const holdsAnother = findSkillFolders(this.#root).some(({ path }) => path.startsWith(folder + sep));
    if (holdsAnother) for (const file of [...otherFiles, SKILL_FILE]) rmSync(join(folder, file));
    else rmSync(folder, { recursive: true });
  }

  #write(path: string, work: () => void): void {
    try {
      work();
      // It holds every skill's description. Hermes makes it again.
      rmSync(join(this.#home, '.skills_prompt_snapshot.json'), { force: true });
    } catch (error) {
      throw explain(error, path);
    }
  }
}
