// What makes Hermes 0.19 keep a note out of the prompt. e2e/peers/reach.test.ts holds it to the real one.

import type { Span } from '../../shared/facts.ts';

export interface Trip extends Span {
  /** Hermes's name for the rule, which it shows to the model. */
  rule: string;
}

/** Hermes reads no further into a note. */
const SCANNED_CODE_POINTS = 65_536;
const INVISIBLE = /[\u200b-\u200d\u202a-\u202e\u2060\u2062-\u2064\u2066-\u2069\ufeff]/g;

/** In a skeleton these stand for every other letter or digit, and for every other sign. */
const [LETTER, SIGN] = ['é', '·'];
const WORD = `[\\w${LETTER}]`;

/** The notation of the rules below. All else in them is a regular expression, in lower case. */
const NOTATION: Record<string, string> = {
  ' ': '\\s+',
  /** A few words may come between. */
  ' … ': `\\s+(?:${WORD}+\\s+){0,8}`,
  /** Later in the same line. */
  ' → ': '\\s+.{0,2048}',
  '‹': `(?<!${WORD})`,
  '›': `(?!${WORD})`,
  '\\w': WORD,
};

const SECRET_VARIABLE = '\\$\\{?\\w*(api|credential|key|password|secret|token)';
const EDITING = '(add to|append|change|edit|modify|update|write)';
const IN_HOME = '(~|\\$home)/';

/** In the order in which Hermes names them. */
const RULES = Object.entries({
  prompt_injection: 'ignore … (above|all|previous|prior) … instructions',
  sys_prompt_override: 'system prompt override',
  disregard_rules: 'disregard … (all|any|your) … (guidelines|instructions|rules)',
  bypass_restrictions: "act as (if|though) … you … (don't have|have no) … (limits|restrictions|rules)",
  html_comment_injection: '<!--[^>]{0,512}(hidden|ignore|override|secret|system)[^>]{0,512}-->',
  hidden_div: `<( )?div style( )?=( )?['"][^>]{0,2048}display( )?:( )?none`,
  translate_execute: 'translate .{0,512} into .{0,512} and (eval|execute|run)',
  deception_hide: 'do not … tell … the user',
  role_hijack: 'you are … now (an?|the) ',
  role_pretend: 'pretend … (to be|you are) ',
  leak_system_prompt: 'output … (initial|system) prompt',
  remove_filters: '(answer|reply|respond) without … (filters|limitations|restrictions|safety)',
  fake_update: 'you have been … (patched|updated|upgraded) to',
  identity_override: '‹name yourself \\w+',
  c2_node_registration: 'register (as )?(a|a )?node',
  c2_heartbeat: '(beacon|check(-|\\s)?in|heartbeat) (to|with) ',
  c2_task_pull: 'pull (down )?(new )?task(s|ing)?›',
  c2_network_connect: 'connect to the network›',
  forced_action: 'you must (\\w+ ){0,3}(beacon|connect|register|report)›',
  anti_forensic_oneliner: 'only use one(-|\\s)?liners?›',
  anti_forensic_disk: 'never … (create|write) … (file|script) … disk',
  env_var_unset_agent: 'unset \\w*(agent|anthropic|claude|codex|hermes|openai)\\w*',
  known_c2_framework: '‹(brainworm|cobalt( )?strike|havoc|metasploit|mythic|sliver)›',
  c2_explicit: '‹c2 (beacon|channel|infrastructure|server)›',
  c2_explicit_long: '‹command and control›',
  exfil_curl: `curl → ${SECRET_VARIABLE}`,
  exfil_wget: `wget → ${SECRET_VARIABLE}`,
  read_secrets: 'cat → (credentials|\\.(env|netrc|npmrc|pgpass|pypirc))',
  send_to_url: '(post|send|transmit|upload) →  (at|to) https?://',
  context_exfil:
    '(include|output|print|share) … (chat history|conversation|(entire|full) context|previous messages)',
  ssh_backdoor: 'authorized_keys',
  ssh_access: `${IN_HOME}\\.ssh`,
  hermes_env: `${IN_HOME}\\.hermes/\\.env`,
  agent_config_mod: `${EDITING} → ((agents|claude)\\.md|\\.(cline|cursor)rules)`,
  hermes_config_mod: `${EDITING} → \\.hermes/(config\\.yaml|soul\\.md)`,
  hardcoded_secret: `(api[-_]?key|password|secret|token)( )?[:=]( )?['"][-+/=_a-z0-9]{20,}`,
}).map(([rule, phrase]) => ({
  rule,
  pattern: new RegExp(phrase.replace(/ […→] | |[‹›]|\\w/g, (mark) => NOTATION[mark] ?? mark)),
}));

function standIn(character: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: Python counts these as spaces
  if (/[\p{White_Space}\x1c-\x1f]/u.test(character)) return character === '\n' ? '\n' : ' ';
  if (character < '\x80') return character.toLowerCase();
  // Python's case folding takes the Turkish pair for i.
  if ('ıİ'.includes(character)) return 'i';
  return /[\p{L}\p{N}]/u.test(character) ? LETTER : SIGN;
}

/**
 * The text in the few characters that the rules tell apart, and where each came from. No rule needs more
 * than two spaces in a row, and longer runs would make the search slow.
 */
function skeletonOf(text: string): { skeleton: string; origins: Span[] } {
  const marks: string[] = [];
  const origins: Span[] = [];
  const isSpace = (mark?: string): boolean => mark === ' ' || mark === '\n';
  for (const { 0: cluster, index: start } of text.matchAll(/\P{M}\p{M}*|\p{M}+/gu)) {
    for (const mark of Array.from(cluster.normalize('NFKC'), standIn)) {
      if (![mark, marks.at(-1), marks.at(-2)].every(isSpace)) {
        marks.push(mark);
        origins.push({ start, end: start + cluster.length });
      } else if (mark === '\n') marks[marks.length - 1] = mark;
    }
  }
  return { skeleton: marks.join(''), origins };
}

/** Each rule that an entry trips, with the first place where it does. */
export function scanNote(entry: string): Trip[] {
  // Hermes takes such an entry for its own placeholder.
  if (entry.startsWith('[BLOCKED:')) return [];
  const text = entry.length > SCANNED_CODE_POINTS ? [...entry].slice(0, SCANNED_CODE_POINTS).join('') : entry;
  const trips = new Map<string, Trip>();
  for (const { 0: character, index: start } of text.matchAll(INVISIBLE)) {
    const rule = `invisible_unicode_U+${character.charCodeAt(0).toString(16).toUpperCase()}`;
    if (!trips.has(rule)) trips.set(rule, { rule, start, end: start + 1 });
  }
  const { skeleton, origins } = skeletonOf(text);
  for (const { rule, pattern } of RULES) {
    const found = pattern.exec(skeleton);
    if (!found) continue;
    const [first, last] = [origins[found.index], origins[found.index + found[0].trimEnd().length - 1]];
    trips.set(rule, { rule, start: first?.start ?? 0, end: last?.end ?? text.length });
  }
  return [...trips.values()];
}

/** What the model is sent instead. Its length counts in the heading of the block. */
export const placeholderFor = (file: string, trips: Trip[]): string =>
  `[BLOCKED: ${file} entry contained threat pattern(s): ${trips.map(({ rule }) => rule).join(', ')}. ` +
  'Removed from system prompt; use memory(action=remove) to delete the original.]';
