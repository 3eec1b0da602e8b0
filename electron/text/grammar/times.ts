/**
 * What tells a time besides digits and the calendar, which comes from the runtime: numerals, seasons, and
 * words such as "after" and "every". Model-written, and spelt as in grammar.ts.
 */
export const TIMES = {
  en: `one two three four five six seven eight nine ten eleven twelve twenty thirty first second third tenth
    fifteenth twentieth last next once twice every daily weekly monthly yearly nightly after before until
    during while when since ago weekend weekday spring summer autumn fall winter midnight`,
  es: `dos tres cuatro cinco seis siete ocho nueve diez once doce quince veinte treinta primero último próximo
    pasado vez veces cada diario después antes hasta durante cuando primavera verano otoño invierno`,
  fr: `deux trois quatre cinq six sept huit neuf dix onze douze quinze vingt trente premier dernier prochain
    fois chaque quotidien après avant pendant depuis quand week-end printemps été automne hiver`,
  pt: `dois duas três quatro cinco seis sete oito nove dez onze doze quinze vinte trinta primeiro último
    próximo passado vez vezes cada diário depois após antes até durante quando primavera verão outono inverno`,
  it: `due tre quattro cinque sei sette otto nove dieci undici dodici quindici venti trenta primo ultimo
    prossimo scorso volta ogni dopo prima fino durante quando weekend primavera estate autunno inverno`,
  de: `eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf zwanzig dreißig erste letzte nächste
    einmal zweimal jede täglich wöchentlich monatlich jährlich nach vor bis während wenn seit wochenende
    frühling sommer herbst winter`,
  nl: `twee drie vier vijf zes zeven acht negen tien elf twaalf twintig dertig eerste laatste volgende vorige
    keer elke iedere dagelijks wekelijks na voordat tot tijdens sinds weekend lente zomer herfst winter`,
  pl: `dwa trzy cztery pięć sześć siedem osiem dziewięć dziesięć pierwszy drugi trzeci ostatni przyszły zeszły
    raz razy każdy codziennie po przed podczas gdy weekend wiosna lato latem jesień zima`,
  tr: `iki üç dört beş altı yedi sekiz dokuz on yirmi otuz ilk son geçen gelecek kez her sonra önce kadar
    sırasında ilkbahar yaz sonbahar kış`,
  id: `satu dua tiga empat lima enam tujuh delapan sembilan sepuluh belas pertama terakhir lalu kali setiap
    tiap setelah sesudah sebelum sampai saat sejak pukul pekan musim`,
  ru: `один два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать двадцать тридцать первый
    второй третий пятый десятый пятнадцатый двадцатый последний следующий прошлый раз дважды каждый ежедневно
    полгода число после перед до пока когда назад выходные будни весна лето осень зима`,
  ar: `ثلاثة أربعة خمسة ستة سبعة ثمانية تسعة عشرة أول آخر القادم الماضي مرة مرتين كل بعد قبل حتى خلال منذ عندما
    ربيع صيف خريف شتاء`,
  hi: 'दो तीन चार पाँच छह सात आठ नौ दस ग्यारह बारह बजे पहली अगले पिछले बार हर रोज़ बाद पहले तक दौरान जब गर्मी सर्दी',
  bn: 'দুই তিন চার পাঁচ ছয় সাত আট নয় দশ প্রথম আগামী গত বার প্রতি প্রতিদিন পরে আগে পর্যন্ত সময় যখন গ্রীষ্ম শীত',
  ko: '한 두 세 네 다섯 여섯 일곱 여덟 아홉 열 시 첫 다음 지난 번 매일 매주 매달 매년 후 전 때 동안 주말 평일 봄 여름 가을 겨울',
  th: `หนึ่ง สอง สาม สี่ ห้า หก เจ็ด แปด เก้า สิบ โมง ทุ่ม แรก หน้า ครั้ง ทุก หลัง ก่อน ตอน ช่วง จนถึง สุดสัปดาห์ ฤดู
    อาทิตย์ จันทร์ อังคาร พุธ พฤหัสบดี ศุกร์ เสาร์`,
  zh: `一 二 两 三 四 五 六 七 八 九 十 半 第 每 个 次 点 号 日 天 周 月 年 星期 礼拜 末 初 底 早 晚 夜 上 下 午 今 明 昨
    去 前 后 以 之 时 期间 春 夏 秋 冬 季`,
  ja: '一 二 三 四 五 六 七 八 九 十 半 毎 回 時 日 週 月 年 曜 末 平 朝 昼 夕 方 晩 夜 今 来 先 去 前 後 中 まで 春 夏 秋 冬',
};
