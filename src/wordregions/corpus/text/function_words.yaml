# Corrections to the published stop lists, by language. They are model-labelled.
# content: the nouns, full verbs and adjectives that the list holds. function: the function words that it lacks.
ar:
  content: أب أخ أخذ اثر اطار اعادة اعلنت اكد الاخيرة الذاتي السابق الماضي المقبل الوقت اليوم ايام تحوّل جعل
    حار رجع زيارة سنة سنوات شخصا صباح عاد عام عاما عامة عدد عين قال قام قوة لقاء للامم لوكالة مساء نهاية وقف
    يوم
bg:
  content: автентичен бивш бивша бившо взема внимава време главен главна главно глас година години годишен ден
    дни добра добро добър евтин екип живот забавям заспал иска каза лесен лесно лош мек месец мокър момента
    направи нов нова нови новина прави равен равна син смях харесва часа юмрук
ca:
  content: anar baix consegueixo conseguim conseguir consigueix consigueixen consigueixes donat estat fa faig
    fan fas fem fer igual iguals llarg mal mode mons sabem saben saber sabeu sap saps semblant semblants veu
    últim ús
  function: d l m n s t
cs:
  content: chuti clanek clanku clanky den design dobrý děkovat email jde jedou napiste napište nove novy nové
    nový pravé strana tema tipy téma večer zpravy zprávy článek článku články
  function: jiný kterého kterém kterých kterým svou svého
da:
  content: far god godt kom komme kommer lav lille mand ny nyt se ser ses sige stor store tag tage
de:
  content: achten allgemeinen beispiel bekannt besser besten dasein ehrlich ei ende ernst folgende gab gehen
    geht gekannt gemacht gesagt gibt ging gott gross grosse grossen grosser grosses groß große großen großer
    großes gut gute guter gutes heisst hoch jahr jahre jahren kam kleine kleinen kleiner kleines kommen kommt
    kurz lang lange leicht leide machen macht machte mann mensch menschen mittel morgen möglich nahm natürlich
    neue neuen offen ordnung recht rechte rechten rechter rechtes richtig sache sagt sagte sah satt schlecht
    schluss startseite steht suche tag tage tagen tat teil tritt tun uhr vergangenen wahr weg weit wissen zeit
  function: ans aufgrund außerhalb bevor bzw innerhalb laut meisten obwohl per pro sodass sowohl trotz weder
    zudem
el:
  content: αληθεια αληθινα κακα υποψη ωραια
  function: ήδη είχαν
en:
  content: amount back bill bottom call cry describe detail empty fill find fire found front full interest
    mill move name part serious show side sincere system thick thin top
  function: did does doing having just ll ought shall theirs ve
es:
  content: acuerdo afirmó agregó anterior aseguró añadió breve buen buena buenas bueno buenos claro comentó
    conocer conseguimos conseguir considera consideró consigue consiguen consigues cosas creo cuenta da dado
    dan dar decir dejó dia dias dice dicen dicho dieron diferente diferentes dijeron dijo dio día días ejemplo
    emplean emplear empleas empleo encuentra estado estados existe existen explicó expresó fin final general
    gran grandes habla hablan hace hacemos hacen hacer haces haciendo hago hecho hicieron hizo horas indicó
    informo informó intenta intentamos intentan intentar intentas intento ir lado largo llegó lleva llevar
    lugar mal manera manifestó mayor medio mejor mencionó modo momento nueva nuevas nuevo nuevos pais parece
    parte pasada pasado peor posible próximo próximos quedó queremos quiere raras realizado realizar realizó
    sabe sabemos saben saber sabes sal señaló sigue siguiente tarde tiempo total trabaja trabajamos trabajan
    trabajar trabajas trabajo trata usa usamos usan usar usas uso valor ver verdad verdadera verdadero última
    últimas último últimos
fi:
  content: aika aikaa aloittaa aloitti annettu antaa antoi apu asia asiaa asian asiasta asiat asioiden
    asioihin asioita halua haluaa haluan halusi hyvien hyviä hyvä hyvät hyvää joutua joutui joutuu jää kerta
    kukka menee meni mennyt oikea pienempi pieni suuntaan suuren suuret suuri suuria suurin suurten
    tapauksessa tavoitteena tule tulee tulevat tulivat tulla tullut tuntuu uuden uudet uusi uusia uusien
    uuteen uutta vaiheessa vaikea vaikean vaikeat vasen vuoden vuosi vuosien vuosina vuotta
fr:
  content: bas bat beau bon cher chers chère chères comparable comparables compris dernier différent
    différente différentes différents dire directe dit dite dits dos droite début effet essai fais faisaient
    faisant fait faites façon feront font force gens haut juste laisser maximale mince mine minimale mot
    multiple multiples naturel naturelle naturelles nommés nouveau nouveaux ouvert ouverte ouverts parle
    parlent parler parole particulier particulière passé pense permet personne personnes pire pièce plein
    possible possibles probable proche pur pure rare rares relative remarquable rend rendre reste restent
    retour sait sein semblable semblaient semble semblent sent suffisant suffisante suffit suit suivante
    suivantes suivants suivre sujet tardive tend tenir tente unique uniques valeur vif vifs vive vives voie
    voient vu état
  function: lorsqu puisqu quelqu quoiqu
hi:
  content: कहते कहा घर वर्ग
hu:
  content: bal búcsú cikk cikkek cikkeket egész elmondta jó kész késő lehetetlen lehetőség mondta nagy nagyobb
    napot ok szíves teljes távol urak uram urat utolsó év évben éve évek éves évi évvel új újabb úr
