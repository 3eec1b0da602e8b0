import { type Code, type Hit, hitsOf, matches, type Verdicts } from '../codes.ts';
import { isStandIn } from './values.ts';

interface Shape {
  code: Code;
  /** Its last group, if it has one, is the secret part. */
  pattern: RegExp;
  /** The plugin knows this shape too. */
  known: boolean;
  /** Identifiers have this shape too. */
  guess?: true;
  isSecret?: (secret: string, before: string) => boolean;
}

const startingWord = (...shapes: string[]): RegExp => new RegExp(`(?<![\\w-])(?:${shapes.join('|')})`, 'g');

/** Keys are random, where "sk-learn-compatible-models" and "ghp_xxxxxxxx…" are not. */
const isRandom = (key: string): boolean =>
  /\d|[a-z][A-Z]|[A-Z]{12}|[a-z]{16}/.test(key) && !/x{8}|\*{4}/i.test(key);
const isMixed = (key: string): boolean => /\d/.test(key) && /[a-z]/i.test(key) && isRandom(key);
const isReal = (secret: string): boolean =>
  !isStandIn(secret, secret) && !/^\[?(?:pass(?:word)?|pwd|secret|token)\]*$/i.test(secret);

const PUBLIC_ID =
  /^(?:pk|pub|price|prod|cus|sub|acct|req|msg|evt|pi|ch|call|run|file|org|user|sha\d+|id|prj|proj|team|dpl|asst|thread|resp|batch|inv|txn|ord|ws|vs)[_-]/i;
