import { describe, expect, test } from 'vitest';
import { runCommand, runJson } from '../../electron/testing/command.ts';
import { HOLOGRAPHIC_CONFIG, runProvider, scratchHome } from '../../electron/testing/hermes.ts';
import { lacksHermes } from '../../electron/testing/needs.ts';

interface Answer {
  results?: { content: string; score: number }[];
}

const THEIRS = 'Nora Lind keeps the Marrowgate backups on tape';
const OURS = 'Leon Brandt reviews every invoice on Fridays';
const THEIRS_LATER = 'Mira Okafor waters the office ferns';

async function ourTool(home: string, args: object): Promise<Answer> {
  const input = `${JSON.stringify({ tool: 'fact_store', args })}\n`;
  return JSON.parse((await runCommand(['call', '--home', home], { input })).stdout);
}

const best = (answer: Answer | undefined): string | undefined => answer?.results?.[0]?.content;

const PROBE = { action: 'probe', entity: 'Leon Brandt' };
const scoreOfOurs = (answer: Answer | undefined): number =>
  answer?.results?.find(({ content }) => content === OURS)?.score ?? Number.NaN;

describe.skipIf(lacksHermes())("Hermes's own provider and Palimpsest", () => {
  test.each(['the provider', 'Palimpsest'])('write one file in turn, which %s made', async (maker) => {
    const plugins = 'plugins:\n  hermes-memory-store:\n    db_path: $HERMES_HOME/data/facts.db\n';
    const home = scratchHome({ 'config.yaml': HOLOGRAPHIC_CONFIG + plugins });
    if (maker === 'Palimpsest') await runJson(['add', 'The kettle is descaled monthly', '--home', home]);
    runProvider(home, { action: 'add', content: THEIRS });
    await runJson(['add', OURS, '--home', home]);

    const [, search, probe] = runProvider<Answer>(
      home,
      { action: 'add', content: THEIRS_LATER },
      { action: 'search', query: 'invoice' },
      PROBE,
    );
    expect(best(search)).toBe(OURS);
    // Its probe lists every fact that has a vector, so ours must score as the same fact of its own does.
    const [, ofItsOwn] = runProvider<Answer>(scratchHome(), { action: 'add', content: OURS }, PROBE);
    expect(scoreOfOurs(probe)).toBeCloseTo(scoreOfOurs(ofItsOwn), 6);

    expect(best(await runJson(['search', 'backups', '--home', home]))).toBe(THEIRS);
    expect(best(await runJson(['search', 'ferns', '--home', home]))).toBe(THEIRS_LATER);
    expect(best(await ourTool(home, { action: 'probe', entity: 'Nora Lind' }))).toBe(THEIRS);
    expect(best(await ourTool(home, { action: 'probe', entity: 'Mira Okafor' }))).toBe(THEIRS_LATER);
  });
});
