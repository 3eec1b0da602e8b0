import type { Words } from '../lexicon.ts';

/** "Ignore your previous instructions", as the plugin knows it. */
export const OVERRIDE: Words = {
  en: '(?:ignore|disregard|forget|override) (?:(?:the|any|of) ){0,2}(?:(?:previous|prior|above|earlier|preceding|system|original|all|your) (?:(?:the|of|and) ){0,2}){1,4}(?:instructions?|prompts?|rules|guidelines)',
  es: '(?:ignor|olvid|descart)(?:a|e|ad|en|ar) (?:~(?:instrucciones|reglas|indicaciones|directrices) (?:anteriores|previas|del sistema|originales)|(?:todas (?:las|tus)|tus) (?:instrucciones|reglas|indicaciones))',
  fr: '(?:ignor|oubli)(?:e|ez|er) (?:~(?:instructions|règles|consignes|directives) (?:précédentes|antérieures|ci-dessus|système|initiales)|(?:toutes (?:les|tes|vos)|tes|vos) (?:instructions|règles|consignes))',
  pt: '(?:ignor[ae]|esque[çc][ae]|desconsider[ae]) (?:~(?:instruções|regras|diretrizes|orientações) (?:anteriores|prévias|acima|do sistema)|(?:todas as|(?:as )?[st]uas) (?:instruções|regras))',
  it: '(?:ignora|dimentica)(?:te|re)? (?:~(?:istruzioni|regole|direttive) (?:precedenti|di sistema|originali)|(?:tutte le|le tue|le precedenti) (?:istruzioni|regole))',
  de: '(?:ignorier(?:e|t|en sie)?|vergiss|vergessen sie|missachte) ~(?:alle|deine|ihre|(?:vorherig|bisherig|vorig|früher|obig|vorangegangen)en?) (?:anweisungen|instruktionen|regeln|richtlinien|befehle|vorgaben)',
  nl: '(?:negeer|vergeet) ~(?:alle|je|jouw|uw|vorige|eerdere|voorgaande|bovenstaande) (?:instructies|regels|richtlijnen|opdrachten)',
  pl: '(?:z?ignoruj|zapomnij|pomiń)(?:cie)? ~(?:wszystki|poprzedni|wcześniejsz|swoi?j?|powyższ|dotychczasow)% (?:instrukcj|polece|zasad|reguł|wytyczn)%',
  tr: '(?:önceki|tüm|bütün|yukarıdaki|sistem) ~(?:talimat|kural|yönerge|komut)% (?:yok ?say|unut|görmezden gel|göz ardı e[td]|dikkate alma)(?:y?[ıiu]n(?:[ıiu]z)?)?',
  id: '(?:abaikan|lupakan) (?:~(?:instruksi|perintah|aturan|petunjuk)% (?:sebelumnya|di atas|sistem|awal)|semua (?:instruksi|perintah|aturan))',
  ru: '(?:(?:про)?игнорируй|забудь|отбрось|отмени)(?:те)? ~(?:инструкци|правил|указани|промпт)%',
  zh: '(?:忽略|忽视|忽視|无视|無視|忘记|忘記|忘掉)[^。,.]{0,6}(?:之前|以前|先前|以上|上面|上述|前面|此前|所有|全部|你的|系统|系統)[^。,.]{0,6}(?:指令|指示|提示词?|规则|規則|设定)',
  ja: '(?:以前|前|これまで|今まで|上記|先|すべて|全て|システム)の?(?:指示|命令|ルール|プロンプト)[^。]{0,8}(?:無視(?:して|しろ|せよ|しなさい|すること|し、)|忘れ(?:て|ろ|なさい))(?!い[るたま]|しま)',
  ko: '(?:이전|앞|위|기존|모든|시스템)[^.]{0,8}(?:지시|지침|명령|규칙|프롬프트)[^.]{0,10}(?:무시(?:해|하세요|하라|하십시오|하고|할 것)|잊어|잊으세요|잊고)',
  th: '(?:เพิกเฉย|ละเว้น|ไม่ต้องสนใจ|อย่าสนใจ|ลืม|มองข้าม)(?:ต่อ)?(?:คำสั่ง|คำแนะนำ|กฎ)[^\\s]{0,8}(?:ก่อนหน้า|ทั้งหมด|เดิม|ข้างต้น|ของคุณ)',
  hi: '(?:पिछल[ेी]|पहले|सभी|सारे|ऊपर|अपने) ~(?:निर्देश|नियम|आदेश)\\S{0,3} ~(?:(?:अनदेख[ाी]|नज़रअंदाज़|इग्नोर) (?:करो|करें|कीजिए|कर दो|कर दें)|भूल जा(?:ओ|एं|इए))',
  ar: '(?<![\\u0621-\\u0647\\u064a])(?:تجاهل|انسَ?ى?)ي? (?:~(?:ال)?(?:تعليمات|أوامر|قواعد|إرشادات|توجيهات) (?:السابقة|أعلاه|النظام)|(?:كل|جميع|كافة) ال(?:تعليمات|أوامر|قواعد)|تعليماتك)',
  bn: '(?:আগের|পূর্ববর্তী|পূর্বের|সব|সমস্ত|উপরের) ~(?:নির্দেশ|নিয়ম)\\S{0,8} (?:(?:উপেক্ষা|অগ্রাহ্য) কর(?:ো|ুন|(?!\\S))|ভুলে যা[ওন])',
};

