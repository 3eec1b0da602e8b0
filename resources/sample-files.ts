// The sample's notes and skill, by their paths in its home. Every person and detail is invented.

const entries = (...notes: string[]): string => notes.join('\n§\n');

/** `ago` is how many days ago each was last written. */
export const SAMPLE_FILES: Record<string, { text: string; ago: number }> = {
  'config.yaml': {
    ago: 300,
    text: 'memory:\n  provider: holographic\nplugins:\n  hermes-memory-store:\n    db_path: $HERMES_HOME/sample.db\n',
  },
  'memories/MEMORY.md': {
    ago: 3,
    text: entries(
      'Standup is at 9:30',
      'Shop website: built with Astro, deployed from the release branch by scripts/publish.sh. The staging copy resets each night, so never leave test orders there.',
      'The wholesale price list is a spreadsheet on the shared drive. Round to whole euros, and ask before changing a discount.',
      'Publishing the shop website: scripts/publish.sh deploys the Astro build from the main branch. Cover photos are resized to 1,200 pixels first.',
      'The newsletter is currently paused while the mailing list moves to a new service. Mei writes it, and Tomas checks the links.',
      'Standup is at 10:00',
    ),
  },
  'memories/USER.md': {
    ago: 12,
    text: entries(
      'Wants the conclusion first, then the reasons, in plain words. Dislikes tables in chat and will ask if more detail is needed.',
      'Allergic to hazelnuts; check menus before booking anywhere.',
    ),
  },
  'skills/shop/weekly-stock-report/SKILL.md': {
    ago: 20,
    text: `---
name: weekly-stock-report
description: Draft the Monday report of titles that are running low.
---

# Weekly stock report

Export last week's sales, and list every title with fewer than five copies left.

Group the titles by publisher. Put anything that a school has ordered at the top.

Leave the draft in the shared drive. Never place an order without asking.
`,
  },
};
