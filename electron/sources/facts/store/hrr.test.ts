import { describe, expect, it } from 'vitest';
import { copyReferenceStore, lacksReferenceData } from '../../../testing/needs.ts';
import { atom, bind, encodeFact, encodeText, fromBlob, type Phases, similarity, toBlob } from './hrr.ts';
import { add, readVector, relatedFacts } from './index.ts';
import { Driver } from './testing/driver.ts';
import { expectSound } from './testing/invariants.ts';
import { addFacts } from './testing/stores.ts';

const expectAngles = (phases: Phases | undefined, angles: number[]): void =>
  expect([...(phases ?? [])]).toEqual(angles.map((angle) => expect.closeTo(angle, 5)));

const BEES = [1.456698, 1.967773, 3.984711, 1.42024];

describe('vectors', () => {
  it("match the plugin's published values", () => {
    expectAngles(atom('kettle', 4), [0.139496, 1.628033, 3.084835, 1.820356]);
    expectAngles(encodeText('Tea, (green) TEA café!', 4), [1.172052, 5.603962, 3.738122, 4.06554]);
    expectAngles(encodeFact('Nora Vance keeps bees.', ['Nora Vance'], 4), BEES);
    expect(encodeFact('Nora Vance keeps bees.', ['Nora Vance'], 1024)[1023]).toBeCloseTo(4.762183, 5);
    expect(similarity(encodeText('...', 64), atom('__hrr_empty__', 64))).toBeCloseTo(1);
  });

  it('keep their distances when bound to one role', () => {
    const [a, b, role] = [atom('a', 64), atom('b', 64), atom('role', 64)];
    expect(similarity(bind(a, role), bind(b, role))).toBeCloseTo(similarity(a, b));
    expect(similarity(bind(a, role), a)).toBeLessThan(0.5);
  });

  it('are read in both stored forms, and in no other', () => {
    expectAngles(fromBlob(Buffer.from('485252311375ba3ffcdffb3f80057f406fcab53f', 'hex')), BEES);
    expectAngles(fromBlob(toBlob(Float64Array.from(BEES))), BEES);
    expect([null, 'text', Buffer.alloc(9)].map(fromBlob)).toEqual([undefined, undefined, undefined]);
  });

  it("take their width from the file's mark, else its other vectors, else the setting", async () => {
    const marked = new Driver({ hrrDim: 32 });
    await addFacts(marked.store, 'tea');
    const unmarked = new Driver({ generation: 'bundled', hrrDim: 32 });
    await addFacts(unmarked.store, 'tea');
    const later = new Driver({ hrrDim: 64 }, unmarked.store.path);
    await addFacts(later.store, 'coffee');
    expect([readVector(marked.store, 1)?.length, readVector(later.store, 2)?.length]).toEqual([1024, 32]);
  });

  it('find the facts in which a name plays a part', async () => {
    const d = new Driver();
    await addFacts(d.store, 'Nora Vance keeps bees', 'Omar Reid bakes rye bread', 'ferries run late');
    await d.run(add, { content: 'The hives need paint', entities: ['Nora Vance'] });
    d.raw('UPDATE facts SET hrr_vector = NULL WHERE fact_id = 2');
    const ids = async (name: string, among?: number[]): Promise<number[]> =>
      (await relatedFacts(d.store, name, { among })).map(({ factId }) => factId).sort();
    expect([
      await ids('nora vance'),
      await ids('Nora Vance', [4]),
      await ids('ferries'),
      await ids('kettle'),
    ]).toEqual([[1, 4], [4], [3], []]);
  });

  it.skipIf(lacksReferenceData()).each(['bundled.db', 'lived-in.db'])(
    'agree with every one in %s',
    (name) => {
      expectSound(new Driver({}, copyReferenceStore(name)).store);
    },
  );
});
