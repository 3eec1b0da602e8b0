import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

function findRoot(folder: string): string {
  if (existsSync(join(folder, 'package.json')) || dirname(folder) === folder) return folder;
  return findRoot(dirname(folder));
}

/** The folder with our package.json, whether this runs from source, a bundle or a packaged app. */
export const packageRoot = findRoot(import.meta.dirname);

/** Loads a run-time dependency when it is first needed, and not when the bundle starts. */
export const requireLater: NodeJS.Require = createRequire(join(packageRoot, 'package.json'));
