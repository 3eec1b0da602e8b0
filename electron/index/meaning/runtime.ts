import { existsSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '../../../package.json' with { type: 'json' };
import { requireLater } from '../../platform/package-root.ts';

const RUNTIME = 'onnxruntime-node';
const BUILT_FOR = ['darwin/arm64', 'linux/arm64', 'linux/x64', 'win32/arm64', 'win32/x64'];

/** Why models cannot run here, or null if they can. It only looks: the runtime is loaded in the models' process. */
export function whyNoRuntime(platform = `${process.platform}/${process.arch}`): string | null {
  if (!BUILT_FOR.includes(platform))
    return `The ONNX runtime, which runs the models, has no build for ${platform === 'darwin/x64' ? 'Intel Macs' : platform}.`;
  const installed = requireLater.resolve
    .paths(RUNTIME)
    ?.some((folder) => existsSync(join(folder, RUNTIME, 'bin')));
  if (installed) return null;
  return (
    'The ONNX runtime, which runs the models, is not installed. Add it beside Palimpsest (295 MB): ' +
    `npm install --ignore-scripts ${RUNTIME}@${manifest.devDependencies[RUNTIME].slice(1)}, with --global if Palimpsest is global.`
  );
}
