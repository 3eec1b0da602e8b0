// The built worker, on the store that this process was given.
import { ApiWorker } from '../../../electron/api/worker-client.ts';
import type { CallName, Input, Result } from '../../../shared/contract/index.ts';
import { fromReply } from '../../../shared/failure.ts';

export const store = process.argv[2] ?? '';
export const worker = new ApiWorker({ db: store });

export async function call<Name extends CallName>(name: Name, input: Input<Name>): Promise<Result<Name>> {
  return fromReply(JSON.parse((await worker.call(name, JSON.stringify(input))).json));
}