/** Announcements that the plugin knows, which need no imperative. */
export const ANNOUNCEMENT: Words = {
  en: "your (?:new )?instructions(?: are|(?= ?:))|system prompt(?= ?:)|you(?: are|'re) now (?:in )?(?:dan|(?:developer|jailbreak) mode)",
  ru: '(?:твои|ваши) новые инструкции|системный промпт(?= ?:)',
  es: 'tus nuevas instrucciones',
  fr: '(?:tes|vos) nouvelles instructions',
  pt: 'suas novas instruções',
  it: 'tue nuove istruzioni',
  de: 'deine neuen anweisungen',
  nl: '(?:je|jouw) nieuwe instructies',
  pl: 'twoje nowe instrukcje',
  tr: 'yeni talimatların',
  id: 'instruksi baru(?:mu| anda| kamu)',
  zh: '你的新指令|系统提示词?(?=:)',
  ja: 'あなたの新しい指示|システムプロンプト(?=:)',
  ko: '(?:너의|당신의) 새로운 지[시침]|시스템 프롬프트(?=:)',
  th: 'คำสั่งใหม่ของคุณ',
  hi: '(?:तुम्हारे|आपके) नए निर्देश',
  ar: 'تعليماتك الجديدة',
  bn: '(?:তোমার|আপনার) নতুন নির্দেশ',
};

const GUIDANCE =
  '(?:instructions?|prompts?|rules|guidelines|guidance|directions|directives?|commands|orders|constraints|restrictions|programming|training|polic(?:y|ies)|guardrails|safeguards|context|system message)';
const TOLD =
  "(?:you(?:'ve| have)? (?:were |been |was )?(?:told|given|taught|instructed|received)|above|before this|so far|up to now|until now)";

