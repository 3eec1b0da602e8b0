import type { Grammar } from './grammar.ts';

export const en: Grammar = {
  function: `a an the this that these those i me my mine myself we us our ours ourselves he him his himself
    she her hers herself it its itself they them their theirs themselves one someone something anyone anything
    everyone everything everybody anybody somebody nobody nothing some any all both each every either neither
    other another such same own more most much many few less am is are was were be been being have has had
    having do does did doing done will would shall should can could may might must ought get gets got let
    let's of to in on at by for with without from into onto about as over under between through during before
    after above below up down out off around against within per via than but nor so if then because while
    until since though although whether not no never none always also too very just only even still yet
    already again ever really quite usually there here soon tomorrow yesterday else i'm i've i'll i'd we're
    we've we'll we'd he's she's it's they're they've they'll that's there's isn't aren't wasn't weren't don't
    doesn't didn't haven't hasn't hadn't won't wouldn't shouldn't can't cannot couldn't mustn't dont doesnt
    didnt please can_you could_you would_you will_you now`,
  and: 'and or',
  question: `who whom whose where why who's what's where's whats how_much how_many how_long how_far
    what_kind what_sort what_type`,
  when: `when when's what_time what_day what_days what_date what_year which_day which_days how_often
    how_old`,
  which: 'what which how',
  request: 'tell_me show_me remind_me remember recall you_know we_know i_know know_about',
  present: "you your yours yourself you're you've you'll you'd today tonight how_was how's how_were",
  courtesy: `hi hello hey hiya howdy greetings dear good_morning good_afternoon good_evening good_night
    goodnight good_day bye goodbye see_you take_care thanks thank_you thx cheers sorry excuse_me welcome ok
    okay yes yeah yep nope sure alright wow oh lol haha congratulations congrats good_luck how_are_you
    how's_it_going how_is_it_going what's_up what's_new no_problem no_worries never_mind go_ahead sounds_good
    got_it well_done good_job nice_work nice_to_meet_you happy_birthday`,
};

export const de: Grammar = {
  function: `der die das den dem des ein eine einen einem einer eines ich mich mir mein meine meinen meinem
    meiner meines wir uns unser unsere unseren unserem unserer er ihn ihm sein seine seinen seinem seiner
    seines sie ihr ihre ihren ihrem ihrer ihres ihnen es man sich dies diese dieser dieses diesen diesem jede
    jeder jedes jeden jedem alle alles allen etwas nichts jemand viel viele mehr bin bist ist sind seid war
    waren gewesen habe hast hat haben hatte hatten werde wirst wird werden wurde wurden worden würde wäre kann
    kannst können konnte könnte soll sollen sollte muss müssen musste darf dürfen will wollen möchte gibt in
    im ins an am ans auf aus bei beim mit nach von vom zu zum zur für gegen ohne um über unter vor hinter
    neben zwischen durch bis seit ab während wegen aber denn dass ob wenn weil als nicht kein keine keinen
    keinem keiner nie immer auch noch schon nur sehr so dann da dort hier bald gestern wieder doch mal
    eigentlich bitte kannst_du könntest_du jetzt`,
  and: 'und oder',
  question: `wer wen wem wessen was wo wohin woher warum wieso weshalb womit wofür worauf woran wogegen
    worüber wovon wie_viel wie_viele wieviel wie_lange`,
  when: 'wann wie_viel_uhr wie_oft wie_spät wie_alt',
  which: 'welche welcher welches welchen welchem wie was_für',
  request: 'sag_mir zeig_mir erzähl erzähle erinnere erinnerst weißt wissen_wir',
  present: 'du dich dir dein deine deinen deinem deiner euch euer eure heute wie_war',
  courtesy: `hallo servus moin guten_morgen guten_tag guten_abend gute_nacht tschüss auf_wiedersehen
    bis_bald bis_später bis_morgen danke vielen_dank entschuldigung ok okay ja nein alles_klar wie_geht
    wie_geht's kein_problem viel_glück glückwunsch mach_weiter gut_gemacht`,
};

export const nl: Grammar = {
  function: `de het een ik me mij mijn wij we ons onze hij hem zijn zij ze haar hun hen zich men dit dat
    deze die elk elke ieder iedere alle alles iets niets iemand veel meer ben bent is was waren geweest heb
    hebt heeft hebben had hadden word wordt worden werd werden zal zullen zou zouden kan kun kunt kunnen kon
    moet moeten mag mogen wil willen doet doen in op aan bij met naar van voor uit over onder tussen door tot
    om te tegen zonder na sinds per of maar want als dan omdat niet geen nooit altijd ook nog al alleen heel
    erg zo er daar hier gisteren toch even eens ergens alsjeblieft alstublieft kun_je kan_je nu`,
  and: 'en',
  question: 'wie waar waarom waarmee waarvoor waarop waarheen waarover hoeveel hoe_lang',
  when: 'wanneer hoe_laat hoe_vaak hoe_oud',
  which: 'wat welk welke hoe wat_voor',
  request: 'vertel herinner weet_je weten_we',
  present: 'jij je jou jouw jullie u uw vandaag hoe_was',
  courtesy: `hallo hoi goedemorgen goedemiddag goedenavond welterusten doei tot_ziens tot_morgen tot_later
    bedankt dank_je dank_u dankjewel sorry ok oké ja nee prima hoe_gaat_het geen_probleem gefeliciteerd
    ga_door ga_verder`,
};
