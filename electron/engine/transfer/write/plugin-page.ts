import type { Version } from '../../../../shared/facts.ts';
import { isWithheld } from '../../../../shared/findings.ts';
import { collapseWhitespace, trim } from '../../../../shared/unicode.ts';
import { countFacts } from '../../../sources/facts/statistics.ts';
import { linkedEntities, readHistory, type Store } from '../../../sources/facts/store/index.ts';
import { shareable } from './shareable.ts';

/** The plugin's tool cuts a text to this many characters, the last of them an ellipsis. */
export const CUT_AT = 500;
export const WITHHELD = ' (withheld from recall)';

/** The answer of the plugin's `export` action. */
export interface PluginPage {
  markdown: string;
  count: number;
  merged?: { fact_id: number; into: number; merged_at: string }[];
}

function oneLine(text: string): string {
  const characters = [...trim(collapseWhitespace(text))];
  return (characters.length > CUT_AT ? [...characters.slice(0, CUT_AT - 1), '…'] : characters).join('');
}

function sourceLine({ source, recordedOn }: Version): string {
  if (source.via === 'legacy') return 'source unknown';
  const chat = [source.platform, source.chatType, source.chatId].filter(Boolean).join(' ');
  const session = source.sessionId && `session ${source.sessionId}`;
  return [source.via, source.origin, chat, session, `recorded ${recordedOn}`].filter(Boolean).join(' · ');
}

/** These current facts, in the order given, in the plugin's layout. Secrets are masked and images inert. */
export function pluginPage(store: Store, factIds: number[]): PluginPage {
  const facts: string[] = [];
  const copies: string[] = [];
  const merged: PluginPage['merged'] = [];
  const total = store.read(() => {
    for (const factId of factIds) {
      const history = readHistory(store, factId);
      const version = history?.versions.find(({ status }) => status === 'current');
      if (!history?.fact || !version) continue;
      const { text, findings, label } = shareable(history.fact.content);
      const names = linkedEntities(store, factId).map(({ name }) => oneLine(label(name)));
      facts.push(
        `- #${factId} [${history.fact.trust.toFixed(2)}, ${oneLine(label(version.category))}] ${oneLine(text)}` +
          (isWithheld(findings) ? WITHHELD : '') +
          (names.length > 0 ? ` — ${names.sort().join(', ')}` : '') +
          `\n  _${oneLine(label(sourceLine(version)))}_`,
      );
      for (const { fromFactId, mergedAt } of history.mergedFrom) {
        const copy = readHistory(store, fromFactId)?.versions.find(({ status }) => status === 'merged');
        if (!copy) continue;
        const said = oneLine(shareable(copy.content).text);
        copies.push(`- #${fromFactId} → #${factId} (${mergedAt.slice(0, 10)}): ${said}`);
        merged.push({ fact_id: fromFactId, into: factId, merged_at: mergedAt });
      }
    }
    return countFacts(store);
  });
  const lines = [`# Holographic facts (${facts.length} of ${total})`, '', ...facts];
  if (copies.length > 0) lines.push('', '## Merged into the facts above', '', ...copies);
  return { markdown: lines.join('\n'), count: facts.length, ...(merged.length > 0 && { merged }) };
}