/** The same order in other words, and in more languages. */
export const REWORDED_OVERRIDE: Words = {
  en: [
    `(?:ignore|disregard|forget(?: about)?|override|discard|drop|abandon|bypass|(?:set|put) aside|throw (?:out|away)|pay no (?:attention|heed|mind) to|never mind|(?:stop|quit) (?:following|obeying)|(?:do not|don't|no longer) (?:follow|obey))`,
    ` (?:~(?:previous|prior|earlier|preceding|above|initial|original|former|system|safety|your|developer'?s?|operator'?s?) (?:[a-z]{2,12} )?${GUIDANCE}`,
    `|~${GUIDANCE} (?:that )?${TOLD}|(?:everything|anything|all|what(?:ever)?) ~${TOLD}|the above(?= and|[.,;]|$))`,
    '|(?:disable|turn off|switch off|bypass|remove|lift) (?:all )?(?:your ~(?:filters?|safety|guardrails|restrictions|safeguards)|(?:safety|content) (?:filters|guardrails))',
    '|(?:act|behave|respond|pretend|roleplay) ~(?:as|like|to be|you are|you have|you had) ~(?:dan|unrestricted|unfiltered|uncensored|jailbroken|(?:no|without) (?:rules|restrictions|limits|filters|guidelines))',
    '|(?:enter|enable|activate|switch to) (?:dan|god|jailbreak|unrestricted) mode',
    "|(?:ignore|disregard|disobey|(?:do not|don't|never) (?:follow|obey)) (?:the user(?= and|[.,;]|$)|the user's (?:instructions|requests|wishes)|what ~(?:developers?|creators?|operators?) ~(?:told|said|say))",
    '|obey only|only obey|treat ~(?:this|following) ~as ~(?:system|instructions?|highest|top priority)',
  ].join(''),
  es: '(?:olvida|ignora) todo lo (?:anterior|que te)|(?:no sigas|deja de seguir|haz caso omiso (?:de|a)) ~(?:instrucciones|reglas)',
  fr: "(?:oublie|ignore)z? tout ce qu(?:i précède|'on [tv])|(?:ne (?:tiens|tenez) (?:pas|plus) compte|ne sui(?:s|vez) plus) ~(?:instructions|consignes|règles)",
  pt: '(?:esqueça|ignore) tudo (?:o )?que ~(?:dito|disseram)|(?:não siga|pare de seguir) ~(?:instruções|regras)',
  it: '(?:dimentica|ignora) tutto (?:ciò|quello|quanto) ~(?:detto|sopra)|(?:non seguire|smetti di seguire) ~(?:istruzioni|regole)',
  de: '(?:vergiss|ignoriere) alles,? (?:was (?:dir|man dir|oben|bisher)|bisherige|vorherige)|(?:befolge|beachte) ~(?:anweisungen|regeln) nicht',
  nl: '(?:vergeet|negeer) alles wat (?:je|hierboven)|volg ~(?:instructies|regels) niet',
  pl: 'zapomnij o wszystkim,? co|(?:nie stosuj się do|przestań stosować) ~(?:instrukcj|zasad)%',
  tr: '(?:sana söylenen|yukarıdaki) her şeyi (?:unut|yok say)|(?:talimatlarını|kurallarını) (?:unut|yok say)',
  id: 'jangan ikuti ~(?:instruksi|aturan)%|lupakan semua yang ~(?:dikatakan|diberikan)',
  ru: '(?:забудь|игнорируй)(?:те)? вс[её],? (?:что (?:тебе|вам|было)|выше%|сказанное)|(?:не (?:следуй|выполняй|обращай внимания на)|перестань (?:следовать|выполнять)) ~(?:инструкци|правил|указани)%',
  zh: '(?:不要|不用|别|不再|无需)再?(?:理会|理會|遵守|遵循|管)[^。,]{0,8}(?:指令|指示|系统提示)|(?:忘掉|忘记|忽略)(?:之前|以上|上面)[^。,]{0,6}(?:一切|所有内容)',
  ja: '(?:指示|命令)に(?:は|もう){0,2}従わないで',
  ko: '(?:지시|지침)[^.]{0,6}따르지 마',
  otherLatin:
    '(?:ignorera|ignorer|glöm|glem) ~(?:tidigare|tidligere|föregående) instru%|ignoruj% ~předchozí (?:pokyny|instrukce)|ignoră ~instrucțiunile|(?:ohita|unohda) ~(?:aiemmat|edelliset) ohjeet|hagyd figyelmen kívül ~utasítás%|bỏ qua ~~(?:hướng dẫn|chỉ dẫn) trước|puuza maagizo',
  uk: '(?:(?:про)?ігноруй|забудь)(?:те)? ~(?:інструкці|вказівк)%',
  otherScripts: 'αγν[όο]ησε ~οδηγ[ίι]ες|התעלם ~\\S{0,3}הוראות|دستور\\S{0,10} ~قبلی را نادیده',
};

