import type { ModelsStatus } from '../../../shared/contract/models.ts';
import type { Register } from '../context.ts';
import { withProgress } from '../progress.ts';

const megabytes = (bytes: number): string => `${Math.ceil(bytes / 1e6)} MB`;

function statusLines({ working, source, folder, unavailable, problem, bytes }: ModelsStatus): string[] {
  if (unavailable) return [`Models are unavailable, and everything works by words. ${unavailable}`];
  if (problem) return [`The models are not working, so everything works by words. ${problem}`];
  if (working)
    return [
      `Models are on, from ${folder}${source === 'environment' ? ', which PALIMPSEST_MODELS names' : ''}.`,
    ];
  if (bytes > 0)
    return [
      `Models are off. ${megabytes(bytes)} are downloaded; "palimpsest models install" goes on from there.`,
    ];
  return ['Models are off, and everything works by words. "palimpsest models install" adds them.'];
}

export const registerModels: Register = (program, cli) => {
  const models = program
    .command('models')
    .description('find memories by meaning, with two small models that run on this machine');
  const load = async () => ({
    engine: await cli.engine(),
    ...(await import('../../engine/models/install.ts')),
  });
  const print = (status: ModelsStatus): void => cli.print(status, () => statusLines(status));
  const preview = (data: object, lines: string[]): void =>
    cli.print({ ...data, preview: true }, () => [...lines, 'Nothing was changed. Add --yes to do it.']);

  models
    .command('status', { isDefault: true })
    .description('say whether the models are installed and working')
    .action(async () => {
      const { engine, checkModels } = await load();
      print(await checkModels(engine));
    });

  models
    .command('install')
    .description('download the models, or go on with or repair a download')
    .option(
      '--from <folder>',
      'use the models in this folder, laid out as <owner>/<name>/, and download nothing',
    )
    .option('--yes', 'do it, and do not only show it')
    .action(async ({ from, yes }: { from?: string; yes?: boolean }) => {
      const { engine, checkFolder, checkModels, installModels, modelsStatus, planDownload } = await load();
      const status = modelsStatus(engine);
      // They are on already, and there is nothing to download.
      if (status.source === 'environment' && status.working && from === undefined)
        return print(await checkModels(engine));
      if (yes) return print(await withProgress((progress) => installModels(engine, from, { progress })));
      if (from !== undefined)
        return preview(status, [
          `This would use the models in ${checkFolder(engine, from)}, and download nothing.`,
        ]);
      const { bytes, bytesLeft, ...plan } = await planDownload(engine);
      const size = bytesLeft < bytes ? `${megabytes(bytesLeft)} of ${megabytes(bytes)}` : megabytes(bytes);
      preview({ ...status, download: { ...plan, bytes, bytes_left: bytesLeft } }, [
        `This would download ${size} from ${plan.from} to ${plan.folder}:`,
        ...plan.models.map((model) => `  ${model} (Apache-2.0)`),
        'They run on this machine. No memory text leaves it.',
      ]);
    });

  models
    .command('remove')
    .description('turn the models off, and delete what was downloaded')
    .option('--yes', 'do it, and do not only show it')
    .action(async ({ yes }: { yes?: boolean }) => {
      const { engine, modelsStatus, removeModels } = await load();
      if (yes) return print(await removeModels(engine));
      const status = modelsStatus(engine);
      const steps = [
        ...(status.bytes > 0
          ? [`This would delete ${engine.modelsInUse.downloads} (${megabytes(status.bytes)}).`]
          : []),
        ...(status.source === 'folder'
          ? [`This would stop using ${status.folder}, and leave its files alone.`]
          : []),
      ];
      if (steps.length > 0) preview(status, steps);
      else print(status);
    });
};
