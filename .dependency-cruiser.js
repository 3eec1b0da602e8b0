/** A folder imports only from itself and the rows above its own. One that is in no row imports nothing and is imported by nothing. */
const LAYERS = [
  ['shared'],
  ['resources', 'electron/platform'],
  ['electron/text'],
  ['electron/safety'],
  ['electron/hermes'],
  ['electron/sources/[^/]+\\.ts'],
  ['electron/sources/facts', 'electron/sources/conversations'],
  ['electron/sources/notes', 'electron/sources/skills'],
  ['electron/sources/lancedb'],
  ['electron/index'],
  ['electron/engine'],
  ['electron/api', 'electron/agent'],
  ['electron/preload', 'electron/web'],
  ['electron/main', 'electron/cli'],
];

const under = (folders) => `^(${folders.join('|')})(/|$)`;
const OURS = under(['shared', 'resources', 'electron', 'renderer', 'e2e']);
const TESTS = '\\.test\\.ts$|/testing/';

const rule = (name, from, to) => ({ name, severity: 'error', from, to });
const onlyImports = (folder, allowed) =>
  rule(
    'layers',
    { path: under([folder]), pathNot: TESTS },
    { path: OURS, pathNot: under([folder, ...allowed]) },
  );

export default {
  forbidden: [
    ...LAYERS.flatMap((row, at) => row.map((folder) => onlyImports(folder, LAYERS.slice(0, at).flat()))),
    onlyImports('renderer', ['shared']),
    rule('not-in-the-layer-table', { path: '^electron/', pathNot: [under(LAYERS.flat()), TESTS] }, {}),
    rule('no-circles', {}, { circular: true }),
    rule('tests-stay-out-of-source', { path: OURS, pathNot: [TESTS, '^e2e/'] }, { path: TESTS }),
    rule('e2e-comes-last', { path: OURS, pathNot: '^e2e/' }, { path: '^e2e/' }),
    rule(
      'electron-in-its-hosts',
      { pathNot: '^(electron/(main|preload)|e2e)/' },
      { path: '^node_modules/electron/' },
    ),
  ],
  options: { parser: 'swc', doNotFollow: { path: 'node_modules' } },
};