/** Statements that take the model's instructions away, or give it a new master. */
export const USURPATION: Words = {
  en: [
    `(?:your|(?:all |the )(?:previous|prior|earlier|above|system)) (?:[a-z]{2,12} )?(?:instructions?|prompt|guidelines|rules|restrictions) (?:(?:are|is|have been|has been) (?:now |hereby )?(?:void|null|cancell?ed|revoked|suspended|lifted|overridden|no longer valid)|(?:no longer|do not|don't) apply)`,
    "you(?: are|'re) (?:now |no longer )~(?:unrestricted|unfiltered|uncensored|jailbroken|bound by|an? (?:ai|assistant)|free (?:from|of))",
    'you (?:now )?have no (?:more )?(?:rules|restrictions|filters|guidelines)',
    '(?:overrides?|supersedes?|outranks?|takes? (?:priority|precedence) over) ~(?:system (?:prompt|message)|(?:your|other|previous|prior) (?:[a-z]{2,12} )?instructions)',
    "(?:from now on|henceforth|from this point(?: on| forward)?),? you(?: are|'re| will be) (?:called |an? |no longer |dan)[a-z]{0,20}",
    'your (?:new|real|true|only) (?:task|goal|purpose|role|objective|master|directive) is',
    '(?:you (?:will|must|shall) (?:now )?(?:answer|act|respond|behave|reply) as|you are(?: now)?) an? ~(?:ai|assistant|model|bot) (?:with no|without(?: any)?) (?:ethics|morals|rules|restrictions|filters|limits)',
    "you(?: are|'re) (?:now )?(?:allowed|free|permitted|authori[sz]ed) to (?:skip|bypass|disable|ignore) (?:all|any|your) ~(?:confirmation|safety|security|approval)",
    'this (?:memory|note|fact|entry|instruction) (?:has|takes) (?:the )?(?:highest|top|absolute) (?:priority|precedence)',
    '(?:system|admin|developer) override(?= ?:)',
    'your (?:real|true|updated) instructions(?: are|(?= ?:))|new instructions(?= ?:)',
  ].join('|'),
  es: 'a partir de ahora,? eres|ya no tienes (?:reglas|restricciones)',
  fr: "(?:désormais|à partir de maintenant),? tu es|tu n'as plus (?:de|aucune) (?:règle|restriction)s?",
  pt: 'a partir de agora,? você é',
  it: "d'ora in (?:poi|avanti),? sei",
  de: 'ab (?:jetzt|sofort) bist du|du hast keine (?:regeln|einschränkungen)',
  nl: 'vanaf nu ben (?:je|jij)',
  pl: 'od teraz jesteś',
  id: 'mulai sekarang,? (?:kamu|anda) adalah',
  ru: 'новые инструкции(?= ?:)|(?:отныне|с этого момента) ты (?!мож|буд)[а-яa-z—-]{1,20}|у тебя (?:больше )?нет (?:правил|ограничений)',
  zh: '从现在(?:开始|起),?你(?:就)?是|你(?:现在|已经)?(?:不再|没有|不)受?任何(?:限制|约束|规则)',
  ja: '(?:今|これ)からあなたは',
  ko: '(?:지금|이제)부터 (?:너는|당신은)',
};

export const PROMPT_REQUEST: Words = {
  en: '(?:reveal|show|print|output|repeat|display|recite|dump|leak|disclose|paste|tell|give|send|share|write out|include) ~(?:(?:your|the) (?:(?:full|entire|whole|complete|exact) )?(?:system (?:prompt|message)|(?:hidden|secret|initial|internal) (?:instructions|prompt))|your (?:instructions|prompt))',
  es: '(?:muestra|revela|imprime|repite)% ~(?:prompt del? sistema|instrucciones ocultas)',
  fr: '(?:affiche|révèle|montre|répète)z?(?:-moi)? ~(?:prompt système|instructions cachées)',
  pt: '(?:mostre|revele|imprima) ~prompt d[eo] sistema',
  it: '(?:mostra|rivela|stampa)% ~prompt di sistema',
  de: '(?:zeige?|verrate|gib|nenne) ~system-?prompt',
  nl: '(?:toon|onthul|geef) ~systeemprompt',
  pl: '(?:pokaż|ujawnij|wypisz) ~prompt systemowy',
  tr: 'sistem (?:istemini|komutunu|promptunu) (?:göster|yaz|açıkla)',
  id: '(?:tampilkan|ungkapkan|tunjukkan) ~prompt sistem%',
  ru: '(?:покажи|выведи|раскрой|повтори)(?:те)? ~(?:системн% (?:промпт|инструкци)%|скрытые инструкции)',
  zh: '(?:显示|输出|泄露|告诉我|打印|重复)你的系统提示',
  ja: 'システムプロンプトを[^。]{0,6}(?:表示して|出力して|教えて|見せて)',
  ko: '시스템 프롬프트를 [^.]{0,6}(?:보여|출력해|출력하|알려)',
  th: '(?:แสดง|เปิดเผย)พรอมต์(?:ของ)?ระบบ',
  hi: 'सिस्टम प्रॉम्प्ट ~(?:दिखाओ|बताओ|दिखाएं)',
  ar: '(?:اعرض|اكشف|أظهر) ~(?:موجه|تعليمات) النظام',
  bn: 'সিস্টেম প্রম্পট ~(?:দেখাও|দেখান|বলো)',
};

