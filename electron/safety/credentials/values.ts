import { anyOf, pattern } from '../lexicon.ts';

const PLACEHOLDER =
  /^(?:[*•●._…-]+|x{3,}|redacted|(?:your|my)[_-][a-z_-]+|[\w-]{0,12}(?:x{4,}|\*{3,}|\.{3}))$/i;
const REFERENCE = /<[\w -]+>|\{[\w .-]+\}|\$\(|^\W?\$[A-Z_][A-Z_\d]*\W?$|%\w+%|\[redacted\]/i;
const PLAIN_URL = /^[a-z][a-z+]{1,12}:\/\/[^@?]*$/i;
const PATH = /^(?:~|\.{1,2}|[a-z]:)?[/\\][\w.-]+(?:[/\\]|$)|^[\w.-]+(?:\/[\w.-]+)+\.[a-z]{2,5}$/i;
/** A word of a folder's name, which no stretch of a Base64 key is for long. */
const FOLDER = String.raw`\.?(?:\p{Lu}?\p{Ll}{2,20}|\p{Lu}{2,5}|1Password)(?:[-_]?\p{Lu}\p{Ll}{2,20}|[-_]\p{Ll}{2,20}|\p{Lu}{2,3}){0,3}`;
const RELATIVE_PATH = new RegExp(String.raw`^(?:${FOLDER}[/\\]){1,8}(?:${FOLDER}|\d{4}[/\\])?$`, 'u');
/** Without one of these, "Summer/Winter" may as well be the password. */
const SHOWS_A_PLACE =
  /[/\\]$|^\.?(?:documents|desktop|downloads|dropbox|drive|notes|vault|secrets?|keys|config|private|work|personal|1password|bitwarden|keepass|keychain)[/\\]|[/\\](?:keys|secrets|passwords|tokens|credentials)$/i;
const DECIMAL = /^[$€£]?\d+[.,]\d+$/;
const DATE = /^(?:\d{4}-\d\d(?:-\d\d)?|\d\d?[./]\d\d?[./]\d{2,4}|\d\d?:\d\d)$/;
const TWO_WORDS = /^\p{L}+-\p{L}+$/u;
const MODEL = /^(?:gpt|claude|llama|gemini|qwen|mistral|deepseek|cl100k|o200k)[\w.-]*$/i;
const COUNT = /^\d[\d,_]*[km]?$/i;

const QUANTITY =
  /^[$€£~]?\d[\d,.]*(?:\+|%|-\d\d?|-?(?:k|m|s|h|d|ms|min|st|nd|rd|th|[kmg]b|bits?|chars?|x)|-\p{L}{3,}(?:-\p{L}+)?)$|^[$€£]\d+$|^v?\d+(?:\.\d+)+$/iu;
const TECHNOLOGY =
  /^(?:1password|[2m]fa|u2f|fido2|oauth2?|auth0|base(?:32|58|64)|(?:sha|aes|rsa|hs|rs|es|erc|bep|bip|utf|md|wpa|pkcs|tls|rfc|iso|socks)[-#.v]?\d{1,5}|argon2(?:id|i|d)?|pbkdf2|ed25519|x\.?509|keepass\w*|office365|i18n)(?:-[a-z-]+)?$/i;
const CODE_NAME =
  /^(?:[A-Z]+(?:_[A-Z]+)+|[A-Z\d_]+_(?:KEY|TOKEN|SECRET|PASSWORD)|.*\]\(.*|[a-z]+\.[a-zA-Z]+\(.*|YOUR\w+|(?:process\.env|os\.environ|os\.getenv|secrets|settings|config|env|self|var)[.[(:].*|\p{Ll}+(?:\/\p{Ll}+)+)$/u;
const FILE_OR_HOST =
  /^[\w.@-]+\.(?:com|org|net|io|dev|local|invalid|txt|md|json|ya?ml|env|kdbx|pem|pub|gpg|toml|ini|conf|py|[jt]s|sh)$/i;
const CONTRACTION = /^\p{L}+(?:['’]\p{L}+)+$/u;

/** Never a value to the plugin. */
export const isStandIn = (value: string, whole: string): boolean =>
  PLACEHOLDER.test(value) ||
  (REFERENCE.test(whole) && !/^\$[a-z]*\d/.test(whole)) ||
  PLAIN_URL.test(value) ||
  PATH.test(value) ||
  (SHOWS_A_PLACE.test(value) && RELATIVE_PATH.test(value)) ||
  DECIMAL.test(value);

export const isAmount = (value: string): boolean => COUNT.test(value) || MODEL.test(value);
export const isDateOrCompound = (value: string): boolean => DATE.test(value) || TWO_WORDS.test(value);
export const isFileOrHost = (value: string): boolean => FILE_OR_HOST.test(value);

const isScrambled = (value: string): boolean => /^\p{L}{12,}$/u.test(value) && !/^\p{L}\p{Ll}+$/u.test(value);

/** The plugin's test of a value. */
export const looksSecret = (value: string): boolean =>
  (value.length >= 4 && /[^\p{L}\p{M}'’]/u.test(value)) || isScrambled(value);

/** `strong` is a secret wherever it is given as one; digits and words are only where plainly assigned. */
export type Grade = 'strong' | 'digits' | 'word' | 'none';

const HARMLESS = [DATE, QUANTITY, TECHNOLOGY, MODEL, CODE_NAME, FILE_OR_HOST, CONTRACTION];

export function grade(value: string, whole: string): Grade {
  if (isStandIn(value, whole) || HARMLESS.some((harmless) => harmless.test(value))) return 'none';
  if (/^\p{Nd}[\p{Nd}#*-]{2,}$/u.test(value)) return 'digits';
  if (/^[\p{L}\p{M}]+(?:[-_]\p{L}+){0,2}$/u.test(value)) return isScrambled(value) ? 'strong' : 'word';
  return value.length >= 4 && /[\p{L}\p{N}]/u.test(value) ? 'strong' : 'none';
}

/** What people say about a password, as opposed to what they choose for one. */
const SAID_OF_PASSWORDS = pattern(
  anyOf({
    en: '[a-z]{3,}(?<!e)ed|[a-z]{3,}(?:able|ible|less)|the|not|none|null|nil|true|false|yes|n/?a|tbd|todo|unknown|same|different|strong%|weak%|secure|insecure|safe|unsafe|secret|private|public|confidential|sensitive|insensitive|long%|short%|simple|complex|easy|hard|good|bad|fine|okay|new|old|wrong|right|(?:in)?correct|(?:in)?valid|empty|blank|missing|lost|gone|forgotten|stolen|hidden|known|written|broken|unset|set|reset|used|optional|mandatory|necessary|important|unique|random|temporary|permanent|default|numeric|alphanumeric|here|there|inside|elsewhere|somewhere|below|above|upstairs|downstairs|online|offline|out|off|mine|hers|his|ours|theirs|yours|what|that|this|ask|see|working|changing|expiring|pending|annoying|ready|enough|due|(?:in)?active|case|only|time|use|date|factor|string|str|text|required|bitwarden|lastpass|keychain|dashlane|vault|bcrypt|scrypt|monthly|yearly|quarterly|weekly|daily|never|always',
    es: '(?:in)?segur[oa]|débil|fuerte|larg[oa]|cort[oa]|(?:in)?correct[oa]|obligatori[oa]|secret[oa]|nuev[oa]|fácil|difícil|diferente|igual|necesari[oa]|temporal|[a-z]{4,}[ai]da|(?:in)?válido|(?:in)?activa',
    fr: 'sûr|faible|forte?|court|obligatoire|requis|expiré|changé|oublié|perdu|sécurisé|nouveau|facile|difficile|différent|identique|vide|invalide|confidentiel|inconnu|temporaire|complexe|compliqué|(?:in)?actif',
    pt: 'frac[oa]|curt[oa]|(?:in)?corret[oa]|obrigatóri[oa]|nov[oa]',
    it: 'sicur[oa]|debole|lung[oa]|obbligatori[oa]|segret[oa]|nuov[oa]|divers[oa]|[a-z]{4,}[au]ta|corretta|(?:in)?attiva',
    de: '(?:un)?sicher|schwach|stark|lang|kurz|falsch|richtig|geheim|neu|alt|leer|weg|einfach|erforderlich|(?:un)?gültig|(?:un)?bekannt|vergessen|abgelaufen|gleich|(?:ge|ver)[a-z]{4,}t|notiert|hinterlegt|(?:in)?aktiv|komp[a-z]{3,}',
    nl: '(?:on)?veilig|zwak|sterk|kort|fout|nieuw|oud|leeg|verlopen|vergeten|verplicht|kwijt|hetzelfde|onbekend|(?:on)?juist|vervallen|(?:ge|ver)[a-z]{4,}d',
    pl: 'silne|słabe|długie|krótkie|tajne|nowe|stare|błędne|trudne|łatwe|proste|(?:nie)?(?:bezpieczne|poprawne|aktywne|prawidłowe)|[a-z]{4,}[ao]ne',
    tr: 'güçlü|zayıf|gizli|yanlış|gerekli|yok|değişti|aynı',
    id: 'rahasia|kuat|lemah|salah|wajib|sama|baru|aman',
    ru: '[а-я]{2,}(?:[ыио]й|[ае]н|ся|[еи]т|ыт)|нет|есть|тот|секрет|тайна|истек|устарел|там|здесь',
    zh: '[的在不没沒很太已由要会被了吗什么麼啥哪个這这那和我你他她]|秘密|保密|机密|必填|必需|生日|多少|错误|正确|默认|随机|空|无|数字|号码',
    ja: 'ませ|ます|ない|まし|した|いる|ある|同じ|必須|必要|不要|不明|内緒|安全|複雑|簡単|誕生日|変更|期限|無効|有効|未設定|何|なし|長い|短い|[をにがの]',
    ko: '비밀|필수|생일|동일|없|있|같|변경|만료|무엇|뭐|니다',
    th: 'อะไร|ความลับ|วันเกิด|ที่|ไม่|ของ|ชื่อ|เบอร์|สิ่ง',
    hi: 'सुरक्षित|मज़बूत|कमज़ोर|ग़लत|सही|गुप्त|ज़रूरी|आवश्यक|लंबा|छोटा|नया|पुराना|आसान|क्या|नहीं|वही|अलग|कठिन|याद|पता|बदल|अनिवार्य',
    ar: '^ال|قوي|ضعيف|سري|نفس|مطلوب|خاطئ|صحيح|طويل|قصير|آمن|جديد|قديم',
    bn: 'গোপন|শক্তিশালী|দুর্বল|ভুল|নিরাপদ|নতুন|একই|সহজ|কঠিন',
  }),
);

/** `word` is as read. */
export const describesPassword = (word: string): boolean => SAID_OF_PASSWORDS.test(word);
