import { createRequire } from 'node:module';
import type { BuildOptions, Plugin } from 'esbuild';

/** With zod, the contract's schemas would be nearly a third of the window's script, and it uses none. */
const withoutSchemas: Plugin = {
  name: 'without-schemas',
  setup: (build) =>
    build.onResolve({ filter: /\/contract\// }, () => ({
      errors: [{ text: 'The window imports only types from shared/contract. Move this value to shared/.' }],
    })),
};

/**
 * React is CommonJS, so esbuild would give each file that imports it a getter for every export:
 * 12,000 in all, which each full collection of garbage has to walk.
 */
const reactAsModule: Plugin = {
  name: 'react-as-module',
  setup(build) {
    const namespace = 'react-as-module';
    build.onResolve({ filter: /^react(\/jsx-runtime)?$/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace } : undefined,
    );
    build.onLoad({ filter: /./, namespace }, ({ path }) => {
      const names = Object.keys(createRequire(import.meta.url)(path));
      return {
        contents: `const all = require('${path}'); export default all; export const { ${names} } = all;`,
        resolveDir: import.meta.dirname,
      };
    });
  },
};

/** For the Chromium in the oldest Electron that the tests run on. */
export const windowBundle = {
  bundle: true,
  logLevel: 'warning',
  target: 'chrome114',
  jsx: 'automatic',
  minify: true,
  plugins: [withoutSchemas, reactAsModule],
  define: { 'process.env.NODE_ENV': '"production"' },
} satisfies BuildOptions;
