import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{shared,electron,renderer,e2e}/**/*.test.ts'],
    // Isolated tasks and the command are run from their bundles.
    globalSetup: 'e2e/support/build-first.ts',
    setupFiles: 'e2e/support/scratch-environment.ts',
    // The default leaves a core idle, which on a machine with two is half of it.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
