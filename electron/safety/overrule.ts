// A person may overrule a refusal that rests on a guess. Only the window's calls and the commands
// enter this scope, so no argument of an agent's tool can lead to it.
import { AsyncLocalStorage } from 'node:async_hooks';

const scope = new AsyncLocalStorage<{ open: boolean }>();

/** Runs `work` with guesses overruled, if `anyway`. Other work that runs meanwhile is judged as ever. */
export async function overruling<T>(anyway: boolean | undefined, work: () => T | Promise<T>): Promise<T> {
  if (!anyway) return work();
  const permission = { open: true };
  try {
    return await scope.run(permission, work);
  } finally {
    // A watcher or a timer that the work started inherits the scope, and must not keep the permission.
    permission.open = false;
  }
}

export const guessesOverruled = (): boolean => scope.getStore()?.open === true;
