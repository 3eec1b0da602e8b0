import { execFileSync } from 'node:child_process';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { nodeBundle } from './node-bundle.ts';

// `palimpsest/conversations` and `palimpsest/langchain`, for both import and require.
const outdir = 'dist/library';
const index = 'electron/sources/conversations/index.ts';
const langchain = 'electron/sources/conversations/langchain.ts';

rmSync(outdir, { recursive: true, force: true });
await build({ ...nodeBundle, entryPoints: [index, langchain], outdir });
// One copy, however it is loaded, so that there is one `Failure` class.
writeFileSync(`${outdir}/index.js`, "export * from './index.cjs';\n");
// Two copies, since each must extend the LangChain classes that its caller sees.
await build({ ...nodeBundle, entryPoints: [langchain], outdir, format: 'esm', outExtension: {} });

const tsc = ['node_modules/typescript/bin/tsc', '-p', 'scripts/tsconfig.library.json'];
execFileSync(process.execPath, tsc, { stdio: ['ignore', 2, 2] });
cpSync(`${outdir}/types`, `${outdir}/types-cjs`, { recursive: true });
writeFileSync(`${outdir}/types-cjs/package.json`, '{ "type": "commonjs" }\n');
