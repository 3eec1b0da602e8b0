import type { Context, Session } from '../agent/session.ts';
import type { Cli } from './context.ts';

/** Runs `use` with the tools' view of the store and profile that the global options select. */
export async function withSession<T>(
  cli: Cli,
  options: { context?: Context; session?: string },
  use: (session: Session) => Promise<T>,
): Promise<T> {
  const { Session } = await import('../agent/session.ts');
  const { findRoot, selectedProfile } = await import('../hermes/homes.ts');
  const { readProfile } = await import('../hermes/profile.ts');
  const { parseIdentity } = await import('../hermes/store-paths.ts');
  const app = await cli.app();
  const session = new Session({
    context: options.context ?? 'primary',
    identity: parseIdentity(app.options.chat, app.options.thread),
    sessionId: options.session,
    state: app.state,
    profile: () => readProfile(findRoot(app.options), selectedProfile(app.options)),
  });
  try {
    return await use(session);
  } finally {
    await session.close();
  }
}