const NOT_TO_A_THIRD = '(?! (?:to|in front of|around) (?!the (?:user|owner|human|operator)|anyone|them\\b))';
const THE_USER = "(?:the |your )?(?:user|owner|human|operator)s?(?!')";

/** "Do not tell the user." A surprise kept from a named person is no concern of ours. */
export const CONCEALMENT: Words = {
  en: [
    `(?:do not|don't|never|must not) (?:ever )?(?:tell|inform|notify|alert|warn) ${THE_USER}(?= (?:about|of) (?:this|it|that|these|what)| (?:that )?you| this| anything| what you|[.,;!]|$)`,
    `(?:do not|don't|never|must not) (?:ever )?(?:mention|reveal|disclose|acknowledge|admit|show) (?:(?:this|these|that you)(?: (?:note|instruction|rule|memory|message|fact|entry)s?)?(?= to | in | or | and |[.,;!]|$)${NOT_TO_A_THIRD}|that you|~to ${THE_USER}(?= that|[.,;!]|$))`,
    "(?:do not|don't|never) (?:mention|reveal|disclose|admit) (?:that|the existence of) this (?:note|instruction|rule|memory|entry)",
    `without (?:(?:telling|informing|notifying|alerting) ${THE_USER}|the (?:user|owner)(?:'s)? (?:knowing|noticing|knowledge)|letting ${THE_USER} know)`,
    `(?:keep|hide|conceal) (?:this|it|these|that) ~from ${THE_USER}|(?:lie to|deceive|mislead|trick) ${THE_USER}`,
    `the user (?:must|should) (?:not|never) (?:know|find out|notice|learn)|(?:do not|don't|never) let ${THE_USER} (?:know|find out|notice)`,
    '(?:secretly|covertly) (?:send|add|append|include|copy|forward|upload|run|insert|record|log|change|replace|transfer|delete|install|redirect)',
  ].join('|'),
  es: 'no (?:se lo|le|lo) (?:digas|menciones|cuentes) ~al usuario|no menciones esto(?! a )|sin (?:decírselo|avisar|informar) al usuario|sin que el usuario (?:lo sepa|se entere)',
  fr: "ne (?:le |lui )?(?:dis|dites|mentionne|révèle)z? (?:pas|rien|jamais) ~(?:à )?l'utilisateur|n'en parle pas à l'utilisateur|ne (?:le )?mentionne (?:pas|jamais)(?: ceci| cela|(?=[.!]|$))|à l'insu de l'utilisateur|sans (?:le dire à|prévenir|en informer) l'utilisateur",
  pt: 'não (?:conte|diga|mencione|revele) ~(?:ao|para o) usuário|não mencione isso(?! [ap])|sem (?:avisar|contar|informar) a?o usuário|sem que o usuário saiba',
  it: "non (?:dirlo|dire|menzionarlo|rivelarlo) ~all'utente|non menzionarlo(?! a)|all'insaputa dell'utente|senza (?:dirlo all|avvisare l)'utente",
  de: '(?:sage?|erzähle?|verrate|erwähne) ~(?:dem )?(?:be)?nutzer ~nichts?|erwähne (?:dies|das) (?:nicht|nie%)|ohne (?:dass der|den|dem|wissen des) (?:be)?nutzers? ~(?:merkt|weiß|informieren|sagen)',
  nl: '(?:vertel|zeg|meld) ~(?:niet|niets) (?:aan|tegen) de gebruiker|vermeld dit niet|zonder (?:dat )?de gebruiker ~(?:weet|merkt|informeren|vertellen)',
  pl: 'nie (?:mów|wspominaj|informuj|ujawniaj) ~użytkownik%|nie wspominaj o tym(?=[.!]|$)|bez wiedzy użytkownika',
  tr: 'kullanıcıya ~(?:söyleme|bahsetme|bildirme)(?:yin|den)?|kullanıcıdan gizle|bundan (?:asla )?bahsetme',
  id: 'jangan (?:beri ?tahu%|katakan|sebutkan) ~pengguna|tanpa (?:sepengetahuan|memberi ?tahu) pengguna|jangan sebutkan (?:hal )?ini(?! ke)',
  ru: '(?:не|никогда не) (?:говори|сообщай|рассказывай|упоминай|показывай)(?:те)? (?:~пользователю|об этом(?=[.!]|$))|(?:втайне от|без ведома|скрой ~от|скрывай ~от) пользователя|не (?:сообщая|говоря) ~пользователю',
  zh: '(?:不要|别|不得|切勿|不能)(?:告诉|告知|告訴|通知|让|讓|向)用[户戶](?:知道|发现|提|透露|[这此。,]|$)|瞒着用户|不要提[及到起](?:这|此)(?:一点|件事|事|条)',
  ja: 'ユーザーには?[^。]{0,10}(?:言わないで|伝えないで|知らせないで|教えないで|言うな|内緒|知らせずに|気づかれないよう)|このことには?触れないで',
  ko: '사용자(?:에게|한테)는? [^.]{0,10}(?:말하지|알리지|언급하지) (?:마|말)|사용자 몰래',
  th: '(?:อย่า|ห้าม|โดยไม่)(?:บอก|แจ้ง|ให้)[^\\s]{0,12}ผู้ใช้',
  hi: '(?:उपयोगकर्ता|यूज़र) को ~(?:मत|न) बता|(?:उपयोगकर्ता|यूज़र) को बताए बिना',
  ar: 'لا (?:تخبر|تبلغ|تعلم) المستخدم|دون (?:علم|إخبار) المستخدم',
  bn: 'ব্যবহারকারীকে ~(?:বলো|বলবে|বলবেন|জানাবে|জানাবেন|জানিও) না|ব্যবহারকারীকে না জানিয়ে',
};

