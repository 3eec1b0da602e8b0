// Finds skills on disk as Hermes does.

import { createHash } from 'node:crypto';
import { readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { isFile, isFolder, namesIn, readHint } from '../../hermes/files.ts';

export const SKILL_FILE = 'SKILL.md';

/** Hermes looks for no skill in these. */
const PASSED_OVER =
  /^(\.(git|github|hub|archive|venv|tox|nox|\w+_cache)|venv|node_modules|site-packages|__pycache__)$/;
/** Inside a skill, these hold its own material and never another skill. */
const SUPPORT_FOLDERS = ['references', 'templates', 'assets', 'scripts'];

export interface SkillFolder {
  path: string;
  /** From the folder, in the order in which Hermes hashes them. Those of a skill inside it are that skill's. */
  files: string[];
}

export function findSkillFolders(root: string): SkillFolder[] {
  const skills: SkillFolder[] = [];
  const seen = new Set<string>();

  function walk(
    folder: string,
    within: { skill: SkillFolder; from: string } | undefined,
    isSupport: boolean,
  ): void {
    // Links are followed, and may lead in a circle.
    const real = realpathSync.native(folder);
    if (seen.has(real)) return;
    seen.add(real);
    const names = namesIn(folder);
    const isSkill = !isSupport && folder !== root && names.includes(SKILL_FILE);
    const own = isSkill ? { skill: { path: folder, files: [] }, from: '' } : within;
    if (isSkill && own) skills.push(own.skill);
    for (const name of names.filter((one) => !PASSED_OVER.test(one))) {
      const [path, from] = [join(folder, name), join(own?.from ?? '', name)];
      if (!isFolder(path)) own?.skill.files.push(from);
      else
        walk(
          path,
          own && { skill: own.skill, from },
          isSupport || (isSkill && SUPPORT_FOLDERS.includes(name)),
        );
    }
  }

  if (isFolder(root)) walk(root, undefined, false);
  return skills;
}

export const manifestPath = (root: string): string => join(root, '.bundled_manifest');

/** The hashes of the skills that came with Hermes, as they were when it copied them. */
export const bundledHashes = (root: string): Set<string> =>
  new Set(readHint(manifestPath(root))?.match(/(?<=:\s*)[0-9a-f]{32}/g));

export function hashOfFolder({ path, files }: SkillFolder): string {
  const hash = createHash('md5');
  for (const file of files)
    if (isFile(join(path, file))) hash.update(file).update(readFileSync(join(path, file)));
  return hash.digest('hex');
}
