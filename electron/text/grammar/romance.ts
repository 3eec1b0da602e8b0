import type { Grammar } from './grammar.ts';

export const es: Grammar = {
  function: `el la los las lo un una unos unas al del yo me mi mis nosotros nos nuestro nuestra nuestros
    nuestras él ella ellos ellas le les se su sus este esta estos estas esto ese esa esos esas eso cada todo
    toda todos todas algo alguien algún alguna nada nadie otro otra mucho mucha muchos más menos soy eres es
    somos son era eran ser sido estoy estás está estamos están estaba estar he has ha hemos han había hay
    haber tengo tiene tienes tenemos tienen hace puedo puede puedes podemos debo debe de a en con sin por para
    sobre entre hasta desde hacia contra durante antes después pero ni si porque no nunca siempre también ya
    aún muy solo tan aquí allí ayer por_favor ahora`,
  and: 'y e o u',
  question: 'quién quiénes dónde adónde cómo por_qué cuánto cuánta cuántos cuántas cuánto_tiempo qué_tipo',
  when: 'cuándo qué_hora qué_día qué_días qué_edad cuántos_años',
  which: 'qué cuál cuáles',
  request: 'dime cuéntame recuérdame recuerdas acuerdas sabes sabemos muéstrame',
  present: 'tú te ti tus contigo usted ustedes vosotros hoy cómo_estuvo cómo_fue',
  courtesy: `hola buenos_días buenas_tardes buenas_noches buenas adiós chao hasta_luego hasta_mañana
    hasta_pronto nos_vemos gracias de_nada perdón lo_siento ok vale de_acuerdo qué_tal cómo_estás buena_suerte
    felicidades adelante`,
};

export const fr: Grammar = {
  function: `le la les un une des du de au aux je me moi mon ma mes nous notre nos on il elle ils elles lui
    leur leurs eux se son sa ses ce cet cette ces ça cela ceci y en chaque tout toute tous toutes quelque
    quelque_chose rien autre beaucoup plus moins suis es est sommes êtes sont était étaient été être sera ai
    as a avons avez ont avait avoir fait faut peux peut puis pouvons dois doit à dans sur sous avec sans pour
    par chez vers entre depuis pendant avant après contre ou mais donc ni si comme ne pas jamais toujours
    aussi déjà encore très ici là demain hier t l d j qu n s c m s'il_te_plaît s'il_vous_plaît peux-tu
    pouvez-vous tu_peux maintenant`,
  and: 'et',
  question: "qui que quoi où comment pourquoi combien combien_de_temps lequel laquelle qu'est-ce",
  when: 'quand quelle_heure quel_jour quels_jours quel_âge',
  whether: 'est-ce faut-il a-t-il a-t-elle est-il est-elle peut-on doit-on dois-je puis-je',
  which: 'quel quelle quels quelles',
  request: 'dis-moi rappelle-moi montre-moi parle-moi souviens sais sais-tu savons sait-on',
  present: "tu te toi ton ta tes vous votre vos aujourd'hui",
  courtesy: `bonjour bonsoir salut coucou bonne_nuit bonne_journée bonne_soirée au_revoir à_bientôt à_demain
    merci de_rien pardon désolé ok oui non d'accord ça_va comment_ça_va ça_marche bonne_chance félicitations
    vas-y`,
};

export const pt: Grammar = {
  function: `o a os as um uma uns umas de do da dos das em no na nos nas num numa ao aos pelo pela pelos
    pelas eu me mim meu minha meus minhas nós nosso nossa nossos nossas ele ela eles elas dele dela deles lhe
    se seu sua seus suas este esta isto esse essa isso aquele aquela cada todo toda todos todas tudo algo
    alguém algum alguma nada outro outra muito muita mais menos sou é somos são era eram ser sido estou está
    estamos estão estava estar tenho tem temos tinha ter há faz posso pode podemos devo deve com sem por para
    pra sobre entre até desde contra durante antes depois mas nem porque não nunca sempre também já ainda só
    aqui ali lá amanhã ontem por_favor você_pode agora`,
  and: 'e ou',
  question: 'quem onde aonde como por_que quanto quanta quantos quantas quanto_tempo que_tipo',
  when: 'quando que_horas que_dia que_dias que_idade quantos_anos',
  which: 'que qual quais',
  request: 'diga diga-me diz-me me_diz me_conta lembra lembras lembre sabe sabes sabemos',
  present: 'tu te ti teu tua você vocês contigo hoje como_foi',
  courtesy: `olá oi bom_dia boa_tarde boa_noite tchau adeus até_logo até_amanhã obrigado obrigada valeu
    de_nada desculpa desculpe ok sim beleza tudo_bem como_vai boa_sorte parabéns`,
};

export const it: Grammar = {
  function: `il lo la i gli le un uno una di del dello della dei degli delle a ad al allo alla ai agli alle
    da dal dallo dalla dai dalle in nel nello nella nei negli nelle su sul sullo sulla sui sulle con per tra
    fra senza contro durante dopo io mi me mio mia miei mie noi ci nostro nostra nostri lui lei loro si suo
    sua suoi sue ne questo questa questi queste quello quella ogni tutto tutta tutti tutte qualcosa qualcuno
    niente altro molto più meno sono è siamo era erano essere stato stata sta ho hai ha abbiamo hanno aveva
    avere fa viene vengono posso può puoi possiamo devo deve ma se perché non mai sempre anche già ancora solo
    qui lì domani ieri c'è per_favore adesso`,
  and: 'e ed o',
  question: "chi cosa cos'è dove dov'è come com'è quanto quanta quanti quante quanto_tempo che_tipo",
  when: 'quando che_ora che_ore che_giorno quanti_anni',
  which: 'che quale quali qual',
  request: 'dimmi ricordami ricordi raccontami mostrami sai sappiamo',
  present: "tu ti te tuo tua tuoi tue voi vi vostro oggi com'è_andata",
  courtesy: `ciao salve buongiorno buonasera buonanotte arrivederci a_presto a_domani grazie prego scusa ok
    va_bene d'accordo come_stai come_va buona_fortuna auguri complimenti vai_pure`,
};
