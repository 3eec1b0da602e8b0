import { z } from 'zod';
import type { Finding } from '../findings.ts';
import { LIMITS } from '../limits.ts';
import { call, id, memory, name, store } from './call.ts';
import type { Undoable } from './undo.ts';

/** A name that is a secret in one of its facts comes masked, and so does such an alias. */
export interface EntityRow {
  entityId: number;
  name: string;
  /** How many current facts are linked to it. */
  facts: number;
  aliases: string[];
  /** Those that a fact states as "X aka Y". They last only while a fact does. */
  textAliases: string[];
  /** It was only guessed, from the capitals or quotes of a single fact. */
  provisional: boolean;
}

export interface EntityList {
  /** Those with the most facts first, and at most one page of them. */
  entities: EntityRow[];
  matches: number;
  total: number;
}

export interface EntityFact {
  factId: number;
  content: string;
  category: string;
  trust: number;
  findings: Finding[];
}

export interface EntityDetail extends EntityRow {
  /** The most trusted first. */
  shown: EntityFact[];
}

const target = { store, entityId: id };

export const entityCalls = {
  'entities.list': call({ ...memory, search: name.optional() }).returns<EntityList>(),
  /** Null once the entity is gone. */
  'entities.detail': call({
    ...memory,
    entityId: id,
    limit: id.max(LIMITS.batch),
  }).returns<EntityDetail | null>(),
  /** If another entity has that name, the two become one. That fails as `unconfirmed` without `join`. */
  'entities.alias': call({ ...target, alias: name, join: z.boolean().optional() }).returns<
    { joined: boolean } & Undoable
  >(),
  /** Its facts stay linked. An alias that a fact's text states is refused. */
  'entities.removeAlias': call({ ...target, alias: name }).returns<Undoable>(),
  'entities.rename': call({ ...target, name }).returns<null>(),
  /** Its facts stay. */
  'entities.delete': call(target).returns<{ scrub: 'done' | 'pending' }>(),
};
