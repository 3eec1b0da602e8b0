import type { ModelsStatus, modelCalls } from '../../shared/contract/models.ts';
import { MODELS_JOB } from '../../shared/jobs.ts';
import type { Engine } from '../engine/engine.ts';
import { installModels, modelsStatus, planDownload, removeModels } from '../engine/models/install.ts';
import type { Handlers } from './handlers.ts';

export function modelHandlers(engine: Engine): Handlers<typeof modelCalls> {
  const changed = (): void => engine.emit({ type: 'setup.changed' });
  const announced = (step: Promise<ModelsStatus>): Promise<ModelsStatus> => {
    changed();
    return step.finally(changed);
  };
  return {
    'models.status': () => modelsStatus(engine),
    'models.plan': () => planDownload(engine),
    'models.install': ({ folder }) =>
      announced(engine.jobs.run(MODELS_JOB, (work) => installModels(engine, folder, work))),
    'models.remove': () => announced(removeModels(engine)),
  };
}