it:
  content: anni anno anticipo attesa brava bravo buono caso cima citta città cominci comprare conclusione
    consecutivi consecutivo consiglio cortesia detto dice dire diventa diventare diventato doppio esempio
    faccia fanno fare fatto favore fece fine forza futuro generale gente giorni giorno grande gruppo
    improvviso lasciato lato lontano lungo luogo male mesi mezzo minimi modo momento mondo nome nuovi nuovo
    ore paese parte partendo peccato persone piedi pieno possedere posteriore posto presa promesso recente
    registrazione relativo scopo scorso seguente seguito sembra sembrare sembrato sembrava stati stato
    successivo tempo titolo trovato uguali ultimo uomo vale vicino visto vita volta volte
ja:
  function: でし でしょ なけれ まし ましょ
nl:
  content: blijken klaar lijken lijkt maak maakt maakte maakten maken missen nam neem nemen recent redelijk
    vol vrij vroeg weg wezen zei
"no":
  content: arbeid bra bruke folk gjorde god gå kom lage lang makt måte navn ny part punkt rett riktig sant
    slutt start stille tid tilstand verdi vite
  function: blant dessuten gjennom hos samt
pl:
  content: kierunku lat nowe pan pana pani roku sposób
  function: będąc jaka którą swoich swojej swój tą wobec została zostało zostały
pt:
  content: ano anos apoio apontar baixo boa boas bom bons breve caminho certeza coisa comprido conhecido
    conselho corrente custa dar desligado dia direita diz dizem dizer dá dão dúvida estado exemplo falta favor
    faz fazem fazemos fazer fazia faço fez fim final forma geral grande grandes grupo hora horas iniciar
    inicio lado ligado local lugar maior maioria maiorias mal meio menor meses momento máximo mês noite nome
    nova novas novo novos nível número obra parece parte pegar pessoas poder ponto pontos posição possível
    povo próxima próximas próximo próximos põe põem questão quieto relação sabe sabem saber sei sistema tarde
    tempo tentar tentaram tente tentei tipo trabalhar trabalho usa usar valor veja vem ver verdade verdadeiro
    viagem área último
ro:
  content: acord bună capat caut drept face fata fel frumos halbă mare mod nevoie noroc nou spate timp vreme
    zi zice ştiu
ru:
  content: белый большой важная важное важные важный вернуться вечер взгляд взять вид видел видеть вода война
    вопрос времени время выйти главный глаз говорил говорит говорить год года году голова голос город давать
    далекий дать дверь дел делал делать делаю дело день деньги дом дорога друг думать душа ждать жена женщина
    жизнь жить занят занята занято заняты земля знать значить иди идти имеет имел иметь имя казаться книга
    комната конец лежать лет лицо любить люди маленький мать машина место минута мир мира многочисленная
    многочисленное многочисленные многочисленный москва найти народ начала начать новый нога ночь нужный
    оказаться окно остаться ответить отец писать плечо подойди подумать пойти пол получить помнить понимать
    понять пора последний посмотреть правда процентов путь работа работать ребенок решить россия рука русский
    ряд свет сделать сидеть сила сказал сказала сказать слово случай смотреть советский спросить стал старый
    стать стол сторона стоять страна суть считать товарищ увидеть улица уметь утро хороший хотеть час часть
    человек
  function: будучи вместо всей должна должны изо ко которое котором которому которую которым которыми либо
    многие многих могли некоторые некоторых несмотря обо одна одним одно одном поскольку поэтому своем своим
    своём согласно среди таким таких такого чей
sl:
  content: april avgust cel cela celi dan datum december dober dobra dobri dobro dolg dolga dolgi februar
    gospa gospod januar julij junij kratek kratka kratke kratki lahka lahke lahki lep lepa lepe lepi lepo leto
    maj majhen majhna majhni marec mesec nedelja november odprt odprta odprti oktober petek poln polna polni
    polno ponedeljek prava prave pravi pravo prazen prazna prazno primer pripravljen pripravljena pripravljeni
    reč september slab sobota sreda srednja srednji stran stvar težak težka težki težko torek velik velika
    veliki visok visoka visoke visoki zaprta zaprti zaprto četrtek
sv:
  content: behöva behövas behövde behövt beslut beslutat beslutit bra bäst bättre dag dagar dagarna dagen del
    delen enkel enkelt enkla fin gick gjorde gjort god goda godare godast gott gälla gäller gällt gå går gått
    gör göra hög höger högre högst jämfört kom komma kommit legat ligga ligger likställd likställda lilla
    liten litet lätt lättare lättast långsam långsammare långsammast långsamt långt låt möjlig möjligt nummer
    nödvändig nödvändiga nödvändigt rätt sa sade sagt sitta små stor stora stort större störst säga säger
    sämre sämst ta tar tidig viktig viktigare viktigast viktigt vänster vänstra värre
th:
  content: กล่าว จัด ผล พบ รับ วัน ส่ง ส่วน เปิด เปิดเผย เริ่ม เห็น
  function: ครับ คุณ ค่ะ ฉัน นะ ผม พวก มัน ฯ เธอ ๆ
tr:
  content: hoş iyi iş kaynak yapmak yaptı yapılan yapıyor yüz çabuk öz
uk:
  function: а або аж би буде будуть в вже го ж же за зі його йому к лише мене мені між на над не неї ним них
    ні о однак перед по при після свого своє своєї свої своїх свій себе серед собі там тим тих того той тому
    тут у хто цих цього цьому цю ця ці через ще щоб щодо я яка яке яких якого якщо які і їм
zh:
  content: 人 人们 做 光 区 大 好 对待 对比 小 年 开始 当地 打 拿 日 时候 替代 月 本地 点 看 秒 管 结果 说 遵循
