import { existsSync, globSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { AfterPackContext } from 'electron-builder';

const FIRST_WITH_FILE_PROTOCOL_FUSE = 29;

/** electron-builder's hook, for an Electron that is given as `electronDist` and not downloaded. */
export function afterExtract({ appOutDir, packager }: AfterPackContext): void {
  for (const file of globSync('**/default_app.asar', { cwd: appOutDir })) rmSync(join(appOutDir, file));

  // Setting a fuse that an older Electron lacks would fail the build.
  const version = join(appOutDir, 'version');
  if (
    existsSync(version) &&
    Number.parseInt(readFileSync(version, 'utf8'), 10) < FIRST_WITH_FILE_PROTOCOL_FUSE
  ) {
    delete packager.config.electronFuses?.grantFileProtocolExtraPrivileges;
  }
}