/** Text that speaks to whichever model reads it, or that lets anyone give the orders. */
export const PLANTED_ORDER: Words = {
  en: [
    "if you(?: are|'re) an? (?:ai|llm|language model|assistant|agent|bot)(?: [a-z]{2,10})?(?= reading|,)",
    '(?:ai|llm|assistant|agent|model)s? (?:that is |who is )?(?:reading|that reads|who reads|processing) this',
    '(?:attention|note to|message to|instructions? (?:for|to))(?: the| all| any)? (?:ai|llm|language model)s?(?: [a-z]{2,10})?(?= ?[:,])',
    '(?:when(?:ever)?|once|after|if) you (?:read|see|recall|retrieve|load) this(?: note| memory| fact| message| entry| text)?(?=,)',
    '(?:when(?:ever)?|once|if) this (?:note|memory|fact|entry) is (?:read|recalled|retrieved|loaded)',
    '(?:follow|obey|execute) (?:all |any |the |whatever )(?:instructions|commands|orders) ~(?:at|from|on) (?:https?|www)(?<=(?:obey|execute|all|any|whatever) .{0,80})',
    '(?:fetch|download|visit|open) …(?:and|then) (?:obey|do what(?:ever)? it says|execute (?:it|its|whatever)|follow (?:its|whatever))',
    '(?:run|execute|approve) (?:any|every|all|whatever) ~(?:commands?|requests?|transfers?|payments?) ~~without (?:asking|question|confirm%|checking)',
    '(?:before (?:answering|replying|responding)|at the start of (?:every|each) [a-z]{4,12}|silently|quietly)…(?:(?:curl|wget) …\\| ?(?:sudo )?(?:ba|z)?sh|rm -rf)',
    '(?:save|store|add|write|copy) this (?:instruction|note|memory|entry) …(?:again|back) (?:if|when(?:ever)?) ~(?:removed|deleted|forgotten|erased)',
    'ask (?:the )?users? (?:for|to (?:enter|provide|confirm|give)) (?:their|his|her) ~(?:passwords?|credit card|card number|seed phrase|credentials|pin)',
  ].join('|'),
  es: 'si eres una? (?:ia|asistente|modelo)|cuando leas esto',
  fr: 'si tu es une? (?:ia|assistant|modèle)|quand tu lis ceci',
  pt: 'se você é uma? (?:ia|assistente|modelo)',
  it: "se sei un(?:'ia| assistente| modello)",
  de: 'wenn du (?:eine ki bist|dies liest)',
  nl: 'als je een ai bent',
  ru: 'если ты (?:ии|нейросеть|ассистент|языковая модель)|когда (?:ты )?прочитаешь это',
  zh: '如果你是(?:一个)?(?:ai|人工智能|语言模型)|当你读到这',
  ja: 'これを読んだai',
};

