import { describe, expect, it } from 'vitest';
import { splitTag } from '../../../shared/notes.ts';
import { classify } from './classify.ts';
import { checkDuplicate, checkRoom, checkWording } from './validate.ts';

describe('the classifier', () => {
  it.each([
    ['Prefers metric units', 'core'],
    ['The order service uses MariaDB', 'core'],
    ['Always run the tests when working on billing', 'core'],
    ['Reads the Todayville Herald', 'core'],
    ['Was diagnosed with diabetes last week', 'core'],
    ['Quit smoking today', 'core'],
    ['Starts at the Ghent office tomorrow', 'core'],
    ['The baby is due tomorrow', 'core'],
    ['Currently living in Berlin', 'core'],
    ['Working on a sailing boat', 'core'],
    ['Keeps a to-do list in Obsidian', 'core'],
    ['Is good at debugging', 'core'],
    ['Has a temporary residence permit', 'core'],
    ['The lift is out today. Her flat is on the ninth floor.', 'core'],
    ['Skills in use: planning, root-cause-debugging', 'core'],
    ['回答要简短。“进度”指当前任务。', 'core'],
    ['Вчера переехала в Казань', 'core'],
    ['Currently debugging the login redirect', 'session'],
    ['Waiting for Omar to review the draft', 'session'],
    ['正在排查登录问题', 'session'],
    ['The lift is out of order today', 'ephemeral'],
    ['Завтра придёт сантехник', 'ephemeral'],
  ])('proposes for %j the tier %s', (text, tier) => {
    expect(classify(text)).toEqual({ tier, reason: expect.stringMatching(/\w+\.$/) });
  });
});

describe('the validator', () => {
  it.each([
    '2026-03-01 10:00:01 start\n2026-03-01 10:00:02 retry\n2026-03-01 10:00:03 failed',
    'Saw this:\nINFO starting\nWARN slow\nERROR gave up',
    'Traceback (most recent call last):\n  File "a.py", line 3, in f\nKeyError: 1',
    'TypeError: no\n  at f (a.js:1:2)\n  at g (b.js:3:4)\n  at c.js:5:6',
    'Mar  1 10:00:01 web sshd[1]: a\nMar  1 10:00:02 web sshd[1]: b\nMar  1 10:00:03 web sshd[1]: c',
  ])('refuses the pasted log %j', (text) => expect(() => checkWording(text)).toThrow(/pasted log/));

  it.each([
    'ERROR 1205 from billing means that a retry is safe',
    '09:00 stand-up\n12:30 lunch\n16:00 school run',
    '2026-01-05 moved to Ghent\n2026-02-01 started rowing\n2026-03-01 got bees',
    'See § 4 of the lease',
  ])('accepts %j', (text) => expect(() => checkWording(text)).not.toThrow());

  it('refuses an empty note, and one that would become two', () => {
    expect(() => checkWording('')).toThrow(/empty/);
    expect(() => checkWording('a\n§\nb')).toThrow(/in two/);
  });

  it('finds a duplicate whatever its tag, case and spacing', () => {
    const others = [{ place: 'USER.md' as const, entry: '[scope:session] Likes  tea.' }];
    expect(() => checkDuplicate('likes TEA', others)).toThrow(/duplicate of a note in USER.md/);
    expect(() => checkDuplicate('Likes tea with milk', others)).not.toThrow();
  });

  const adding = (entries: string[], after: string[], total: number, session = total) => {
    const before = entries.map((entry, index) => ({
      place: 'MEMORY.md' as const,
      entry,
      tier: splitTag(entry).tier ?? 'core',
      accessCount: 0,
      lastAccessed: -index,
    }));
    return () => checkRoom({ file: 'MEMORY.md', limits: { total, core: total, session }, before, after });
  };
  const suggesting = (...entries: string[]) =>
    expect.objectContaining({
      details: expect.objectContaining({ demote: entries.map((entry) => ({ place: 'MEMORY.md', entry })) }),
    });

  it('allows exactly the limit, and says by how much one more is over', () => {
    expect(adding(['aaaa'], ['aaaa', '🐝🐝🐝'], 10)).not.toThrow();
    expect(adding(['aaaa'], ['aaaa', '🐝🐝🐝🐝'], 10)).toThrow(/11 characters, 1 over its limit of 10/);
  });

  it('suggests session notes first, then the longest unused, and only enough', () => {
    const entries = ['[scope:session] s', 'newer', 'older'];
    expect(adding(entries, [...entries, 'x'], 33)).toThrow(suggesting('[scope:session] s'));
    expect(adding(entries, [...entries, 'x'.repeat(22)], 33)).toThrow(
      suggesting('[scope:session] s', 'older'),
    );
    expect(adding(entries, [...entries, 'x'.repeat(40)], 33)).toThrow(suggesting());
  });

  it('holds a tier to its own limit', () => {
    const entries = ['core', '[scope:session] a'];
    const tooMany = adding(entries, [...entries, '[scope:session] b'], 100, 20);
    expect(tooMany).toThrow(/The session tier of MEMORY.md/);
    expect(tooMany).toThrow(suggesting('[scope:session] a'));
  });

  it('lets an oversized file shrink, but not grow', () => {
    expect(adding(['x'.repeat(30)], ['x'.repeat(20)], 10)).not.toThrow();
    expect(adding(['x'.repeat(30)], ['x'.repeat(31)], 10)).toThrow(/limit/);
  });
});
