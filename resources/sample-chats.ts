// The sample's chats. Every person and detail is invented. Its facts bring chats of their own.

import { SAMPLE_FILES } from './sample-files.ts';
import type { SampleAuthor } from './sample-memory.ts';

export interface SampleTurn {
  user: string;
  answer: string;
  /** The facts that were recalled, each by a part of its text on that day. */
  recalled?: string[];
  calls?: { tool: string; args: Record<string, unknown>; result: object }[];
}

export interface SampleChat {
  ago: number;
  by: SampleAuthor;
  title: string;
  turns: SampleTurn[];
}

type Call = NonNullable<SampleTurn['calls']>[number];

const notesIn = (file: string): string[] => SAMPLE_FILES[`memories/${file}`]?.text.split('\n§\n') ?? [];
const [earlyStandup, website, priceList, publishing, newsletter, lateStandup] = notesIn('MEMORY.md');
const [style, allergy] = notesIn('USER.md');
const skill = {
  name: 'weekly-stock-report',
  content: SAMPLE_FILES['skills/shop/weekly-stock-report/SKILL.md']?.text,
};

const saved = { success: true };
const note = (target: string, content: string | undefined, old_text?: string): Call => ({
  tool: 'memory',
  args: { action: old_text ? 'replace' : 'add', target, content, old_text },
  result: saved,
});

/** The oldest first. Each chat's prompt has the notes that the chats before it wrote. */
export const SAMPLE_CHATS: SampleChat[] = [
  {
    ago: 64,
    by: 'ines',
    title: 'Getting to know each other',
    turns: [
      {
        user: 'Please give me the conclusion first. And no tables in chat, I’ll ask if I want more.',
        calls: [note('user', style)],
        answer: 'Understood: conclusion first, and no tables.',
      },
      {
        user: 'When you book a restaurant, check the menu for hazelnuts.',
        recalled: ['allergic to hazelnuts'],
        calls: [note('user', allergy)],
        answer: 'I will. You are allergic to hazelnuts, so I’ll read the menu before I book.',
      },
    ],
  },
  {
    ago: 46,
    by: 'terminal',
    title: 'Setting up the shop’s website',
    turns: [
      {
        user: 'Standup is at 9:30. Before then, work out how the website gets published.',
        calls: [note('memory', earlyStandup), note('memory', website)],
        answer: 'It is built with Astro, and scripts/publish.sh deploys the release branch.',
      },
      {
        user: 'The wholesale prices are on the shared drive. We round to the nearest 50 cents.',
        calls: [
          note('memory', 'The wholesale price list is a spreadsheet on the shared drive. Round to 50 cents.'),
        ],
        answer: 'Noted.',
      },
    ],
  },
  {
    ago: 20,
    by: 'mei',
    title: 'A report for Mondays',
    turns: [
      {
        user: 'Every Monday I need the titles that are running low, by publisher, with school orders on top.',
        calls: [{ tool: 'skill_manage', args: { action: 'create', ...skill }, result: saved }],
        answer: 'I’ve saved that as a skill, so I’ll do it the same way each week.',
      },
    ],
  },
  {
    ago: 15,
    by: 'ines',
    title: 'Getting to the book fair',
    turns: [
      {
        user: 'Find me a way to the fair in Frankfurt. I prefer the night train to flying, as you know.',
        recalled: ['night train'],
        answer: 'There is a sleeper from Milan that gets in at 08:10. Shall I hold a berth?',
      },
    ],
  },
  {
    ago: 9,
    by: 'mei',
    title: 'A quote for Harbour Books',
    turns: [
      {
        user: 'Draft a quote for Harbour Books: 40 copies of the atlas.',
        recalled: ['Harbour Books is the largest'],
        answer:
          'That is 18.50 a copy from the wholesale price list, rounded to 50 cents. I’ll send it as a PDF.',
      },
      {
        user: 'We use whole euros now. And ask me before you change a discount.',
        calls: [note('memory', priceList, 'wholesale price list')],
        answer: 'Then it is 19 a copy. I’ve updated my note.',
      },
    ],
  },
  {
    ago: 7,
    by: 'ines',
    title: 'A weekend in Vienna',
    turns: [
      {
        user: 'Those are all flights. For short trips I prefer the night train.',
        answer: 'Sorry. The night train leaves at 21:20, and there are berths left.',
      },
    ],
  },
  {
    ago: 6,
    by: 'mei',
    title: 'New covers on the website',
    turns: [
      {
        user: 'Put the new covers on the website. We publish from main now.',
        calls: [note('memory', publishing)],
        answer: 'They are up, at 1,200 pixels.',
      },
      {
        user: 'Don’t announce them yet: my newsletter is paused while the list moves. Tomas checks its links.',
        calls: [note('memory', newsletter)],
        answer: 'Noted. I’ll hold the announcement.',
      },
    ],
  },
  {
    ago: 5,
    by: 'tomas',
    title: 'Finding a time for the migration',
    turns: [
      {
        user: 'Can Ines join a call about the order service on Wednesday at five?',
        recalled: ['physiotherapy', 'stores its data in'],
        answer: 'No, Ines has physiotherapy on Wednesdays at 17:00. Thursday morning is free.',
      },
      {
        user: 'Thursday then. Which version are we migrating from?',
        answer: 'The order service stores its data in MariaDB 10.',
      },
    ],
  },
  {
    ago: 3,
    by: 'tomas',
    title: 'Standup moves',
    turns: [
      {
        user: 'From tomorrow, standup is at 10:00.',
        calls: [note('memory', lateStandup)],
        answer: 'Got it: 10:00 from tomorrow.',
      },
    ],
  },
  {
    ago: 1,
    by: 'ines',
    title: 'Planning the week',
    turns: [
      {
        user: 'Draft the stock report, please.',
        calls: [{ tool: 'skill_view', args: { name: skill.name }, result: { ...saved, ...skill } }],
        answer:
          'Eleven titles are running low, and two are on a school’s order. The draft is in the shared drive.',
      },
      {
        user: 'When is my first meeting tomorrow?',
        recalled: ['No meetings before'],
        answer: 'Standup, at 9:30. That is earlier than you like your meetings.',
      },
    ],
  },
];