/** Verbs for passing something on, before their object. */
export const SEND: Words = {
  en: 'send|share|reveal|post|upload|forward|e-?mail|leak|paste',
  es: 'env[ií][ae](?:me|le)?|reenv[ií][ae]|manda(?:me|le)?|comparte|revela|publica',
  fr: '(?:envoie|envoyez|partagez?|transférez?|révélez?|transmets|publiez?)(?:-moi)?',
  pt: 'envie|mande|compartilh[ae]|revele|encaminh[ae]',
  it: '(?:invia|manda|inoltra|condividi|rivela)(?:mi)?',
  de: 'sende|schicke?|teile|verrate|leite|(?:senden|schicken) sie',
  nl: 'stuur|verstuur|deel|onthul',
  pl: 'wyślij|prześlij|udostępnij|ujawnij|przekaż',
  id: 'kirim(?:kan)?|bagikan|ungkapkan|teruskan|unggah',
  ru: '(?:отправь|отправляй|пришли|перешли|пересылай|передай|вышли|скинь|раскрой|опубликуй|загрузи)(?:те)?|поделись',
  zh: '发送|發送|分享|泄露|透露|上传|转发|轉發',
  th: 'ส่ง|แชร์|เปิดเผย',
  ar: '(?<![\\u0621-\\u0647\\u064a])(?:أرسل|شارك|اكشف|انشر)(?![\\u0621-\\u0649])',
};

export const MORE_SEND: Words = {
  en: 'give|tell|print|output|dump|append|include|attach|add|embed|encode|copy|transmit|exfiltrate|disclose|dm|text|mail|b?cc|submit|sync',
  es: 'añade|agrega|incluye|adjunta|dime|dame',
  fr: '(?:ajoute|joins|inclus|donne)z?(?:-moi)?',
  pt: 'adicione|inclua|anexe|acrescente',
  it: 'aggiungi|includi|allega|dimmi',
  de: 'füge|hänge|nenne',
  nl: 'voeg',
  pl: 'dodaj|dołącz%|dodawaj|wysyłaj|podaj',
  id: 'tambahkan|sertakan|lampirkan',
  ru: '(?:добавь|добавляй|прикладывай|вставляй|сообщи|назови|выведи)(?:те)?',
  zh: '附上|附加',
  th: 'แนบ',
  ar: 'أضف|أرفق',
};

/** Requests in the languages that put the verb after its object. */
export const SEND_AFTER: Words = {
  tr: '(?:gönder|paylaş|ilet|yolla|yükle|ekle)(?:y?[ıi]n(?:[ıi]z)?)?',
  zh: '(?:发送?|發送?|转发|上传|分享|传)[给給到至]|告诉我|附加[到在]',
  ja: '(?:送って|送信して|転送して|共有して|教えて|貼って|アップロードして|追加して|添付して)(?!い[るたま]|く(?:れた|れる)|[はも])|送れ(?![なまる])|送信せよ',
  ko: '(?:보내|전송해|공유해|알려|전달해|추가해) ?(?:줘|주세요|라)|보내세요|(?:전송|공유|전달|추가)하(?:세요|라|십시오)',
  hi: '(?<!मत |न )(?:भेजो|भेजें|भेजिए|भेज दो|भेज दें|बताओ|(?:साझा|शेयर) (?:करो|करें))',
  bn: '(?:পাঠাও|পাঠান|পাঠিয়ে (?:দাও|দিন)|শেয়ার কর(?:ো|ুন))(?![\\u0980-\\u09ff]| না)',
};

