import type {
  ImportReport,
  ImportSource,
  ShownImport,
  transferCalls,
} from '../../shared/contract/transfer.ts';
import { LIMITS } from '../../shared/limits.ts';
import { asSaved, IMPORT_OUTCOMES } from '../../shared/transfer.ts';
import { canonicalPath, expandTilde, statOf } from '../hermes/files.ts';
import { profilesOfStore } from '../hermes/store-paths.ts';
import { screen } from '../screen/screen.ts';
import { readImportFile, saveExport } from '../transfer/files.ts';
import type { ImportOptions, Target } from '../transfer/import.ts';
import type { App } from './app.ts';
import type { Handlers } from './handlers.ts';

const ROWS_SHOWN = 200;

export function importTarget(app: App, store: string): Target {
  const memory = statOf(store)?.size ? app.memory(store) : undefined;
  const reader = (): string | undefined => {
    const profiles = app.profiles();
    return (profilesOfStore(profiles, store)[0] ?? profiles[0])?.timezone;
  };
  return {
    memory,
    create: () => app.memory(store, { create: true }),
    timezone: memory?.store.timezone ?? reader() ?? 'UTC',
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

export function transferHandlers(app: App): Handlers<typeof transferCalls> {
  const runImport = (
    input: ImportOptions & { store: string; file: ImportSource; job?: string },
  ): Promise<ShownImport> =>
    app.job(input.job, async (work) => {
      const { importFile } = await import('../transfer/import.ts');
      const { file } = input;
      const store = canonicalPath(expandTilde(input.store));
      const read =
        'path' in file
          ? await readImportFile(file.path, store)
          : { name: file.name, bytes: Buffer.from(file.base64, 'base64') };
      return shown(store, await importFile(importTarget(app, store), read, input, work));
    });

  const runExport: Handlers<typeof transferCalls>['transfer.export'] = (input) =>
    app.job(input.job, async (work) => {
      const { exportStore } = await import('../transfer/export.ts');
      return exportStore(app.memory(input.store).store, input, work);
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
