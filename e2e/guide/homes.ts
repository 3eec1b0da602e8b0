// The memories on which the guide is followed. The people in them are invented.

import { mkdirSync } from 'node:fs';
import {
  type AgentLoop,
  learnsSkill,
  remembers,
  startAgentLoop,
  type ToolCall,
} from '../../electron/testing/agent-loop.ts';
import { HOLOGRAPHIC_CONFIG, writeFiles } from '../../electron/testing/hermes.ts';
import { copyReferenceStore } from '../../electron/testing/needs.ts';

/** What a reader would look for in each job. */
export interface Story {
  /** Words from a chat, and a memory that stands beside its answer. */
  why: { words: string; cause: string };
  fix: { words: string; wrong: string; right: string };
  spread: { old: string; new: string };
  forget: string;
  person: string;
}

export const SAMPLE: Story = {
  why: { words: 'harbour quote', cause: '50 cents' },
  fix: {
    words: 'order service stores',
    wrong: 'The order service stores',
    right: 'Orders are kept in SQLite',
  },
  spread: { old: 'Valkey', new: 'Memcached' },
  forget: 'physiotherapy',
  person: 'Ines',
};

export const TAUGHT: Story = {
  why: { words: 'ferry leave', cause: 'leaves at 08:15' },
  fix: {
    words: 'ferry to Vlieland',
    wrong: 'leaves at 08:15',
    right: 'The ferry to Vlieland leaves at 09:05',
  },
  spread: { old: 'Kestrelbox', new: 'Ospreybox' },
  forget: 'quillfen',
  person: 'Odile Marchetti',
};

export const HOMES = ['notes only', 'the bundled provider', 'a lived-in store'] as const;

/** Has the real Hermes make a home by talking, and leaves it running. */
export async function teach(home: string, kind: (typeof HOMES)[number]): Promise<AgentLoop> {
  mkdirSync(home);
  if (kind !== 'notes only') writeFiles(home, { 'config.yaml': HOLOGRAPHIC_CONFIG });
  if (kind === 'a lived-in store') copyReferenceStore('lived-in.db', home);
  const keeps = (content: string): ToolCall =>
    kind === 'notes only' ? remembers(content) : ['fact_store', { action: 'add', content }];
  const agent = await startAgentLoop(home);
  await agent.say('setting-up', 'Some things about how I work, and about the trip.', {
    calls: [
      keeps('The ferry to Vlieland leaves at 08:15'),
      remembers('Backups go to Kestrelbox each night; check the log on Mondays, and never prune by hand.'),
      remembers('Standup is at 9:30'),
      remembers('Is rehearsing a cello sonata for the spring concert', 'user'),
      learnsSkill('ship', 'Ship a release.', 'Build it.\n\nCopy the archive to Kestrelbox.'),
    ],
  });
  await agent.say('allotment', 'The gate word at the allotment is quillfen', {
    calls: [remembers('The gate word at the allotment is quillfen')],
  });
  await agent.say('customer', 'Odile Marchetti called about her order. She wants the oak frame.', {
    calls: [keeps('Odile Marchetti ordered an oak frame'), remembers('Standup is at 10:00')],
    answer: 'I have noted the oak frame for Odile Marchetti.',
  });
  await agent.say('router', 'Keep the router’s details.', {
    calls: [keeps('The router password is Tr0ub4dor-x91')],
  });
  await agent.say('asking', 'When does the ferry leave?', { answer: 'The ferry leaves at 08:15.' });
  return agent;
}
