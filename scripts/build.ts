import { cpSync, globSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { bundledLicences } from './licences.ts';
import { nodeBundle } from './node-bundle.ts';

const tasks = globSync('electron/**/*.task.ts').map((file) => [`tasks/${basename(file, '.task.ts')}`, file]);

/** With zod, the contract's schemas would be nearly a third of the window's script, and it uses none. */
const withoutSchemas: Plugin = {
  name: 'without-schemas',
  setup: (build) =>
    build.onResolve({ filter: /\/contract\// }, () => ({
      errors: [{ text: 'The window imports only types from shared/contract. Move this value to shared/.' }],
    })),
};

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
    entryPoints: { app: 'renderer/main.tsx' },
    outdir: 'dist/renderer',
    bundle: true,
    logLevel: 'warning',
    target: 'chrome114',
    jsx: 'automatic',
    minify: true,
    plugins: [withoutSchemas],
    define: { 'process.env.NODE_ENV': '"production"' },
    metafile: true,
  }),
]);

cpSync('renderer/index.html', 'dist/renderer/index.html');
cpSync('resources/icon.svg', 'dist/renderer/icon.svg');
writeFileSync('dist/LICENSES.txt', bundledLicences(bundles.flatMap(({ metafile }) => metafile ?? [])));
