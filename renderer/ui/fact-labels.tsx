import type { LucideIcon } from 'lucide-react';
import { BookOpen, EyeOff, Layers, NotebookPen, ShieldAlert, Table2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { EntryKind, Ref } from '../../shared/entries.ts';
import { countByKindInWords, factIdOf, kindOfRef } from '../../shared/entries.ts';
import { CATEGORIES, type Provenance } from '../../shared/facts.ts';
import type { Withholding } from '../../shared/findings.ts';
import { type Finding, isDangerous, isKeptBack } from '../../shared/findings.ts';
import type { DocumentRow } from '../../shared/listing.ts';
import { Badge } from './notices.tsx';

const CATEGORY_NAMES = new Map([
  ['user_pref', 'Preference'],
  ['project', 'Project'],
  ['tool', 'Tool'],
  ['general', 'General'],
]);

/** Other writers may use any category. It keeps their spelling. */
export const categoryName = (category: string): string => CATEGORY_NAMES.get(category) ?? category;

export const CATEGORY_OPTIONS = CATEGORIES.map((id) => ({ id, label: categoryName(id) }));

const SOURCE_NAMES = new Map([
  ['cli', 'Terminal'],
  ['mcp', 'MCP'],
  ['legacy', 'Unknown'],
  ['auto_extract', 'Extracted'],
  ['mirror', 'Notes'],
  ['whatsapp', 'WhatsApp'],
]);

/** For a platform or a `via`. */
export const sourceName = (key: string): string =>
  SOURCE_NAMES.get(key) ?? key.charAt(0).toUpperCase() + key.slice(1);

export const sourceOf = (source: Provenance): string =>
  sourceName(source.platform ?? source.via ?? 'unknown');

/** "Slack, Mei". */
export const whoWrote = (source: Provenance): string =>
  source.via === 'legacy' || !(source.via ?? source.platform)
    ? 'Source unknown'
    : [sourceOf(source), source.userName].filter(Boolean).join(', ');

export const reasonsOf = (findings: readonly Finding[]): string[] => [
  ...new Set(findings.map(({ reason }) => reason)),
];

/** Marks a quarantined text. `withholds` is whether the agent's provider withholds anything at all. */
export function QuarantineBadge(props: { findings: readonly Finding[]; withholds: Withholding }): ReactNode {
  const blocked = props.findings.some(({ kind }) => kind === 'blocked');
  const withheld = blocked || isKeptBack(props.findings, props.withholds);
  const dangerous = isDangerous(props.findings);
  if (!withheld && !dangerous) return null;
  return (
    <Badge
      tone={withheld ? 'warning' : 'danger'}
      icon={withheld ? EyeOff : ShieldAlert}
      title={reasonsOf(props.findings).join('\n')}
    >
      {blocked ? 'Blocked' : withheld ? 'Withheld' : 'Dangerous'}
    </Badge>
  );
}

export const KIND_LABELS: Record<EntryKind, { one: string; many: string; icon: LucideIcon }> = {
  fact: { one: 'Fact', many: 'Facts', icon: Layers },
  note: { one: 'Note', many: 'Notes', icon: NotebookPen },
  skill: { one: 'Skill', many: 'Skills', icon: BookOpen },
  row: { one: 'LanceDB row', many: 'LanceDB rows', icon: Table2 },
};

/** "MEMORY.md", or "Skill deploy-site". */
export const placeOf = ({ kind, place }: DocumentRow): string =>
  kind === 'skill' ? `Skill ${place}` : place;

/** "Fact #12", "Note" or "Skill". */
export function titleOf(ref: Ref): string {
  const factId = factIdOf(ref);
  return factId === undefined ? KIND_LABELS[kindOfRef(ref)].one : `Fact #${factId}`;
}

/** A fact ends, and a note leaves its file. */
export function describeEnded(refs: Ref[]): string {
  const facts = refs.filter((ref) => kindOfRef(ref) === 'fact');
  const notes = refs.filter((ref) => kindOfRef(ref) !== 'fact');
  if (notes.length === 0) return `Ended ${countByKindInWords(facts)}`;
  return `${facts.length > 0 ? `Ended ${countByKindInWords(facts)} and removed` : 'Removed'} ${countByKindInWords(notes)}`;
}
