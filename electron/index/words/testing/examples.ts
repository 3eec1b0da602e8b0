// Invented, model-written examples of what search promises. A query finds its text among all the others.

export const EXAMPLES: Record<string, [query: string, text: string][]> = {
  'Simplified and Traditional Chinese': [
    ['软件', '這套軟件每週更新'],
    ['圖書館', '周六去图书馆还书'],
    ['头发', '她剪了頭髮'],
    ['猫', '家裡養了一隻貓'],
  ],
  'Latin words inside Chinese': [
    ['postgres', '订单服务用Postgres存数据'],
    ['GPU服务器', '新的GPU服务器在二楼'],
    ['node 24', '构建需要Node24以上'],
  ],
  'Japanese spellings': [
    ['ユーザ', 'ユーザーの一覧を毎晩出力する'],
    ['サーバー', '古いサーバは倉庫にある'],
    ['申込', '講座の申し込みは金曜まで'],
    ['引っ越し', '引越は三月の予定'],
    ['取り消し', '予約の取消は無料'],
    ['バイオリン', '娘はヴァイオリンを習う'],
    ['ﾊﾟｿｺﾝ', 'パソコンは机の下'],
    ['りんご', '朝はリンゴを食べる'],
    ['眼鏡', '祖母のめがねは棚にある'],
    ['すし', '誕生日は寿司にする'],
  ],
  'German compounds': [
    ['Haustür', 'Die Tür am Haus klemmt'],
    ['Schlüssel Keller', 'Der Kellerschlüssel hängt im Flur'],
    ['Termin beim Zahnarzt', 'Der Zahnarzttermin ist verschoben'],
    ['Arbeitszimmer', 'Das Zimmer für die Arbeit liegt oben'],
    ['Mueller', 'Frau Müller kommt morgen'],
    ['Strasse', 'Die Straße ist gesperrt'],
    ['Katze', 'Das Katzenfutter ist alle'],
    ['Passwort', 'Das Wlanpasswort ändert sich'],
  ],
  'Russian roots': [
    ['решение', 'Мы решили переехать весной'],
    ['оплатить', 'Оплата проходит пятого числа'],
    ['покупка', 'Вчера купили диван'],
    ['строить', 'Строительство закончится в мае'],
    ['выбор', 'Выбрали серую плитку'],
    ['обновили', 'Обновление выйдет ночью'],
    ['елка', 'Ёлку ставим в декабре'],
    ['Марина', 'Ключи у Марины'],
    ['человек', 'Придут новые люди'],
    ['подтвердили', 'Подтверждение придёт почтой'],
    ['приезд', 'Тётя приехала поездом'],
    ['вход', 'Гости вошли со двора'],
    ['сервис', 'Автосервис закрыт до среды'],
  ],
  'English forms': [
    ['running', 'Omar runs before breakfast'],
    ['buy', 'We bought a sofa'],
    ['child', 'The children sleep upstairs'],
    ['mice', 'A mouse lives in the shed'],
    ['win', 'Omar won a raffle'],
    ['shelf', 'Jam goes on the top shelves'],
    ['allergy', 'Lina is allergic to cashews'],
    ['decision', 'They decided on tiles'],
    ['color', 'Her favourite colour is teal'],
  ],
  'Spanish forms': [
    ['canciones', 'Su canción favorita es lenta'],
    ['dormir', 'El bebé duerme a las ocho'],
    ['pidió', 'Hay que pedir la receta'],
    ['camion', 'El camión llega el lunes'],
    ['romper', 'El jarrón está roto'],
    ['uva', 'Faltan uvas para la tarta'],
  ],
  'French forms': [
    ['cheval', 'Les chevaux sont dans le pré'],
    ['boire', 'Elle boit une tisane'],
    ['ecole', "Il déjeune à l'école"],
    ['oeuf', 'Les œufs sont au frais'],
    ['vivre', 'Il a vécu à Nantes'],
  ],
  'Portuguese forms': [
    ['reunião', 'As reuniões são às terças'],
    ['trazer', 'O avô trouxe o bolo'],
    ['escrever', 'O bilhete foi escrito à mão'],
    ['pao', 'Os pães estão no forno'],
  ],
  'the other languages': [
    ['biciclette', 'La bicicletta è in cantina'],
    ['fiets', 'De fietsen staan in het schuurtje'],
    ['samochód', 'Kluczyki są w samochodzie'],
    ['kitap', 'Kitapları rafa koyduk'],
    ['istanbul', "Ayşe İstanbul'da yaşıyor"],
    ['beli', 'Ibu membeli sayur di pasar'],
    ['किताब', 'किताबें अलमारी में हैं'],
    ['বই', 'বইগুলো তাকে আছে'],
    ['مدرسة', 'يذهب الأولاد إلى المدرسة'],
    ['학교', '아이는 학교에서 점심을 먹는다'],
    ['กาแฟ', 'แม่ชอบดื่มกาแฟตอนเช้า'],
  ],
  'identifiers and punctuation': ['build-07', 'C++', '09:30', "don't", 'don’t', '9:30', 'BUILD-07'].map(
    (query) => [query, "build-07 runs C++ at 09:30, don't reboot"],
  ),
};

/** Near enough to be mistaken for one of the above. */
const DECOYS = [
  'build-08 compiles C at 10:30',
  'Das Haus ist gelb',
  '新的服务在一楼',
  'Wir haben eine rote Tür',
];

export const TEXTS = [
  ...new Set([...Object.values(EXAMPLES).flatMap((pairs) => pairs.map(([, text]) => text)), ...DECOYS]),
];
