import type { Archive, Row, Table } from './format.ts';

/** A fact with the copies merged into it. They go in together, or the plugin would forget the copies. */
export interface Family {
  factId: number;
  rows: { [Name in Table]?: Row<Name>[] };
}

export function groupBy<Item>(items: Item[], keyOf: (item: Item) => number): Map<number, Item[]> {
  const groups = new Map<number, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

export function familiesOf(archive: Archive): Family[] {
  const keeps = new Map(archive.fact_merges.map((merge) => [merge.from_fact_id, merge.into_fact_id]));
  const headOf = (row: { fact_id: number }): number => keeps.get(row.fact_id) ?? row.fact_id;
  const heads = new Map(archive.fact_versions.map((version) => [version.version_id, headOf(version)]));
  const facts = groupBy(archive.facts, headOf);
  const versions = groupBy(archive.fact_versions, headOf);
  const merges = groupBy(archive.fact_merges, (merge) => merge.into_fact_id);
  const confirmations = groupBy(archive.fact_confirmations, headOf);
  const links = groupBy(archive.fact_entities, headOf);
  const names = groupBy(archive.version_names, (name) => heads.get(name.version_id) ?? 0);
  return [...new Set([...facts.keys(), ...versions.keys()])]
    .sort((a, b) => a - b)
    .map((factId) => ({
      factId,
      rows: {
        facts: facts.get(factId),
        fact_versions: versions.get(factId),
        fact_merges: merges.get(factId),
        fact_confirmations: confirmations.get(factId),
        fact_entities: links.get(factId),
        version_names: names.get(factId),
      },
    }));
}
