import { cpSync, existsSync, globSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { type BuildOptions, build } from 'esbuild';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

const tasks = globSync('electron/**/*.task.ts').map((file) => [`tasks/${basename(file, '.task.ts')}`, file]);
const entries: Record<string, string> = {
  main: 'electron/main/main.ts',
  preload: 'electron/preload/preload.ts',
  worker: 'electron/api/worker.ts',
  cli: 'electron/cli/main.ts',
  ...Object.fromEntries(tasks),
};

// CommonJS for Node 18 and Chromium 114: the oldest Electron that the tests run on.
const node: BuildOptions = {
  entryPoints: Object.fromEntries(Object.entries(entries).filter(([, file]) => existsSync(file))),
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  platform: 'node',
  format: 'cjs',
  target: 'node18',
  // Run-time dependencies are native or mostly data; all other libraries are bundled.
  external: ['electron', ...Object.keys(dependencies)],
  define: { 'import.meta.dirname': '__dirname' },
};

const renderer: BuildOptions = {
  entryPoints: { app: 'renderer/main.tsx' },
  outdir: 'dist/renderer',
  target: 'chrome114',
  jsx: 'automatic',
  minify: true,
  define: { 'process.env.NODE_ENV': '"production"' },
};

await build({ ...node, bundle: true, logLevel: 'warning' });
if (existsSync('renderer/main.tsx')) {
  await build({ ...renderer, bundle: true, logLevel: 'warning' });
  cpSync('renderer/index.html', 'dist/renderer/index.html');
}
