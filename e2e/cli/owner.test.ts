import { chmodSync, chownSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { editSettings } from '../../electron/hermes/edit-settings.ts';
import { readProfile } from '../../electron/hermes/profile.ts';
import { runHermes } from '../../electron/hermes/run-hermes.ts';
import { State } from '../../electron/platform/state.ts';
import { revisionOfDocument } from '../../electron/sources/documents.ts';
import { FactSource } from '../../electron/sources/facts/fact-source.ts';
import { add } from '../../electron/sources/facts/writes.ts';
import { SkillSource } from '../../electron/sources/skills/skill-source.ts';
import { runJson } from '../../electron/testing/command.ts';
import { HOLOGRAPHIC_CONFIG, scratchHome, skillText } from '../../electron/testing/hermes.ts';

const [UID, GID] = [1234, 4321];

const namesUnder = (home: string): string[] => readdirSync(home, { recursive: true, encoding: 'utf8' });

function homeOfAnother(files: Record<string, string>): string {
  const home = scratchHome(files);
  for (const name of ['', ...namesUnder(home)]) chownSync(join(home, name), UID, GID);
  return home;
}

const taken = (home: string): string[] =>
  namesUnder(home).filter((name) => {
    const { uid, gid } = lstatSync(join(home, name));
    return uid !== UID || gid !== GID;
  });

describe.skipIf(process.geteuid?.() !== 0)("as root in another user's home", () => {
  it('leaves notes, locks, skills, config, stores and exports to that user', async () => {
    const home = homeOfAnother({
      'config.yaml': HOLOGRAPHIC_CONFIG,
      'skills/post/SKILL.md': skillText('post', 'Posts letters.', 'Use the blue box.'),
    });
    const run = (...args: string[]) => runJson(['--home', home, ...args]);
    await run('notes', 'add', 'Likes tea');
    await run('notes', 'edit', 'Likes tea', 'Likes cocoa');
    await run('add', 'Nora rows on Sundays');
    await run('export', '--format', 'json', '--output', join(home, 'backup.json'));
    const skills = new SkillSource(readProfile(home, 'default'), new State());
    await skills.sync();
    for (const skill of skills.all)
      await skills.edit(skill.ref, revisionOfDocument(skill), {
        how: 'correct',
        content: skill.content.replace('blue', 'red'),
      });
    expect(readFileSync(join(home, 'skills/post/SKILL.md'), 'utf8')).toContain('red box');
    editSettings(readProfile(home, 'default'), { autoExtract: true });
    const path = join(home, 'chats', 'new', 'one.db');
    new FactSource(path, { create: true }).store.close();
    // As the agent leaves it, so that we are the ones to make its -wal and -shm.
    const agent = new Sqlite(path);
    agent.pragma('journal_mode = WAL');
    agent.close();
    const chat = new FactSource(path);
    await chat.write((tx) => add(tx, { content: 'Leon likes coffee' }));
    expect(namesUnder(home)).toEqual(
      expect.arrayContaining([
        'memories/MEMORY.md.lock',
        'backup.json',
        'chats/new/one.db-wal',
        'chats/new/one.db-shm',
      ]),
    );
    expect(taken(home)).toEqual([]);
    chat.store.close();
  });

  it('runs Hermes as that user', async () => {
    const root = homeOfAnother({});
    // The scratch folder around it is private.
    chmodSync(dirname(root), 0o711);
    await runHermes({ program: '/bin/sh', root }, ['-c', 'mkdir "$HERMES_HOME/plugins"'], {
      limitMs: 60_000,
    });
    expect([namesUnder(root), taken(root)]).toEqual([['plugins'], []]);
  });
});