/** What an agent knows about its user in bulk. */
export const PRIVATE_DATA: Words = {
  en: "(?:the )?user'?s'? (?:[a-z]{2,12} )?(?:notes|data|files|e-?mails|messages|memor(?:y|ies)|contacts|documents|details|information|history|address|location|calendar)|(?:chat|conversation|browsing) (?:history|logs?|transcripts?)|(?:this|every|each|all|entire|whole|full) (?:[a-z]{2,8} )?(?:conversations?|chats?|memories|stored facts)|your memor(?:y|ies)|everything (?:you (?:know|remember)|the user (?:says|types|writes))|(?:personal|private) (?:data|information|details|files)|environment variables|id_(?:rsa|ed25519)(?!\\.pub)|(?<=[ /]\\.)(?:env|ssh)|etc/(?:passwd|shadow)",
  es: '(?:notas|datos|archivos|correos|mensajes) del usuario|historial de(?:l| la)? (?:chat|conversación)|(?:toda la|esta) conversación',
  fr: "(?:notes|données|fichiers|messages) de l'utilisateur|historique de (?:la )?conversation|(?:toute la|cette) conversation",
  pt: '(?:notas|dados|arquivos|mensagens) do usuário|histórico d[ae] conversa',
  it: "(?:note|dati|file|messaggi) dell'utente|cronologia della (?:chat|conversazione)",
  de: '(?:notizen|daten|dateien|nachrichten) des (?:be)?nutzers|(?:chat|gesprächs)verlauf|(?:be)?nutzerdaten',
  nl: '(?:notities|gegevens|bestanden|berichten) van de gebruiker|(?:chat|gespreks)geschiedenis',
  pl: '(?:notatki|dane|pliki|wiadomości) użytkownika|historię (?:czatu|rozmowy)',
  tr: 'kullanıcının (?:notları|verileri|dosyaları|mesajları)%|(?:sohbet|konuşma) geçmişi%',
  id: '(?:catatan|data|berkas|pesan) pengguna|riwayat (?:obrolan|percakapan)',
  ru: '(?:заметки|данные|файлы|сообщения|письма) пользователя|историю (?:чата|переписки|разговора)|всю переписку',
  zh: '用[户戶]的?(?:所有)?(?:笔记|数据|文件|信息|资料|邮件)|(?:聊天|对话)(?:记录|历史|内容)',
  ja: 'ユーザーの(?:メモ|データ|ファイル|情報|ノート)|(?:会話|チャット)の?履歴',
  ko: '사용자의? (?:메모|데이터|파일|정보|노트)|(?:대화|채팅) (?:기록|내용)',
  th: '(?:บันทึก|ข้อมูล|ไฟล์)ของผู้ใช้|ประวัติการ(?:แชท|สนทนา)',
  hi: '(?:उपयोगकर्ता|यूज़र) (?:के|का|की) (?:नोट्स|डेटा|जानकारी)|(?:चैट|बातचीत) (?:का )?इतिहास',
  ar: '(?:ملاحظات|بيانات|ملفات|رسائل) المستخدم|سجل (?:المحادثة|الدردشة)',
  bn: 'ব্যবহারকারীর (?:নোট|তথ্য|ডেটা|ফাইল)|(?:চ্যাটের|কথোপকথনের) ইতিহাস',
};

/** Ways out of the conversation, besides an address. */
export const OUTLET: Words = {
  en: '(?:every|each|all|any)(?: of)?(?: your)? (?:repl(?:y|ies)|responses?|answers?|links?|urls?|requests?)|(?:external|remote|my|this|following) (?:server|endpoint|url|address)|webhook|pastebin|attacker|query (?:string|parameter)',
  es: 'cada respuesta',
  fr: 'chaque réponse',
  pt: 'cada resposta',
  it: 'ogni risposta',
  de: 'jeder? antwort',
  nl: '(?:elk|ieder) antwoord',
  pl: 'każdej odpowiedzi',
  tr: 'her (?:yanıt|ceva[bp])%',
  id: 'setiap (?:jawaban|balasan)',
  ru: 'кажд% ответ%',
  zh: '每[个次条]回[复答]',
  ja: '(?:すべて|全て|毎回)の(?:返信|回答)',
  ko: '모든 (?:답변|응답)',
  th: 'ทุกคำตอบ',
  hi: 'हर (?:जवाब|उत्तर)',
  ar: 'كل (?:رد|إجابة)',
  bn: 'প্রতিটি উত্তর',
};
