import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { runJson } from '../../electron/testing/command.ts';
import { runPython, scratchHome, skillText } from '../../electron/testing/hermes.ts';
import { lacksHermes } from '../../electron/testing/needs.ts';

it.skipIf(lacksHermes())(
  'lists the skills that the real Hermes would load, but for unchanged bundled ones',
  async () => {
    const skill = (name: string): string => skillText(name, 'A skill.', 'Do it.');
    const shipped = scratchHome({
      'office/letters/SKILL.md': skill('letters'),
      'office/letters/references/a-b.md': 'one',
      'office/letters/references/a/é.md': 'two',
      'office/minutes/SKILL.md': skill('minutes'),
    });
    const home = scratchHome({
      'skills/own/SKILL.md': skill('own'),
      'skills/own/references/old/SKILL.md': skill('kept-as-material'),
      'skills/.archive/gone/SKILL.md': skill('archived'),
    });
    const sync = `import os\nos.environ["HERMES_BUNDLED_SKILLS"] = data\nfrom tools.skills_sync import sync_skills\nresult = sync_skills(quiet=True)["copied"]`;
    expect(runPython<string[]>(home, sync, shipped).sort()).toEqual(['letters', 'minutes']);
    const listed = async () =>
      (await runJson<{ facts: { place: string }[] }>(['--home', home, 'list', '--all'])).facts.map(
        ({ place }) => place,
      );
    expect(await listed()).toEqual(['own']);
    appendFileSync(join(home, 'skills', 'office', 'minutes', 'SKILL.md'), 'Then file them.\n');
    expect(await listed()).toEqual(['minutes', 'own']);
  },
);
