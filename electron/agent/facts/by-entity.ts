// The actions that find facts by the names in them.
import { factIdsOf } from '../../../shared/entries.ts';
import type { Fact } from '../../../shared/facts.ts';
import { Failure } from '../../../shared/failure.ts';
import { collapseWhitespace, trim } from '../../../shared/unicode.ts';
import type { Memory } from '../../engine/memory.ts';
import { retrieve } from '../../engine/search/retrieve.ts';
import {
  findEntity,
  linkedFacts,
  readFact,
  relatedFacts,
  type Store,
} from '../../sources/facts/store/index.ts';
import { mentions } from '../../sources/facts/store/known-names.ts';
import type { Session } from '../session.ts';
import type { Answer } from '../tool.ts';
import { type Action, reading } from './action.ts';
import { type Args, required } from './arguments.ts';
import type { Found } from './finding.ts';
import { hits, minTrustOf, NO_HITS, searchPresent } from './finding.ts';

type Finder = (memory: Memory, names: string[], args: Args, session: Session) => Promise<Answer>;

function byNames(argument: 'entity' | 'entities', find: Finder): Action {
  return (args, session) => {
    if (args.as_of || args.believed_on) {
      throw new Failure('invalid', `${args.action} sees only the present. Use search or list with as_of.`);
    }
    const names = [required(args, argument)].flat().map((name) => trim(collapseWhitespace(name)));
    if (names.length === 0 || names.includes(''))
      throw new Failure('invalid', `${argument} must not be empty.`);
    return reading(NO_HITS, (memory) => find(memory, names, args, session))(args, session);
  };
}

function passing(store: Store, factIds: number[], args: Args, session: Session): Fact[] {
  const minTrust = minTrustOf(args, session);
  return store
    .read(() => factIds.flatMap((factId) => readFact(store, factId) ?? []))
    .filter(({ trust, category }) => trust >= minTrust && (!args.category || category === args.category));
}

const byTrustThenRecency = (facts: Fact[]): Found[] =>
  facts
    .sort((a, b) => b.trust - a.trust || b.updatedAt.localeCompare(a.updatedAt) || b.factId - a.factId)
    .map((fact) => ({ fact, score: fact.trust }));

/** Facts that are linked to the name or, if no entity has it, that hold it as a word. */
async function factsNaming(memory: Memory, name: string): Promise<number[]> {
  const entity = findEntity(memory.facts.store, name);
  if (entity) return linkedFacts(memory.facts.store, entity.entityId);
  const { rows } = await retrieve(memory, { search: name });
  return factIdsOf(rows.filter(({ content }) => mentions(content, [name])).map(({ ref }) => ref));
}

export const probe = byNames('entity', async (memory, [name = ''], args, session) => {
  if (!findEntity(memory.facts.store, name)) return searchPresent(memory, args, session, name);
  const facts = passing(memory.facts.store, await factsNaming(memory, name), args, session);
  return hits(memory, args, session, byTrustThenRecency(facts));
});

export const reason = byNames('entities', async (memory, names, args, session) => {
  let common: number[] | undefined;
  for (const name of names) {
    const naming = new Set(await factsNaming(memory, name));
    common = common?.filter((factId) => naming.has(factId)) ?? [...naming];
  }
  return hits(
    memory,
    args,
    session,
    byTrustThenRecency(passing(memory.facts.store, common ?? [], args, session)),
  );
});

export const related = byNames('entity', async (memory, [name = ''], args, session) => {
  const { store } = memory.facts;
  // Vectors are made from an entity's own name, never from an alias.
  const near = await relatedFacts(store, findEntity(store, name)?.name ?? name);
  const similarities = new Map(near.map(({ factId, similarity }) => [factId, similarity]));
  const found = passing(store, [...similarities.keys()], args, session)
    .map((fact) => ({ fact, score: (((similarities.get(fact.factId) ?? 0) + 1) / 2) * fact.trust }))
    .sort((a, b) => b.score - a.score);
  return found.length > 0 ? hits(memory, args, session, found) : searchPresent(memory, args, session, name);
});