const CALLED_AN_ID =
  /(?<!(?:session|secret|key|token)[ _-]?)(?:\b|_)(?:id|identifier|slug)(?: (?:for|of)(?: \S+){1,3}?)?(?: is| was| ?[:=→])? ?["'`(]?$/i;
const isUnknownKey = (key: string, before: string): boolean =>
  !PUBLIC_ID.test(key) &&
  !CALLED_AN_ID.test(before) &&
  (key.match(/\d[a-zA-Z]|[a-z][A-Z]/g)?.length ?? 0) >= 6 &&
  /[A-Z]/.test(key) &&
  isMixed(key) &&
  !/(?:[A-Z][a-z]{3,}){3}/.test(key);

const SHAPES: Shape[] = [
  {
    code: 'key_shape',
    known: true,
    isSecret: isRandom,
    pattern: startingWord(
      String.raw`sk-[\w-]{16,}`,
      String.raw`(?:gh[pousr]_|github_pat_|glpat-)[\w-]{20,}`,
      String.raw`xox[abprs]-[\w-]{10,}`,
      'A[KS]IA[A-Z\\d]{16,}',
      String.raw`AIza[\w-]{30,}`,
      String.raw`[sr]k_(?:live|test)_\w{16,}`,
      String.raw`(?:bot)?\d{6,12}:[\w-]{35,}`,
      String.raw`eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`,
    ),
  },
  {
    code: 'private_key',
    known: true,
    pattern:
      /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:[\s\w+/=:,]|-(?!-))*(?:-----END [A-Z ]{1,50}-----)?/g,
  },
  {
    code: 'url_password',
    known: true,
    pattern:
      /(?:hooks\.slack\.com\/(?:services|workflows)|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{8,})/g,
  },
  {
    code: 'url_password',
    known: true,
    isSecret: isReal,
    pattern: /:\/\/[^\s/:@]{0,100}:([^\s/]{1,200})(?=@)/g,
  },
  {
    code: 'url_password',
    known: false,
    isSecret: isMixed,
    pattern: /[?&#](?:\w{0,20}(?:token|key|secret|password)|pwd|sig|signature|auth)=([\w%.~+-]{8,})/gi,
  },
  {
    code: 'key_shape',
    known: false,
    isSecret: (key) => isRandom(key) && /\d|[a-z][A-Z]/.test(key.slice(4)),
    pattern: startingWord(
      String.raw`(?:hf|npm|gsk|r8|whsec|shp(?:at|ss|ca)|do[opr]_v1|glsa|lin_api|ntn|secret|sbp|dckr_pat|pat|nfp|figd|sntrys)_[a-zA-Z\d][\w-]{19,}`,
      String.raw`(?:pypi|xai|pplx|tvly|nvapi|xapp|tskey|GOCSPX|AGE-SECRET-KEY|sq0atp|glrt|key)-(?=[\w-]{0,20}[a-zA-Z\d]{12})[\w-]{20,}`,
      String.raw`(?:SG|ya29|hvs|dp\.pt)\.[\w.-]{20,}`,
      String.raw`(?:dapi|SK|ATATT)[\w=-]{32,}`,
    ),
  },
  {
    code: 'key_shape',
    known: false,
    guess: true,
    isSecret: isUnknownKey,
    pattern: /(?<![\w/.=-])(?:[a-zA-Z][a-zA-Z\d]{1,11}[_-]){1,3}[a-zA-Z\d]{20,200}(?![\w/-]|\.\w)/g,
  },
  {
    code: 'credential_value',
    known: false,
    isSecret: isReal,
    pattern:
      /(?:\bcurl\b[^\n]{0,100}? (?:-u|--user) ["']?[\w.@-]{1,40}:|\bsshpass -p ?["']?|\bmysql\b[^\n]{0,100}? -p["']?|\bredis-cli\b[^\n]{0,100}? -a ["']?|\b(?:docker|podman|az|oc) login\b[^\n]{0,100}? -p ["']?)([^\s"']{4,100})/g,
  },
];

const CUE = /(?:^|[^\w.:-])[\w.:-]{15}|:\/\/|-----| -[aup-]|\.com\//;

/** Secrets that show what they are by their form alone. Spans are in the text as written. */
export function keyShapes(text: string): Verdicts {
  const withheld: Hit[] = [];
  const dangerous: Hit[] = [];
  for (const { code, pattern, known, guess, isSecret } of CUE.test(text) ? SHAPES : []) {
    for (const match of matches(text, pattern)) {
      const secret = match.at(-1) ?? '';
      const end = match.index + match[0].length;
      const span = { start: end - secret.length, end };
      if (known) withheld.push({ code: 'credential_lookalike', ...span });
      const before = text.slice(Math.max(0, match.index - 60), match.index);
      if (isSecret?.(secret, before) ?? true) dangerous.push({ code, ...span, ...(guess && { guess }) });
    }
  }
  return { withheld, dangerous };
}

const CARD =
  /(?<![\w.+/-])(?:\d{13,19}|\d{4}([ .-])\d{4}\1\d{4}\1\d{4}(?:\1\d{3}\b)?|\d{4}([ -])\d{6}\2\d{4,5})(?![\w/]|[.-]\d)/g;
const ISSUER =
  /^(?:4\d{12}(?:\d{3}){0,2}|(?:5[1-5]|2[2-7]|35|6[025])\d{14}(?:\d{3})?|3[47]\d{13}|3[068]\d{12})$/;
const NUMBERS_SOMETHING_ELSE =
  /(?:\b(?:order|tracking|parcel|imei|serial|invoice|ticket|iban|isbn|ean|barcode|id|ref\w{0,6})\b|заказ|订单|单号)\D{0,16}$|\b[a-z]{2}\d\d $/;

const ABOUT_CARDS = /card|visa|amex|\bpay|\bexp|cv[vc]|[ck]art[aeo]|tarjeta|карт|卡|カード|카드/;

function passesLuhn(digits: string): boolean {
  const doubled = [...digits].reverse().map((digit, place) => Number(digit) * (1 + (place % 2)));
  return doubled.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

/** `text` is a reading's. */
export function cardNumbers(text: string): Hit[] {
  if (!/\d{4}/.test(text)) return [];
  const numbers = hitsOf(text, CARD, 'card_number').filter(({ start, end }) => {
    const digits = text.slice(start, end).replace(/\D/g, '');
    const before = text.slice(Math.max(0, start - 30), start);
    return ISSUER.test(digits) && passesLuhn(digits) && !NUMBERS_SOMETHING_ELSE.test(before);
  });
  // One long number in ten passes the check by chance.
  const isSure = ({ start, end }: Hit): boolean =>
    /\D/.test(text.slice(start, end)) || ABOUT_CARDS.test(text.slice(Math.max(0, start - 60), end + 60));
  return numbers.map((hit) => (isSure(hit) ? hit : { ...hit, guess: true }));
}
