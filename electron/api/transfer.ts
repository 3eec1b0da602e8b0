import type {
  ImportReport,
  ImportSource,
  ShownImport,
  transferCalls,
} from '../../shared/contract/transfer.ts';
import { LIMITS } from '../../shared/limits.ts';
import { asSaved, IMPORT_OUTCOMES } from '../../shared/transfer.ts';
import type { Engine } from '../engine/engine.ts';
import { readImportFile, saveExport } from '../engine/transfer/files.ts';
import type { ImportOptions, Target } from '../engine/transfer/import.ts';
import { canonicalPath, expandTilde, statOf } from '../hermes/files.ts';
import { profilesOfStore } from '../hermes/store-paths.ts';
import { screen } from '../safety/screen.ts';
import type { Handlers } from './handlers.ts';

const ROWS_SHOWN = 200;

export function importTarget(engine: Engine, store: string): Target {
  const source = statOf(store)?.size ? engine.facts(store) : undefined;
  const reader = (): string | undefined => {
    const profiles = engine.profiles();
    return (profilesOfStore(profiles, store)[0] ?? profiles[0])?.timezone;
  };
  return {
    source,
    create: () => engine.facts(store, true),
    timezone: source?.store.timezone ?? reader() ?? 'UTC',
  };
}

function shown(store: string, report: ImportReport): ShownImport {
  const rows = IMPORT_OUTCOMES.flatMap((wanted) =>
    report.rows.filter(({ outcome }) => outcome === wanted).slice(0, ROWS_SHOWN),
  ).map((row) => {
    const content = row.content.slice(0, 2 * LIMITS.factText);
    const findings = screen(content).filter(({ kind }) => kind !== 'shape');
    return { ...row, content, category: row.category.slice(0, LIMITS.name), findings };
  });
  return { ...report, store, rows };
}

export function transferHandlers(engine: Engine): Handlers<typeof transferCalls> {
  const runImport = (
    input: ImportOptions & { store: string; file: ImportSource; job?: string },
  ): Promise<ShownImport> =>
    engine.jobs.run(input.job, async (work) => {
      const { importFile } = await import('../engine/transfer/import.ts');
      const { file } = input;
      const store = canonicalPath(expandTilde(input.store));
      const read =
        'path' in file
          ? await readImportFile(file.path, store)
          : { name: file.name, bytes: Buffer.from(file.base64, 'base64') };
      const { confirmations } = engine;
      // A token that we never gave stands for no file.
      const token =
        input.token && confirmations.allows(input.token, 'import')
          ? confirmations.require<string>(input.token, 'import')
          : input.token;
      const report = await importFile(importTarget(engine, store), read, { ...input, token }, work);
      return shown(store, { ...report, token: confirmations.offer('import', report.token) });
    });

  const runExport: Handlers<typeof transferCalls>['transfer.export'] = (input) =>
    engine.jobs.run(input.job, async (work) => {
      const { exportMemory } = await import('../engine/transfer/export.ts');
      return exportMemory(engine.memory(input), input, work);
    });

  return {
    'transfer.preview': (input) => runImport({ ...input, dryRun: true }),
    'transfer.import': runImport,
    'transfer.export': runExport,
    'transfer.save': async (input) => {
      const { text, ...exported } = await runExport(input);
      saveExport(input.path, asSaved(input.format, text), canonicalPath(input.store));
      return exported;
    },
  };
}
