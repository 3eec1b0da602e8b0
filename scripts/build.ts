import { cpSync, globSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { bundledLicences } from './licences.ts';
import { nodeBundle } from './node-bundle.ts';
import { windowBundle } from './window-bundle.ts';

const tasks = globSync('electron/**/*.task.ts').map((file) => [`tasks/${basename(file, '.task.ts')}`, file]);

const bundles = await Promise.all([
  build({
    ...nodeBundle,
    entryPoints: {
      main: 'electron/main/main.ts',
      guard: 'electron/main/guard.ts',
      preload: 'electron/preload/preload.ts',
      worker: 'electron/api/worker.ts',
      cli: 'electron/cli/main.ts',
      palimpsest: 'bin/palimpsest.ts',
      ...Object.fromEntries(tasks),
    },
    outdir: 'dist',
    metafile: true,
  }),
  build({
    ...windowBundle,
    entryPoints: { app: 'renderer/main.tsx' },
    outdir: 'dist/renderer',
    metafile: true,
  }),
]);

cpSync('renderer/index.html', 'dist/renderer/index.html');
cpSync('resources/icon.svg', 'dist/renderer/icon.svg');
writeFileSync('dist/LICENSES.txt', bundledLicences(bundles.flatMap(({ metafile }) => metafile ?? [])));
