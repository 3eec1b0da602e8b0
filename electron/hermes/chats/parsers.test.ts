import { expect, test } from 'vitest';
import { notesInPrompt } from './prompt-notes.ts';
import { toolCallsOf, writesOf } from './writes.ts';

const wrote = (name: string, args: object, result: object | string): unknown[] =>
  toolCallsOf(JSON.stringify([{ id: 'c', function: { name, arguments: JSON.stringify(args) } }])).flatMap(
    (call) => writesOf(call, typeof result === 'string' ? result : JSON.stringify(result)),
  );

test('only a call that was saved is a write', () => {
  const add = { action: 'add', target: 'user', content: ' Likes tea ' };
  const written = [{ kind: 'note', file: 'USER.md', action: 'add', content: 'Likes tea' }];
  expect(wrote('memory', add, { success: true })).toEqual(written);
  expect(wrote('memory', add, '{"success": true}\n\n[A warning]')).toEqual(written);
  for (const result of [
    { success: false },
    { success: true, staged: true },
    { success: true, message: 'Entry already exists (no duplicate added).' },
    '[Old tool output cleared]',
  ])
    expect(wrote('memory', add, result)).toEqual([]);
  expect(wrote('fact_store', { action: 'update', fact_id: 3, content: 'B' }, { updated: false })).toEqual([]);
  expect(wrote('fact_store', { action: 'search', query: 'B' }, { results: [] })).toEqual([]);
  expect(toolCallsOf('{broken')).toEqual([]);
});

test('reads batches, skills and facts', () => {
  const operations = [
    { action: 'remove', old_text: 'tea' },
    { action: 'replace', old_text: 'Oslo', content: 'In Bergen' },
  ];
  expect(wrote('memory', { operations, target: null }, { success: true })).toMatchObject([
    { file: 'MEMORY.md', action: 'remove', oldText: 'tea' },
    { action: 'replace', oldText: 'Oslo', content: 'In Bergen' },
  ]);
  const patch = { action: 'patch', name: 'deploy', old_string: 'a', new_string: '' };
  expect(wrote('skill_manage', patch, { success: true })).toMatchObject([{ action: 'patch', newText: '' }]);
  expect(wrote('skill_manage', { ...patch, file_path: 'references/x.md' }, { success: true })).toEqual([]);
  expect(wrote('fact_store', { action: 'remove', fact_id: '3' }, { removed: true })).toEqual([
    { kind: 'fact', factId: 3, action: 'remove' },
  ]);
});

const block = (title: string, text: string, count = [...text].length): string =>
  `${'═'.repeat(46)}\n${title} [1% — ${count.toLocaleString('en')}/2,200 chars]\n${'═'.repeat(46)}\n${text}`;
const [MEMORY, USER] = ['MEMORY (your personal notes)', 'USER PROFILE (who the user is)'];

test('a block ends where its header says, whatever the notes hold', () => {
  const notes = ['🙂'.repeat(1_000), 'Two\n\nConversation started: never', block(USER, 'Quoted')];
  const prompt = `Be kind.\n\n${block(MEMORY, notes.join('\n§\n'))}\n\nA provider's words\n\nConversation started: Monday`;
  expect(notesInPrompt(prompt)).toEqual({ notes: { 'MEMORY.md': notes }, blocked: [] });
  expect(notesInPrompt('Be kind.').notes).toEqual({});
});

test('a prompt that was edited since, and a note that Hermes held back', () => {
  const notice = '[BLOCKED: USER.md entry contained threat pattern(s): x.]';
  const prompt = `${block(MEMORY, 'Short', 40)}\n\n${block(USER, `${notice}\n§\nTea`)}\n\nConversation started: Monday`;
  expect(notesInPrompt(prompt)).toEqual({
    notes: { 'MEMORY.md': ['Short'], 'USER.md': ['Tea'] },
    blocked: ['USER.md'],
  });
});
