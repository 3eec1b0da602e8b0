import type { BuildOptions, Plugin } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };

/** Zod's messages in dozens of languages are half of its size. English is imported apart from them. */
const withoutZodLocales: Plugin = {
  name: 'without-zod-locales',
  setup: (build) => build.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: 'export {}' })),
};

/** CommonJS for Node 18, which is in the oldest Electron that the tests run on. */
export const nodeBundle = {
  bundle: true,
  logLevel: 'warning',
  platform: 'node',
  format: 'cjs',
  target: 'node18',
  outExtension: { '.js': '.cjs' },
  // Every start parses a whole bundle, so run-time dependencies, which are native or large, stay out.
  external: Object.keys({
    ...manifest.dependencies,

    ...manifest.peerDependencies,
  }),
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  plugins: [withoutZodLocales],
  // They are then loaded by require, which can read inside a packaged app's archive.
  supported: { 'dynamic-import': false },
  define: { 'import.meta.dirname': '__dirname' },
} satisfies BuildOptions;
