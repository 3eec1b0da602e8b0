// Entities as a person sees and edits them.

import type { EntityDetail, EntityList, EntityRow } from '../../shared/contract/entities.ts';
import { Failure } from '../../shared/failure.ts';
import { maskName, type ScreenedText } from '../../shared/findings.ts';
import { LIMITS } from '../../shared/limits.ts';
import { screen } from '../safety/screen.ts';
import { entitiesNamed, summaryOf } from '../sources/facts/store/entities.ts';
import { tidyName } from '../sources/facts/store/extract-names.ts';
import * as store from '../sources/facts/store/index.ts';
import * as writes from '../sources/facts/writes.ts';
import { fold } from '../text/fold.ts';
import type { Engine } from './engine.ts';
import type { Memory } from './memory.ts';
import { flaggedFacts } from './quarantine.ts';

/** A name that was only guessed, from the capitals or quotes of a single fact. */
export const isProvisional = ({ declared, facts, aliases }: store.EntitySummary): boolean =>
  !declared && facts < 2 && aliases.length === 0;

/** Returns a function that makes an entity's row, with any name that is a secret in its facts masked. */
async function rowMaker(memory: Memory): Promise<(entity: store.EntitySummary) => EntityRow> {
  const factIds = await flaggedFacts(memory);
  const flaggedOf = new Map<number, ScreenedText[]>();
  memory.facts.store.read(() => {
    for (const factId of factIds) {
      const content = store.readFact(memory.facts.store, factId)?.content ?? '';
      const text = { content, findings: screen(content) };
      for (const { entityId } of store.linkedEntities(memory.facts.store, factId)) {
        const texts = flaggedOf.get(entityId) ?? [];
        texts.push(text);
        flaggedOf.set(entityId, texts);
      }
    }
  });
  return (entity) => {
    const mask = (name: string): string => maskName(name, flaggedOf.get(entity.entityId) ?? []);
    return {
      entityId: entity.entityId,
      name: mask(entity.name),
      facts: entity.facts,
      aliases: entity.aliases.map(mask),
      textAliases: entity.textAliases.map(mask),
      provisional: isProvisional(entity),
    };
  };
}

export async function listEntities(memory: Memory, search = ''): Promise<EntityList> {
  if (!memory.hasFacts) return { entities: [], matches: 0, total: 0 };
  const toRow = await rowMaker(memory);
  const all = store.readEntities(memory.facts.store).map(toRow);
  const wanted = fold(search.trim());
  const isMatch = ({ name, aliases, textAliases }: EntityRow): boolean =>
    [name, ...aliases, ...textAliases].some((spelling) => fold(spelling).includes(wanted));
  const { compare } = new Intl.Collator('en');
  const matches = (wanted ? all.filter(isMatch) : all).sort(
    (a, b) => b.facts - a.facts || compare(a.name, b.name),
  );
  return { entities: matches.slice(0, LIMITS.page), matches: matches.length, total: all.length };
}

export async function readEntity(
  memory: Memory,
  entityId: number,
  limit: number,
): Promise<EntityDetail | null> {
  const toRow = await rowMaker(memory);
  return memory.facts.store.read(() => {
    const entity = store.entityById(memory.facts.store, entityId);
    if (!entity) return null;
    const shown = store
      .factsOfEntity(memory.facts.store, entityId, limit)
      .map(({ factId, content, category, trust }) => ({
        factId,
        content,
        category,
        trust,
        findings: screen(content),
      }));
    return {
      ...toRow(summaryOf(memory.facts.store, entity, store.linkedFacts(memory.facts.store, entityId).length)),
      shown,
    };
  });
}

function nameOf(tx: store.Tx, entityId: number): string {
  const entity = store.entityById(tx.store, entityId);
  if (!entity) throw new Failure('not_found', 'That name is no longer in this memory.');
  return entity.name;
}

export function aliasEntity(
  tx: store.Tx,
  { entityId, alias, join }: { entityId: number; alias: string; join?: boolean | undefined },
): { joined: boolean } {
  const entity = nameOf(tx, entityId);
  if (!join && entitiesNamed(tx.store, tidyName(alias)).some((other) => other.entityId !== entityId)) {
    throw new Failure(
      'unconfirmed',
      'That is already a name of its own. Joining the two moves its facts here, and cannot be undone.',
    );
  }
  return { joined: writes.alias(tx, { entity, alias }).merged.length > 0 };
}

export const renameEntity = (
  tx: store.Tx,
  { entityId, name }: { entityId: number; name: string },
): store.Renamed => writes.rename(tx, { entity: nameOf(tx, entityId), name });

export async function deleteEntity(memory: Memory, entityId: number): Promise<store.ScrubState> {
  await memory.facts.write((tx) => store.deleteEntity(tx, { entity: nameOf(tx, entityId) }));
  return memory.facts.forgetting.scrub();
}

/** Asked before an alias is added or removed. Returns what takes that back. */
export function aliasReversal(
  engine: Engine,
  { store: path, entityId, alias }: { store: string; entityId: number; alias: string },
): () => Promise<void> {
  const restore = store.aliasRestorer(engine.facts(path).store, entityId, alias);
  return () => engine.facts(path).write(restore);
}
