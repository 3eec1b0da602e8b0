import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { FactSource } from '../../../sources/facts/fact-source.ts';
import { add, alias, change, type Tx } from '../../../sources/facts/store/index.ts';
import { HOLOGRAPHIC_CONFIG, notesText, skillText, writeFiles } from '../../../testing/hermes.ts';
import { writeChats } from '../../trace/testing/chats.ts';

const from = (sessionId: string, userId: string, userName: string) => ({
  via: 'tool',
  platform: 'telegram',
  sessionId,
  userId,
  userName,
});
const OWNER = { via: 'tool', platform: 'cli', sessionId: 'owner' };

async function writeStore(path: string, write: (tx: Tx) => void): Promise<void> {
  const source = new FactSource(path, { create: true });
  await source.write(write);
  await source.close();
}

/** One turn, in which the agent stores each of `facts`. */
function turn(session_id: string, user: string, answer: string, facts: Record<number, string> = {}) {
  const writes = Object.entries(facts).flatMap(([id, content]) => [
    {
      role: 'assistant',
      tool_calls: JSON.stringify([
        { id, function: { name: 'fact_store', arguments: JSON.stringify({ action: 'add', content }) } },
      ]),
    },
    { role: 'tool', content: JSON.stringify({ fact_id: Number(id), status: 'added' }) },
  ]);
  return [{ role: 'user', content: user }, ...writes, { role: 'assistant', content: answer }].map((row) => ({
    ...row,
    session_id,
  }));
}

/** A bookshop's agent, with two customers who also share a group. Hannah Weiss is in every kind of place. */
export async function plantShop(home: string): Promise<void> {
  writeFiles(home, {
    'config.yaml': HOLOGRAPHIC_CONFIG,
    'memories/MEMORY.md': notesText(
      'The shop opens at nine; Hannah Weiss pays late; Tom Baker collects maps.',
      'Closed on Mondays',
    ),
    'skills/invoices/SKILL.md': skillText(
      'invoices',
      'Send the invoices.',
      'Print them.\nRemind Hannah Weiss twice.\nFile them.',
    ),
    'logs/agent.log': 'INFO message from Hannah Weiss\nINFO message from Tom Baker\n',
  });
  const facts = {
    1: 'Hannah Weiss has the account DE4471902835',
    2: 'She is allergic to walnuts',
    4: 'Collects first editions of poetry',
    5: 'Wants parcels left at the side door',
    6: 'Reads only crime novels',
  };
  await writeStore(join(home, 'memory_store.db'), (tx) => {
    add(tx, { content: facts[1], source: OWNER });
    add(tx, { content: facts[2], source: OWNER });
    add(tx, { content: 'The book club is led by Hannah Weiss', validFrom: '2025-01-01' });
    change(tx, { factId: 3, content: 'The book club is led by Tom Baker' });
    add(tx, { content: facts[4], source: from('hannah', '4242', 'Hannah Weiss') });
    // The store knows a group's session by whoever spoke first.
    add(tx, { content: facts[5], source: from('group', '7', 'Tom Baker') });
    add(tx, { content: facts[6], source: from('group', '7', 'Tom Baker') });
    add(tx, { content: 'Hanni owes forty euros' });
    add(tx, { content: 'Hannah Berg delivers on Fridays' });
    alias(tx, { entity: 'Hannah Weiss', alias: 'Hanni' });
  });
  mkdirSync(join(home, 'holographic-users'));
  for (const [id, name] of [
    ['4242', 'Hannah Weiss'],
    ['7', 'Tom Baker'],
  ] as const)
    await writeStore(join(home, `holographic-users/telegram-${id}.db`), (tx) =>
      add(tx, { content: 'Prefers to be reached by email', source: from(`old-${id}`, id, name) }),
    );

  const db = new Sqlite(
    writeChats(home, {
      sessions: [
        { id: 'owner', title: 'Accounts', system_prompt: 'Hannah Weiss pays late; Tom Baker collects maps.' },
        { id: 'hannah', source: 'telegram', title: 'Rare verse' },
        { id: 'tom', source: 'telegram', title: 'Parcels' },
        { id: 'group', source: 'telegram', title: 'Book club' },
      ],
      messages: [
        ...turn('owner', 'Hannah Weiss is a new customer. The rent is due tomorrow.', 'Noted.', {
          1: facts[1],
          2: facts[2],
        }),
        ...turn(
          'hannah',
          'I collect poetry. <b>My password is Tr0ub4dor&3xyz</b>',
          'Lovely. Tom Baker has sold us some.',
          { 4: facts[4] },
        ).map((row, at) =>
          at === 0
            ? { ...row, api_content: `${row.content}\n<memory-context>${facts[6]}</memory-context>` }
            : row,
        ),
        ...turn('hannah', 'Thanks a lot', 'You are welcome.'),
        ...turn('tom', 'Thanks a lot', 'You are welcome.'),
        ...turn('tom', 'How can you reach me?', 'Prefers to be reached by email'),
        ...turn('group', '[Tom Baker] Only crime for me', 'Crime it is.', { 6: facts[6] }),
        ...turn(
          'group',
          '[Replying to: "Only crime for me"]\n\n[Hannah Weiss] Side door, please',
          'Will do.',
          { 5: facts[5] },
        ),
      ].map((row, at) => ({ ...row, timestamp: 1790700000 + 60 * at })),
    }),
  );
  for (const column of ['user_id', 'chat_type', 'origin_json'])
    db.exec(`ALTER TABLE sessions ADD ${column} TEXT`);
  const identify = db.prepare(
    "UPDATE sessions SET user_id = ?, chat_type = ?, origin_json = json_object('user_name', ?) WHERE id = ?",
  );
  identify.run('4242', 'dm', 'Hannah Weiss', 'hannah');
  identify.run('7', 'dm', 'Tom Baker', 'tom');
  identify.run('7', 'group', 'Tom Baker', 'group');
  db.close();
}
