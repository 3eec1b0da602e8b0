import type { Grammar } from './grammar.ts';

export const ru: Grammar = {
  function: `я меня мне мной мой моя моё мои моего моей моих моему мою моим моём мы нас нам нами наш наша
    наше наши нашего нашей наших нашу нашем он его ему им нём него нему ним она её ей ней неё оно они их них
    ими ними себя себе свой своя своё свои своего своей своих свою этот эта это эти этого этой этих эту этом
    тот та то те того той том весь вся всё всех всем всего каждый каждая каждое каждую каждого который которая
    которое которые сам сама что-то кто-то что-нибудь ничего никто быть есть был была было были будет будут
    буду можно нужно надо может могу можешь должен должна в во на с со к ко у о об обо от до из за по под над
    при про для без через между перед после около а но либо если чтобы потому так тоже также не ни никогда
    всегда ли же бы вот уже ещё только очень просто обычно там тут здесь тогда теперь скоро завтра вчера ну
    пожалуйста ты_можешь сейчас`,
  and: 'и или',
  question: `кто кого кому кем ком что чего чему чем где куда откуда почему зачем сколько скольких чей чья
    чьё чьи как_долго`,
  when: 'когда во_сколько как_часто какое_время какой_день какие_дни какого_числа каком_году сколько_лет',
  which: 'как какой какая какое какие какого какую каком каких каким какому какими каков какова',
  request: 'скажи расскажи подскажи напомни покажи помнишь вспомни знаешь знаем известно',
  present: `ты тебя тебе тобой твой твоя твоё твои вы вас вам вами ваш ваша ваше ваши сегодня
    как_прошёл как_прошла как_прошло как_прошли`,
  courtesy: `привет здравствуй здравствуйте эй доброе_утро добрый_день добрый_вечер спокойной_ночи
    доброй_ночи пока до_свидания до_встречи до_завтра увидимся спасибо благодарю извини извините прости ок
    окей да нет ага ладно хорошо понятно отлично ого давай как_дела как_жизнь что_нового удачи поздравляю
    молодец продолжай с_днём_рождения`,
};

export const pl: Grammar = {
  function: `ja mnie mi mną mój moja moje mojego mojej moich moim my nas nam nasz nasza nasze naszego naszej
    on ona ono oni one go jego mu jemu jej ją ich im nim niej nich się sobie swój swoją swoje ten ta to te
    tego tej tym tych każdy każda każdą każdej wszystko wszyscy coś ktoś nic jestem jest są jesteśmy był była
    było były byli być będzie mam ma mamy mają mieć mogę może można trzeba w we na z ze do od o u po za przy
    przez dla bez pod nad przed między a ale że żeby jeśli bo więc nie nigdy zawsze też także już jeszcze
    tylko bardzo tu tam jutro wczoraj proszę teraz`,
  and: 'i oraz lub albo',
  question: 'kto kogo komu kim co czego czym gdzie dokąd skąd dlaczego czemu ile czyj jak_długo',
  when: 'kiedy o_której jak_często ile_lat',
  whether: 'czy',
  which: 'jak jaki jaka jakie jakiego jakiej jakim jakich który która które którego której którym których',
  request: 'powiedz opowiedz przypomnij pokaż pamiętasz wiesz wiemy',
  present: 'ty ciebie cię tobie ci twój twoja twoje wy was wam dziś dzisiaj jak_było',
  courtesy: `cześć hej witaj witam dzień_dobry dobry_wieczór dobranoc do_widzenia do_zobaczenia do_jutra
    dzięki dziękuję przepraszam ok tak dobrze dobra jasne jak_się_masz co_słychać powodzenia gratulacje`,
};
