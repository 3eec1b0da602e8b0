import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isFailure } from '../../../shared/failure.ts';
import { FUZZ_SCALE } from '../../testing/fuzz-scale.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { parseAddress } from './address.ts';
import { decodeElement, redactedElement } from './elements.ts';
import { keyOf, parseKey } from './keys.ts';
import { locate, messageIds } from './message-ids.ts';
import { loadConversationSettings } from './settings.ts';

const runs = { seed: 5, numRuns: 300 * FUZZ_SCALE };
const from = (...pieces: string[]): fc.Arbitrary<string> =>
  fc.string({
    unit: fc.oneof(
      { weight: 4, arbitrary: fc.constantFrom(...pieces) },
      fc.string({ unit: 'binary', maxLength: 2 }),
    ),
    maxLength: 24,
  });

/** Only an expected failure may come out. */
function attempt<T>(work: () => T): T | string {
  try {
    return work();
  } catch (error) {
    if (isFailure(error)) return error.message;
    throw error;
  }
}

it('reads any name back from the bytes of its key, so no two collide', () => {
  const part = from(':', '%', '%3A', '%25', '%D800', '\ud800', '\udc00', '*');
  const property = fc.property(part, part, (agent, connectionId) => {
    const stored = Buffer.from(keyOf({ agent, connectionId })).toString();
    expect(parseKey(stored)).toMatchObject({ agent, connectionId });
  });
  fc.assert(property, runs);
});

it('decodes any element, and redacts it to a message that the agent can read', () => {
  const content = fc.oneof(fc.jsonValue(), from('Question: ', 'Pregunta: ', '\n', ' ', '[Tool calls]\n'));
  const record = fc.record({
    role: fc.oneof(fc.constant('user'), fc.jsonValue()),
    content,
    at: fc.jsonValue(),
  });
  const raw = fc.oneof(
    fc.string(),
    fc.json(),
    record.map((value) => JSON.stringify(value)),
  );
  const property = fc.property(raw, (element) => {
    const { text, content, role } = decodeElement(element, 'hologram');
    expect(content).toContain(text);
    expect(decodeElement(redactedElement(element, 'hologram'), 'hologram')).toMatchObject({
      role,
      kind: 'redacted',
    });
  });
  fc.assert(property, runs);
});

it('finds a message after any trim and append, and never takes a different one for it', () => {
  const list = (minLength: number) =>
    fc.array(fc.constantFrom('a', 'b', 'c', 'd'), { minLength, maxLength: 8 });
  const property = fc.property(list(1), list(0), fc.nat(), fc.nat(8), (before, appended, pick, trimmed) => {
    const index = pick % before.length;
    const after = [...before, ...appended].slice(trimmed);
    const found = attempt(() => locate(after, [messageIds(before)(index)]));
    if (typeof found === 'string') expect(trimmed).toBeGreaterThan(index);
    else expect(found.map((at) => after[at])).toEqual([before[index]]);
    if (trimmed === 0) expect(found).toEqual([index]);
  });
  fc.assert(property, runs);
});

it('never shows the password of an address', () => {
  const property = fc.property(from('/', '#', '?', '@', ':', '%', '1', '\\', ' '), (noise) => {
    expect(attempt(() => parseAddress(`redis://ann:${noise}hunter2@cache.test:7000`).label)).not.toContain(
      'hunter2',
    );
  });
  fc.assert(property, runs);
});

it('reads any pack, or says what is wrong with it', () => {
  const pack = join(scratchFolder(), 'agent-pack.yaml');
  const source = from(
    'memory:',
    '\n',
    '  ',
    'window: ',
    'backend: ',
    'redis',
    '8',
    '${',
    '}',
    '&a ',
    '*a',
    '<<: ',
    '[',
    '!!',
  );
  const property = fc.property(source, (text) => {
    writeFileSync(pack, text);
    const result = attempt(() => loadConversationSettings({ pack, env: {} }));
    if (typeof result === 'string') expect(result).toContain(pack);
    else expect(result.window).toBeGreaterThanOrEqual(0);
  });
  fc.assert(property, runs);
});

it('gets through millions of repeats, which a quadratic parser would not', () => {
  for (const unit of ['Question: ', ' ', '\n', '%', '[', ':']) {
    const long = unit.repeat(1_000_000);
    const element = JSON.stringify({ role: 'user', content: `Question: ${long}x` });
    expect(decodeElement(element, 'hologram').kind).toBe('message');
    expect(decodeElement(long, 'hologram').kind).toBe('unreadable');
    expect(parseKey(`chat:history:${long}`)?.layout).toBe('hologram');
  }
});
