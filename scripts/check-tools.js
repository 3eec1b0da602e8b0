import { existsSync } from 'node:fs';

// Plain JavaScript: without the installed tools, the Node that runs this may not read TypeScript.
if (!existsSync('node_modules/esbuild')) {
  console.error(
    process.env.npm_config_global === 'true'
      ? 'npm installs no build tools for a global install from source. Run `npm pack <git URL>`, then `npm install -g` on the file that it names.'
      : 'The build tools are not installed. Run `npm ci`.',
  );
  process.exit(1);
}
if (!process.features.typescript) {
  console.error(
    `Node ${process.version} cannot run the build. Use Node 24, or run \`npm ci --include=optional\`.`,
  );
  process.exit(1);
}
