import type { Profile } from '../../shared/hermes.ts';
import type { Context, Session } from '../agent/session.ts';
import type { Cli } from './context.ts';

/** One call asks for its settings many times, and each reading parses config.yaml. */
const PROFILE_MS = 1_000;

/** Runs `use` with the tools' view of the store and profile that the global options select. */
export async function withSession<T>(
  cli: Cli,
  options: { context?: Context; session?: string; via?: 'cli' },
  use: (session: Session) => Promise<T>,
): Promise<T> {
  const { Session } = await import('../agent/session.ts');
  const { parseIdentity, profilesOfStore } = await import('../hermes/store-paths.ts');
  const app = await cli.app();
  const { db, home, profile: named, chat, thread } = app.options;

  /** A file given by `--db` alone follows the profile that reads it, if there is one. */
  function readProfile(): Profile | null {
    if (db === undefined || home !== undefined || named !== undefined) return app.profile();
    return profilesOfStore(app.profiles(), db)[0] ?? null;
  }

  let known: { profile: Profile | null; until: number } | undefined;
  function profile(): Profile | null {
    if (!known || performance.now() > known.until)
      known = { profile: readProfile(), until: performance.now() + PROFILE_MS };
    return known.profile;
  }

  const session = new Session({
    context: options.context ?? 'primary',
    via: options.via ?? 'tool',
    identity: parseIdentity(chat, thread),
    sessionId: options.session,
    state: app.state,
    profile,
    storePath: () => app.selectedStore(),
    open: (path, create) => app.memory(path, { create }),
  });
  try {
    return await use(session);
  } finally {
    await session.close();
  }
}
