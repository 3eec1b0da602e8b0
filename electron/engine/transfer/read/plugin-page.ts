import { LIMITS } from '../../../../shared/limits.ts';
import { codePoints, trim } from '../../../../shared/unicode.ts';
import { extractNames, mentions, nameProblem } from '../../../sources/facts/store/index.ts';
import { counted } from '../wording.ts';
import { CUT_AT, WITHHELD } from '../write/plugin-page.ts';
import { assertCount, categoryNamed, type ImportedFact, type Listed, placeOf } from './candidate.ts';

const TITLE = /^# Holographic facts \((\d+) of (\d+)\)/;
const FACT = /^\s*[-*+] #(\d+) \[(\d[.,]\d+), ([^\]]{0,200})\] /;
/** A source line, a heading, or a copy that was merged into a fact above. */
const NO_FACT = /^(_|#|[-*+] #\d+ → |$)/;
const DASH = ' — ';
const ENDS_SENTENCE = /[.!?。！？…]$/;

export const isPluginPage = (lines: string[]): boolean =>
  lines.slice(0, 20).some((line) => TITLE.test(line) || FACT.test(line));

/**
 * The plugin puts a dash between a text and its names, and texts have dashes too. What follows the
 * last one is taken for names only if it could be, and the text ends there or mentions one of them.
 */
function splitNames(line: string): { text: string; names: string[] } {
  const at = line.lastIndexOf(DASH);
  if (at < 0 || line.length > 4 * LIMITS.factText) return { text: line, names: [] };
  const text = line.slice(0, at);
  const names = line.slice(at + DASH.length).split(', ');
  const possible = names.every((name) => !nameProblem(name, true));
  const ended = (ENDS_SENTENCE.test(text) || text.endsWith(WITHHELD)) && !ENDS_SENTENCE.test(line);
  const mentioned = ENDS_SENTENCE.test(line)
    ? names.every((name) => mentions(text, [name]))
    : mentions(text, names);
  return possible && (ended || mentioned) ? { text, names } : { text: line, names: [] };
}

export function readPluginPage(lines: string[]): Listed {
  const candidates: ImportedFact[] = [];
  const notices: string[] = [];
  let others = 0;
  for (const [at, line] of lines.entries()) {
    const [, shown, total] = TITLE.exec(line) ?? [];
    if (Number(shown) < Number(total))
      notices[0] = `The export lists only ${shown} of its store's ${total} facts.`;
    const [head, id, trust = '', category = ''] = FACT.exec(line) ?? [];
    if (head === undefined) {
      if (!NO_FACT.test(trim(line))) others++;
      continue;
    }
    const { text, names } = splitNames(trim(line.slice(head.length)));
    const content = text.endsWith(WITHHELD) ? text.slice(0, -WITHHELD.length) : text;
    // Spaces before the ellipsis are dropped, so a cut text may be a little shorter.
    const cut = content.endsWith('…') && Math.abs(codePoints(content) - CUT_AT) <= 2;
    const found = names.length > 0 ? extractNames(content).names : [];
    candidates.push({
      place: placeOf(at),
      content,
      category: categoryNamed(category),
      trust: Number(trust.replace(',', '.')),
      entities: names.filter((name) => !found.includes(name)),
      formerId: Number(id),
      problem: cut ? `The export cut it short at ${CUT_AT} characters.` : undefined,
    });
    assertCount(candidates.length);
  }
  if (others > 0)
    notices.push(`Only the plugin's own items are read: ${counted(others, 'other line')} left out.`);
  return { format: 'plugin', candidates, notices };
}
