const TOKEN =
  /\((?:\?(?::|<?[=!]))?|[)|]|\[(?:\\.|[^\]\\])*\]|\\(?:[ux][\da-f]{2,4}|.)|(?:[?*+]|\{[\d,]+\})\??|[^()|[\\?*+{^$.](?:[^()|[\\?*+{^$.]*(?![?*+{]))?|./g;
const QUANTIFIER = /^[?*+{]/;
const OPTIONAL = /^[?*]|^\{0/;
const NOT_LITERAL = /^[[\\^$.]/;

/** The length of the shortest cue, since that one is met most often. A set with no cue promises nothing. */
const rarity = (cues: string[]): number =>
  cues.length === 0 ? 0 : Math.min(...cues.map((cue) => cue.length * (cue > '\u2e80' ? 3 : 1)));

/** Reads alternatives up to the end of their group, and gives the best cues of each. */
function readGroup(tokens: string[]): string[] {
  const branches: string[][] = [];
  let best: string[] = [];
  for (let token = tokens.pop(); token !== undefined && token !== ')'; token = tokens.pop()) {
    if (token === '|') {
      branches.push(best);
      best = [];
      continue;
    }
    const cues = token.startsWith('(') ? readGroup(tokens) : NOT_LITERAL.test(token) ? [] : [token];
    const quantifier = QUANTIFIER.test(tokens.at(-1) ?? '') ? (tokens.pop() ?? '') : '';
    const isRequired = !OPTIONAL.test(quantifier) && !/^\(.*[=!]$/.test(token);
    if (isRequired && rarity(cues) > rarity(best)) best = cues;
  }
  branches.push(best);
  return branches.some((cues) => cues.length === 0) ? [] : branches.flat();
}

/** Every match of `pattern` holds one of these. Empty if no such list can be given. */
export const cuesOf = (pattern: RegExp): string[] => readGroup((pattern.source.match(TOKEN) ?? []).reverse());
