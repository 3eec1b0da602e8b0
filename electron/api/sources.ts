import { existsSync } from 'node:fs';
import type { sourceCalls } from '../../shared/contract/sources.ts';
import { parseTimestamp } from '../../shared/days.ts';
import { isSample, SAMPLE_PROFILE } from '../../shared/sample.ts';
import type { ScreenedTurn, Turn } from '../../shared/transcript.ts';
import type { Engine } from '../engine/engine.ts';
import { findRoot } from '../hermes/homes.ts';
import { readProfiles } from '../hermes/profile.ts';
import { stateDbPath } from '../hermes/state-db.ts';
import { profilesOfStore } from '../hermes/store-paths.ts';
import { readTranscript } from '../hermes/transcript.ts';
import { yieldEvery } from '../platform/yield-every.ts';
import { screen } from '../safety/screen.ts';
import type { Handlers } from './handlers.ts';

/** Only secrets are marked: markup and instructions are ordinary in a conversation. */
async function screenTurns(turns: Turn[]): Promise<ScreenedTurn[]> {
  const withSecrets = <T extends { text: string }>(part: T): T & Pick<ScreenedTurn, 'findings'> => ({
    ...part,
    findings: screen(part.text).filter(({ secret }) => secret),
  });
  const pause = yieldEvery();
  const screened: ScreenedTurn[] = [];
  for (const turn of turns) {
    screened.push({ ...withSecrets(turn), calls: turn.calls.map(withSecrets) });
    await pause();
  }
  return screened;
}

export const sourceHandlers = (engine: Engine): Handlers<typeof sourceCalls> => ({
  async 'sources.conversation'({ store, version, offset }) {
    const wanted = {
      ...version.source,
      factId: version.factId,
      content: version.content,
      recordedAt: parseTimestamp(version.recordedAt),
    };
    const readers =
      isSample(store) && engine.sampleHome
        ? [engine.profile(SAMPLE_PROFILE)]
        : profilesOfStore(readProfiles(findRoot(engine.options)), store);
    const profiles = readers.filter(({ home }) => existsSync(stateDbPath(home)));
    let unreadable: unknown;
    for (const { name, home } of profiles) {
      try {
        const found = readTranscript(home, wanted, offset);
        if (found) return { ...found, state: 'found', profile: name, turns: await screenTurns(found.turns) };
      } catch (error) {
        unreadable = error;
      }
    }
    // It is called pruned only when every history that might hold it was read.
    if (unreadable) throw unreadable;
    return { state: profiles.length > 0 ? 'pruned' : 'no_history' };
  },
});
