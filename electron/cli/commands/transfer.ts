import { Option } from 'commander';
import type { ImportReport } from '../../../shared/contract/transfer.ts';
import { Failure, isFailure } from '../../../shared/failure.ts';
import type { Progress } from '../../../shared/jobs.ts';
import {
  DATE_ORDERS,
  type DateOrder,
  EXPORT_FORMATS,
  type ExportFormat,
  IMPORT_FORMATS,
} from '../../../shared/transfer.ts';
import { type Cli, printable, type Register } from '../context.ts';
import { anywayOption, orAnyway } from '../options.ts';

/** More than this many reasons would push the totals out of sight. `--json` has them all. */
const REASONS_SHOWN = 20;

interface ImportFlags {
  dryRun?: boolean;
  anyway?: boolean;
  dateOrder?: DateOrder;
}

interface ExportFlags {
  format: ExportFormat;
  all?: boolean;
  output?: string;
  revealSecrets?: boolean;
}

export const registerTransfer: Register = (program, cli) => {
  program
    .command('import')
    .description('add facts from an archive, CSV, a Markdown list, MEMORY.md or the plugin’s export')
    .argument('<file>', '- reads stdin')
    .option('--dry-run', 'say what would happen, and write nothing')
    .addOption(
      new Option('--date-order <order>', 'how to read dates such as 01/02/2025').choices(DATE_ORDERS),
    )
    .addOption(anywayOption())
    .action((file: string, flags: ImportFlags) => orAnyway(flags, () => runImport(cli, file, flags)));

  program
    .command('export')
    .description('print the store as a full archive (json), or its current facts for reading (csv, md)')
    .addOption(new Option('--format <format>').choices(EXPORT_FORMATS).makeOptionMandatory())
    .addOption(new Option('--all', 'notes and skills too').implies({ format: 'json' }))
    .option('--output <file>', 'write a file that only you can read, instead of stdout')
    .option('--reveal-secrets', 'leave secrets unmasked in csv and md')
    .action((flags: ExportFlags) => runExport(cli, flags));
};

function showProgress(progress?: Progress): void {
  if (!process.stderr.isTTY) return;
  process.stderr.write(
    `\r\x1b[K${progress?.total ? `${progress.label}: ${progress.done} of ${progress.total}` : (progress?.label ?? '')}`,
  );
}

async function runImport(cli: Cli, path: string, flags: ImportFlags): Promise<void> {
  const { importTarget } = await import('../../api/transfer.ts');
  const { readImportFile, readStream } = await import('../../engine/transfer/files.ts');
  const { importFile } = await import('../../engine/transfer/import.ts');
  const engine = await cli.engine();
  const store = engine.selectedStore();
  const file = await (path === '-' ? readStream('The input', process.stdin) : readImportFile(path, store));
  const report = await importFile(importTarget(engine, store), file, flags, { progress: showProgress })
    .catch((error) => {
      if (!isFailure(error) || !error.details?.dateOrder) throw error;
      throw new Failure(
        error.code,
        `${error.message} Add --date-order day-first or --date-order month-first.`,
      );
    })
    .finally(showProgress);
  const json = reportJson(report, flags);
  if (report.stopped) {
    const { code, message } = report.stopped;
    throw new Failure(
      code,
      `The import stopped after adding ${report.added}; run it again for the rest. ${message}`,
      json,
    );
  }
  cli.print(json, () => reportLines(report, flags));
}

const guessNotice = (guessed: number): string[] =>
  guessed > 0 ? [`Refused on a guess: ${guessed}. If the guess is wrong, run it again with --anyway.`] : [];

/** Like the lines for people, it holds no text from the file. */
const reportJson = (report: ImportReport, { dryRun = false }: ImportFlags): Record<string, unknown> => ({
  added: report.added,
  skipped: report.skipped,
  refused: report.refused,
  dry_run: dryRun,
  format: report.format,
  restored: report.restores,
  notices: [...report.notices, ...guessNotice(report.guessed)],
  left_out: report.rows
    .filter(({ reason }) => reason)
    .map(({ place, outcome, reason, guess }) => ({ place, outcome, reason, guess })),
});

function reportLines(
  { format, notices, rows, added, skipped, refused, guessed }: ImportReport,
  flags: ImportFlags,
): string[] {
  const reasons = (['refused', 'skipped'] as const).flatMap((wanted) =>
    rows
      .filter(({ outcome }) => outcome === wanted)
      .map(({ place, reason }) => `  ${place} ${wanted}: ${reason}`),
  );
  const more = reasons.length - REASONS_SHOWN;
  return [
    `Read as: ${IMPORT_FORMATS[format]}.`,
    ...notices,
    ...reasons.slice(0, REASONS_SHOWN),
    ...(more > 0 ? [`  and ${more} more, which --json lists.`] : []),
    ...guessNotice(guessed),
    flags.dryRun
      ? `Would add ${added}, skip ${skipped} and refuse ${refused}. Nothing was written.`
      : `Added ${added}, skipped ${skipped}, refused ${refused}.`,
  ];
}

async function runExport(
  cli: Cli,
  { format, all = false, output, revealSecrets }: ExportFlags,
): Promise<void> {
  if (await cli.sharesStore()) {
    throw new Failure(
      'ambiguous',
      'This store is not that chat’s own, so an export would hold other chats’ facts too. Leave out --chat to export them all.',
    );
  }
  const input = { ...(await cli.named(all)), format, revealSecrets };
  let masked: number;
  if (output === undefined) {
    const exported = await cli.call('transfer.export', input);
    process.stdout.write(process.stdout.isTTY ? printable(exported.text) : exported.text);
    masked = exported.masked;
  } else {
    const saved = await cli.call('transfer.save', { ...input, path: output });
    cli.print(
      { ...saved, path: output },
      () => `Exported ${saved.facts + saved.notes + saved.skills + saved.rows} to ${output}.`,
    );
    masked = saved.masked;
  }
  if (masked > 0) cli.warn(`Secrets were masked in ${masked} of the entries. --reveal-secrets keeps them.`);
}
