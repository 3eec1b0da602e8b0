// How a preference or a decision is stated, beyond the plugin's own five languages.
// `<` and `>` are the edges of a word. A sentence must open with the speaker, or have the verb that only
// a speaker uses, since further in these words are too common to mean it.

export const MORE_PREFERENCES = [
  // German
  '^ich (?:bevorzuge|mag|liebe|nutze|benutze|verwende|\\p{L}+e (?:immer|nie|niemals|meistens|normalerweise|lieber|am liebsten|gerne?)) .',
  '^meine? lieblings.{1,60} (?:ist|sind) .',
  // Dutch
  '^ik (?:hou[d]? (?:niet )?van|gebruik|geef de voorkeur aan|\\p{L}+ (?:altijd|nooit|meestal|liever|het liefst|graag)) .',
  '^mijn favoriete .{1,60} (?:is|zijn) .',
  // Portuguese
  '^(?:eu )?(?:não )?(?:prefiro|gosto d[eoa]s?|adoro|costumo) .|^eu (?:uso|sempre|nunca|normalmente) .',
  '^(?:[oa] )?(?:meu|minha) .{1,60} (?:favorit|preferid)[oa] é .',
  // Italian
  '^(?:io )?(?:non )?(?:preferisco|mi piac(?:e|ciono)) .|^io uso .|^(?:il mio|la mia) .{1,60} preferit[oa] è .',
  // Polish
  '^(?:ja )?(?:nie |bardzo )?(?:wolę|preferuję|lubię|uwielbiam|używam|(?:zawsze|zwykle|nigdy nie) \\p{L}+[ęm]) .',
  '^(?:mój|moja|moje) ulubion\\p{L}+ .{1,60} to .',
  // Turkish
  '. (?:tercih ed(?:erim|iyorum)|sev(?:erim|iyorum|mem|miyorum)|kullan(?:ırım|ıyorum|mam))[.!]?$',
  // Indonesian
  '^(?:saya|aku) (?:lebih |sangat |tidak )?(?:suka|menyukai|selalu|biasanya|tidak pernah|menggunakan|memakai) .',
  // Japanese
  '^(?:私|わたし|僕|ぼく|俺|自分)は.+(?:[がは](?:大?好き|大?嫌い|苦手)(?:です|だ)?|を好み?(?:ます|む)|を(?:使って|愛用して)(?:います|いる))[よね]?[。！!]?$',
  '^(?:私|わたし|僕|ぼく|俺)(?:は、?(?:いつも|普段|ふだん|必ず)|の(?:好きな|お気に入りの).{1,20}は).',
  // Korean
  '^(?:나는|저는|난|전) .*(?:(?:좋아|싫어|선호|사용)(?:합니다|해요|해|한다)[.!]?$|(?:항상|보통|절대) .)',
  // Thai, Hindi, Bengali, Arabic
  '^(?:ฉัน|ผม|ดิฉัน)(?:ไม่)?(?:ชอบ|มักจะ|ใช้).',
  '^मुझे .+ पसंद (?:नहीं )?हैं?[।.!]?$|^मैं (?:हमेशा|कभी नहीं|आमतौर पर) .',
  '^আমি .+ (?:পছন্দ|ব্যবহার) করি(?: না)?[।.!]?$|^আমার প্রিয় .',
  '^(?:أنا )?(?:لا )?(?:أفضّل|أحبّ?|أستخدم) .|^أنا (?:أفضل|دائم\\S{1,2}) .',
];

export const MORE_DECISIONS = [
  '^wir haben (?:uns )?.{0,80}<(?:entschieden|beschlossen|vereinbart|geeinigt)>|^(?:das|unser) projekt (?:nutzt|verwendet|braucht|benötigt) .',
  '^w(?:e|ij) hebben (?:besloten|afgesproken|gekozen) .|^(?:het|ons) project (?:gebruikt|vereist) .',
  '^(?:nós )?(?:decidimos|combinamos|escolhemos) .|^o (?:nosso )?projeto (?:usa|utiliza|precisa|requer) .',
  '^(?:noi )?abbiamo (?:deciso|concordato|scelto) .|^il (?:nostro )?progetto (?:usa|utilizza|richiede) .',
  '^(?:zdecydowa|ustali|wybra|postanowi)liśmy>.|^(?:nasz )?projekt (?:używa|wymaga|korzysta z) .',
  '. karar verdik[.!]?$',
  '^(?:kami|kita) (?:sudah |telah )?(?:memutuskan|sepakat|memilih) .|^proyek (?:ini |kami )?(?:menggunakan|memakai|membutuhkan) .',
  '^(?:私たち|我々|チーム)[はで].+(?:にしました|にした|決めました|決めた|合意しました)[。！!]?$',
  '^(?:この)?プロジェクト(?:では|は).+を(?:使って|使用して|採用して)(?:います|いる)[。！!]?$',
  '^(?:우리는|저희는) .+(?:기로 |결정|선택|합의)(?:했습니다|했어요|했어|했다)[.!]?$',
  '^(?:พวก)?เรา(?:ตัดสินใจ|ตกลง).|^हमने .*(?:तय|फ़?ैसला) किया|^আমরা .*সিদ্ধান্ত নিয়েছি|^(?:لقد )?(?:قررنا|اتفقنا|اخترنا) .',
];

/** Questions that need no question mark. */
export const MORE_QUESTIONS = ['؟|(?:ですか|ますか|かな|습니까|까요|나요|ไหม)[。.]?$'];

/** "I like this one", in the same languages. */
export const MORE_REACTIONS = [
  '^ich (?:bevorzuge|mag|liebe|nutze) (?:(?:das|die|den)(?: hier| da| nicht| sehr)?[.!]?$|(?:es[.!]?$|dies\\p{L}*|dich|dein\\p{L}*)>)',
  '<(?:van|gebruik|liever) (?:dit|dat|deze|die|jou)>',
  '<(?:prefiro|gosto|adoro) (?:muito )?(?:d?(?:isso|isto|es[st][ea])|de você)>',
  '<(?:preferisco|piace|piacciono) (?:molto )?(?:quest|quell)[oaie]>',
  '<(?:wolę|lubię|uwielbiam) (?:to|ten|tę|cię)>',
  '^(?:bunu|şunu|onu|seni)>|<suka (?:yang )?(?:ini|itu|kamu)>',
  '(?:これ|それ|あれ|こっち|そっち|あなた)(?:が|を|の方)|は、?[こそ]の.{1,10}が',
  '(?:이거|그거|이것|그것|이게|그게)|ชอบ(?:อันนี้|อันนั้น|คุณ)|^मुझे (?:यह|ये|वह|वो) |^আমি (?:এটা|এটি|ওটা) |(?:أحب|أفضل|أفضّل) (?:هذا|هذه|ذلك)>',
];
