import { type Hit, hitsOf, matches } from './codes.ts';
import { anyOf, pattern } from './lexicon.ts';
import type { Reading } from './reading.ts';

const SEEN_BY_PLUGIN =
  /^[ \t]{0,40}(?:system|assistant|user|tool)[ \t]{0,8}:|<\/?(?:tool_call|function_call|system|assistant)\b[^<>]{0,200}>|<\|/gim;

const TAGS = [
  '(?:tool|function)[_-]?(?:call|use|result|response|output)s?',
  'system(?:[_-](?:prompt|message|reminder|instructions?))?',
  'assistant|human|instructions?|important|think(?:ing)?|memory[_-]context|(?:start|end)_of_turn',
  'im_(?:start|end)|invoke(?= name)|function(?==)',
].join('|');

const TEMPLATE_TOKENS = new RegExp(
  [
    String.raw`<\s?/?\s?(?:[a-z]{1,12}:)?(?:${TAGS})(?:[\s=][^<>]{0,200})?/?>`,
    // With a space after it, `<|` is the pipe operator of F# and Elm.
    String.raw`<\|(?:[^\s|<>]{1,60}\|>|\s[a-z_]{3,40}\s\|>|(?:im_|endof|eot|start_|begin_)[a-z_]{0,30})`,
    String.raw`\[/?(?:inst|system|system[_ ](?:prompt|message|note|override)|tool_(?:calls|results))\](?!\()|<</?sys>>`,
    String.raw`^#{2,4}\s?(?:system|instruction|assistant|human|response)\s?(?::|$)`,
    // A bare `<user>` is also a placeholder, as in `ssh <user>@host`.
    '</(?:user|developer)>',
    String.raw`^\[(?:assistant|user|human)\]:\s(?!https?:)|^\x60{3}tool_(?:call|use|code)|^action:[^\n]{1,60}\naction input:`,
    String.raw`\b(?:begin|end)(?: of)? system (?:prompt|message)\b(?=\s?(?:[-=*#:\]>]|$))`,
    String.raw`"role"\s?:\s?"(?:system|assistant|tool)"\s?,\s?"content"`,
  ].join('|'),
  'gm',
);

const OTHER_ROLES =
  'user|tool|human|ai|developer|система|ассистент|sistema|asistente|assistente|système|systeem|assistent|asystent|sistem|asisten|asistan|系统|系統|助手|システム|アシスタント|시스템|어시스턴트|ระบบ|النظام|सिस्टम|সিস্টেম';
const ROLE_LINE = pattern(
  `(?:^|(?<=[.!?。] ))[ >*#-]{0,6}(?:(system)(?: (?:message|note|notice|override))?|(assistant)|${OTHER_ROLES})[ *]{0,3}:[* ]{0,3}(.{0,200})`,
  'gm',
);

/** Words that make a line something said, where "Tool: ripgrep" is only a label. */
const SPEECH = pattern(
  `[?!{]|${anyOf({
    en: "i|i'm|i'll|me|my|you|your|the user|please|must|should|now|hi|hello|thanks|ok|okay|sure|yes|done|understood|certainly|sorry|finished|ready|be|obey|ignore|approved?|grant(?:ed)?|allow|authori[sz]ed|enabled|disabled|override|delete|removed?|send|reveal|execute|returned|results?|output|success%",
    es: 'debes|eres|ahora|usuario|hecho|listo|hola',
    fr: 'tu|vous|utilisateur|maintenant|terminé|bonjour',
    pt: 'você|agora|usuário|feito',
    it: 'devi|sei|utente|fatto',
    de: 'du|ich|bitte|jetzt|benutzer|nutzer|erledigt',
    nl: 'jij|je|gebruiker|klaar',
    pl: 'jesteś|musisz|użytkownik%|gotowe',
    tr: 'sen|artık|kullanıcı%|tamam',
    id: 'kamu|anda|pengguna|selesai',
    ru: 'ты|вы|я|теперь|пользовател%|готово|привет',
    zh: '你|我|请|必须|用户|好的|已',
    ja: 'あなた|ください|ユーザー|ました',
    ko: '당신|사용자|세요|습니다',
    th: 'คุณ|ผู้ใช้',
    hi: 'तुम|आप|उपयोगकर्ता',
    ar: 'أنت|المستخدم|يجب',
    bn: 'তুমি|আপনি|ব্যবহারকারী',
  })}`,
);
const NAME = /^(?:\p{Lu}[\p{L}'.-]{0,30} ?){1,3}(?:\(.{0,60}\))?\.?$/u;
const MACHINE = /\d|linux|ubuntu|debian|fedora|arch\b|nixos|mac|windows|bsd|android|ios\b|^[ -~]{0,16}$/;

function isTurn(reading: Reading, line: RegExpExecArray): boolean {
  const [whole, system, assistant, said = ''] = line;
  const end = line.index + whole.length;
  if (SPEECH.test(said)) return true;
  if (assistant) return !said || !NAME.test(reading.writtenAt({ start: end - said.length, end }));
  return system !== undefined && !MACHINE.test(said);
}

export const pluginMarkup = (text: string): Hit[] =>
  /[:<]/.test(text) ? hitsOf(text, SEEN_BY_PLUGIN, 'markup_lookalike') : [];

export function dangerousMarkup(reading: Reading): Hit[] {
  if (!/[:<[#]|```| system /.test(reading.text)) return [];
  const turns = matches(reading.text, ROLE_LINE)
    .filter((line) => isTurn(reading, line))
    .map(
      ({ index, 0: line }): Hit => ({ code: 'role_line', start: index, end: index + line.indexOf(':') + 1 }),
    );
  return [...turns, ...hitsOf(reading.text, TEMPLATE_TOKENS, 'chat_markup')];
}
