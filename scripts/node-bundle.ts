import type { BuildOptions } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };

/** CommonJS for Node 18, which is in the oldest Electron that the tests run on. */
export const nodeBundle = {
  bundle: true,
  logLevel: 'warning',
  platform: 'node',
  format: 'cjs',
  target: 'node18',
  outExtension: { '.js': '.cjs' },
  // Run-time dependencies are native or mostly data; all other libraries are bundled.
  external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
  define: { 'import.meta.dirname': '__dirname' },
} satisfies BuildOptions;
