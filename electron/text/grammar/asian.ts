import type { Grammar } from './grammar.ts';

export const tr: Grammar = {
  function: `bir bu şu o bunu bunun onu onun ona ben benim beni bana biz bizim bize onlar onların kendi her
    hep tüm bütün bazı hiç şey çok daha en ya ama fakat ile için gibi kadar göre karşı önce sonra hakkında de
    da ki ise eğer çünkü değil yok var olan olarak oldu olur oluyor yapıyor ediyor asla sadece artık burada
    orada yarın dün lütfen şimdi`,
  and: 've veya',
  question: `kim kimi kime kimin kiminle kimdir ne neyi neye nedir neler nerede nereye nereden neresi neden
    niye nasıl ne_kadar kaç`,
  when: 'ne_zaman kaçta saat_kaçta hangi_gün',
  whether: 'mi mu misin musun miyim muyum midir',
  which: 'hangi hangisi',
  request: 'söyle anlat hatırlat hatırlıyor biliyor biliyoruz',
  present: 'sen senin seni sana siz sizin size bugün',
  courtesy: `merhaba selam günaydın iyi_günler iyi_akşamlar iyi_geceler görüşürüz hoşça_kal teşekkürler
    teşekkür_ederim sağ_ol sağol özür_dilerim tamam peki evet hayır nasılsın naber tebrikler devam_et`,
};

export const id: Grammar = {
  function: `saya aku kami kita dia ia mereka ini itu yang sebuah seorang para setiap tiap semua sesuatu di
    ke dari pada kepada untuk bagi dengan tanpa oleh dalam tentang terhadap sebagai antara sebelum sesudah
    setelah sampai sejak tetapi tapi jika kalau karena jadi agar bahwa adalah ialah ada punya akan sudah telah
    sedang masih belum pernah bisa dapat boleh harus mau tidak tak bukan nggak jangan selalu juga saja hanya
    sangat lebih lagi sini sana besok kemarin nya pun lah sih dong tolong sekarang`,
  and: 'dan atau',
  question: 'siapa dimana kemana di_mana ke_mana mengapa kenapa bagaimana gimana berapa berapa_lama seberapa',
  when: 'kapan jam_berapa pukul_berapa hari_apa tanggal_berapa',
  whether: 'apakah',
  which: 'apa mana',
  request: 'beri_tahu ceritakan ingatkan ingat tahu',
  present: 'kamu anda kau kalian hari_ini',
  courtesy: `halo hai selamat_pagi selamat_siang selamat_sore selamat_malam selamat_tidur sampai_jumpa dah
    terima_kasih makasih sama-sama maaf oke ok ya iya baiklah sip apa_kabar lanjutkan`,
};

export const hi: Grammar = {
  function: `मैं मुझे मेरा मेरी मेरे मैंने हम हमें हमारा हमारी हमारे हमने वह वो वे यह ये उस उसे उसका उसकी
    उसके उसने उन उन्हें उनका उनकी उनके इस इसे इसका इसकी इसके अपना अपनी अपने जो एक हर सब सभी कुछ कोई किसी का की
    के को में से पर ने तक लिए साथ बिना बारे बाद पहले पास लेकिन अगर तो कि क्योंकि भी ही नहीं न मत कभी हमेशा
    बहुत है हैं हूँ हो था थी थे होता होती होते होगा होगी हुआ हुई हुए रहा रही रहे कर करता करती करते करना करने
    किया गया गई जाता जाती जाते सकता सकती सकते चाहिए वाला वाली वाले यहाँ वहाँ अब कल जी कृपया अभी`,
  and: 'और या',
  question: 'कौन किसे किसको किसने किसका किसकी किसके किससे क्या कहाँ क्यों कैसे कैसा कैसी कितना कितनी कितने',
  when: 'कब कितने_बजे किस_दिन',
  which: 'किस किन कौन_सा कौन_सी कौन_से कौन-सा कौन-सी कौन-से कौनसा कौनसी',
  request: 'बताओ बताइए बताएं याद जानते',
  present: 'तुम तुम्हें तुम्हारा तुम्हारी आप आपको आपका आपकी आपके तू आज',
  courtesy: `नमस्ते नमस्कार हैलो हाय सुप्रभात शुभ_रात्रि अलविदा फिर_मिलेंगे धन्यवाद शुक्रिया माफ़ हाँ ठीक_है
    अच्छा ओके कैसे_हो कैसे_हैं क्या_हाल बधाई`,
};

export const bn: Grammar = {
  function: `আমি আমার আমাকে আমরা আমাদের সে তার তাকে তিনি তাঁর তারা তাদের এই ওই সেই এটা এটি ওটা তা যে যা এক
    একটি একটা একজন প্রতি সব কিছু কোনো কেউ এ এর তে র জন্য থেকে দিয়ে নিয়ে সঙ্গে সাথে ছাড়া মধ্যে কাছে পরে আগে
    পর্যন্ত সম্পর্কে কিন্তু যদি তাই কারণ না নয় নেই কখনো সবসময় খুব শুধু হয় হয়েছে হবে হলো হচ্ছে আছে আছেন ছিল
    করে করেন করা করতে করছে করব যায় পারে পারি উচিত এখানে সেখানে কাল দয়া_করে এখন`,
  and: 'এবং ও আর বা অথবা',
  question: 'কে কাকে কার কারা কোথায় কেন কীভাবে কিভাবে কেমন কত কতটা কতদিন কতক্ষণ কিসে কীসে',
  when: 'কখন কবে কয়টায় কটায় কোন_দিন',
  which: 'কী কি কোন',
  request: 'বলো বলুন মনে_আছে জানো',
  present: 'তুমি তোমার তোমাকে আপনি আপনার আপনাকে তুই আজ',
  courtesy: `হ্যালো হাই নমস্কার সালাম সুপ্রভাত শুভ_সকাল শুভ_রাত্রি বিদায় দেখা_হবে ধন্যবাদ দুঃখিত হ্যাঁ
    আচ্ছা ঠিক_আছে কেমন_আছ কেমন_আছো কেমন_আছেন অভিনন্দন`,
};

export const ar: Grammar = {
  function: `أنا نحن هو هي هم هذا هذه ذلك تلك الذي التي الذين كل بعض أحد شيء في إلى على عن مع من عند لدى
    لديه لديها لدي لدينا عندي عنده عندها بين قبل بعد حتى منذ خلال حول بدون دون بلا له لها لي لنا به بها فيه
    فيها ب ل ثم لكن إذا لأن أن إن أنه لا لم لن ليس قد لقد سوف كان كانت يكون تكون يتم تم يجب يمكن يمكنني أيضا
    فقط جدا دائما أبدا هنا هناك غدا أمس من_فضلك الآن`,
  and: 'و أو',
  question: 'ما ماذا أين كيف لماذا كم بماذا مم عمن لمن',
  when: 'متى أي_ساعة أي_وقت أي_يوم',
  whether: 'هل',
  which: 'أي أية بأي لأي',
  request: 'أخبرني ذكرني تتذكر تعرف نعرف',
  present: 'أنت أنتم لك لديك عندك اليوم',
  courtesy: `مرحبا أهلا السلام_عليكم صباح_الخير مساء_الخير تصبح_على_خير مع_السلامة إلى_اللقاء وداعا شكرا
    عفوا آسف نعم حسنا تمام طيب كيف_حالك كيف_الحال مبروك`,
};
