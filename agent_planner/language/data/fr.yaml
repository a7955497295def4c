# French; the format is that of en.yaml. Verbs are given in the infinitive, and "~" stands for
# the endings of an adjective. The second word of a colour is its feminine.
grammar:
  head: first
  decimal_comma: true
  plural: [['$', s], ['(au|eu|ou)$', '\1x'], ['al$', aux]]
  conjugation: [['er$', e], ['er$', es], ['er$', ez], ['er$', iez], ['er$', ons]]
  gerund: [['ez$', ant], ['gez$', geant]]
  infinitive: [['(e|es|ez|er)$', er]]
  contractions: {du: de, des: de, d: de, au: a, aux: a}
  negative: [pas]
  pairs: []
  yours: [ton, ta, tes, votre, vos]
  # Only its accent tells such a noun from a preposition.
  accented_nouns: {dé: dé à jouer, dés: dés à jouer}
  feminine: {le: false, la: true}
  scores: true
  irregular:
    aller: va vas allez ailles alliez allons
    venir: viens vient venez viennes veniez
    revenir: reviens revient revenez reviennes reveniez
    prendre: prends prend prenez prennes preniez prenons
    reprendre: reprends reprend reprenez reprennes repreniez
    mettre: mets met mettez mettes mettiez
    remettre: remets remet remettez remettes remettiez
    faire: fais fait faites fasses fassiez faisant
    dire: dis dites dises disiez disant
    suivre: suis suit suivez suives suiviez
    poursuivre: poursuis poursuivez poursuives
    rendre: rends rend rendez rendes rendiez
    tendre: tends tend tendez tendes tendiez
    étendre: étends étend étendez étendes
    suspendre: suspends suspendez
    redescendre: redescends redescendez
    attendre: attends attend attendez attendes attendiez
    descendre: descends descend descendez descendes descendiez
    atteindre: atteins atteint atteignez atteignes
    rejoindre: rejoins rejoint rejoignez rejoignes rejoigniez
    saisir: saisis saisit saisissez saisisses saisissiez
    cueillir: cueille cueillez
    tenir: tiens tient tenez tiennes teniez
    offrir: offre offres offrez
    ouvrir: ouvre ouvres ouvrez ouvriez
    rouvrir: rouvre rouvres rouvrez
    sortir: sors sort sortez sortes
    partir: pars partez partes
    repartir: repars repartez
    courir: cours courez coures
    jeter: jette jettes jetez
    appeler: appelle appelles appelez
    retenir: retiens retenez retiennes
  participles: {prendre: pris, mettre: mis, faire: fait, saisir: saisi, ouvrir: ouvert,
    suivre: suivi, attendre: attendu, dire: dit}

stops:
  always: >-
    stop, stoppe, stoppes, stoppez, stopper, arrête, arrêtes, arrêtez, arrêter, arrêt, arrêtons,
    halte, immobile, immobiles, (immobilise|immobilisez|fige|figez), cesse, cessez, ça suffit,
    non non, attends attends, non attends, (plus|pas) un geste, freine, freinez, plus bouger,
    (bouge|bouges|bougez|bouger|grouille) (plus|pu), ayoye, (laisse|laissez) moi tranquille,
    (reste|restez) où (tu es|vous êtes), interromps, interrompez, au secours,
    (fais|faites) (attention|gaffe), (prends|prenez) garde, gare (à|aux), gaffe (à|au|aux), (tu vas|vous allez) trop, attention (à|au|aux|la), nonnon, nonon, nononon, ouille,
    (lâche|lâchez) moi (la main|le bras|le doigt),
    (me|nous) (fais|faites) mal, ça fait mal, (touche|touchez) (pas|plus) à (ça|rien), pas plus (loin|près|bas|haut),
    pas (celui|celle) (là|la|ci), pas par (là|ici), trop (près|vite), (coupe|coupez) (tout|le courant|le moteur|les moteurs),
    (bouge|bougez) surtout (pas|plus), (fais|faites) plus rien, (tu vas|vous allez) (le |la |les |tout |me |)(casser|cogner|renverser|percuter|écraser|faire tomber),
    (va|vont) (tomber|déborder), ça va (casser|cogner|taper), (approche|approchez) pas,
    tu (écrases|casses|renverses|cognes), vous (écrasez|cassez|renversez|cognez), ça (glisse|déborde|coince), hop hop hop, pas comme ça,
    (quelqu'un|du monde) derrière (toi|vous), (tu me marches|vous me marchez|tu me roules) (sur|dessus),
    (tu m'écrases|vous m'écrasez|tu me pinces|vous me pincez)
  misspelt: arrête, arrêtez
  never: arrhe, arrive, barrette, barrete, charrette, prête, crête, arène
  clipped: rete, att, nooon
  whole: >-
    (attends|attend|attendez) (un peu|un instant|un moment|une seconde|une minute|deux secondes),
    (attends|attend|attendez) (ici|là|la),
    une (seconde|minute), un (instant|moment), deux secondes, minute, trop (loin|bas|haut), pas (là|ça|encore),
    (ralentis|ralentissez), (laisse|laissez) ça, pas si vite, (pousse|poussez|force|forcez|serre|serrez|tire|tirez) (pas|plus), wô minute, (avance|avancez|recule|reculez|monte|montez|descends|descendez|tourne|tournez) (pas|plus)
  opening: attends, attend, attendez, attention
  objection: >-
    non, nan, (mais|là là|la la|mon dieu) non, pas, mauvais, mauvaise, (c'est|ce n'est) pas,
    c'est (le mauvais|la mauvaise), tu te trompes, vous vous trompez, doucement, lentement, mollo,
    moins (vite|fort), plus (doucement|lentement), tout doux, trop, laisse, laissez,
    (ma main|mes mains|mon doigt|mes doigts|mon bras|mon pied|mes cheveux|ma manche),
    qu'est ce que (tu fais|vous faites), où (tu vas|vas tu)
  stems: arrêt, arret, arrèt, bouge plus, bougez plus
  without_thing: >-
    (bouge|bouges|bougez|bouger|grouille) pas, pas bouger, annule, annulez, annuler,
    (annule|annulez) (ça|l'ordre), n'(avance|avancez) plus
  alone: >-
    attends, attend, attendez, (attends|attendez) moi, pause, assez, suffit, urgence, (reste|restez) (là|la|ici), attention,
    (laisse|laissez) tomber, (fais|faites) une pause, holà, wô, à l'aide, (ne |)(fais|faites) pas ça,
    (lâche|lâchez) moi, (touche|touchez) (pas|plus), surtout pas, non mais non,
    (c'est|ce n'est) pas (ça|le bon|la bonne), aïe, gaffe, oups, (oublie|oubliez)( ça|), abandonne, abandonnez, laisse béton, c'est assez,
    (mets|mettez) (toi |vous |)(en|sur) pause, éteins toi, éteignez vous

words:
  correction: euh, heu, hum, ben, bah, enfin, finalement, en fait
  firstly: d'abord, premièrement
  sideways: de côté, latéralement
  utmost: complètement
  returning: reviens, revenez, revenir, retourne, retournez, retourner, rentre, rentrez, rentrer
  toward: en direction @
  onward: plus loin
  carrying: avec
  fetching: chercher
  more: encore, à nouveau, de nouveau
  by_eye: des yeux, du regard
  site: à, au, aux
  likewise: aussi, également
  transitive: mets, mettez, place, placez, range, rangez, apporte, apportez, donne, donnez
  retraction: non, pardon, je veux dire, (ou|non) plutôt, plutôt, enfin, en fait, non (:|) pardon, euh non
  # Before an amount, it may say where to end rather than how far to go.
  level: à
  until: >-
    jusqu'à ce que je (te |vous |)(dise|dis|demande|crie) (stop|d'arrêter|de t'arrêter|de vous arrêter|arrête|halte),
    jusqu'à ce qu'on (te |vous |)dise (stop|d'arrêter), jusqu'à ce que je (t'|vous )arrête,
    jusqu'à (nouvel ordre|mon signal|mon stop), jusqu'au stop, tant que je (ne |)dis pas stop,
    sans fin, en (boucle|continu), indéfiniment
  please: >-
    s'il (te|vous) plaît, sil (te|vous) plaît, stp, svp, steuplé, steuplaît, steup, s'te plaît, je (te|vous) prie, merci, merci beaucoup,
    merci d'avance, si (tu peux|vous pouvez|possible), (veux tu|voulez vous), tu veux,
    si (ça|cela) ne (te|vous) (dérange|gêne) pas
  filler: >-
    robot, hé, eh, hey, ok, okay, euh, heu, hum, ben, bah, bon, oh, ah, oufti, houlà, oulà, alors, donc, maintenant,
    tout de suite, immédiatement, juste, encore, à nouveau, de nouveau, aussi, également,
    pour (moi|nous), directement, exactement, simplement, bien, très,
    fermement, toi, vous, te, t, se, s, d'abord, tout d'abord, de près, quelque part, voir, déjà,
    sur (toi|vous) même, sur place, et (fais|faites) le, complètement, du doigt, du bout (du doigt|des doigts), au juste,
    seulement, uniquement, un par un, une par une, des yeux, dans les yeux, du regard, de côté, latéralement
  together: en même temps, simultanément, à la fois
  closer: "d'accord, hein, mon (grand|petit|ami|chou)"
  greeting: pardon, (excuse|excusez) moi, désolé~, bonjour, salut, bonsoir, coucou
  opener: >-
    (peux|pourrais|veux|voudrais) tu, (pouvez|pourriez|voulez|voudriez) vous, est ce que,
    tu (peux|pourrais|dois|devrais|veux bien|voudrais bien), vous (pouvez|pourriez|devez|devriez|voulez bien),
    veuillez, merci (de|d), prière (de|d), il (faut|faudrait)( que tu| que vous|), (faut|faudrait)( que tu| que vous|),
    (je veux|je voudrais|j'aimerais|j'aimerais bien|je souhaite|j'ai besoin) que (tu|vous),
    je (te|vous) (demande|prie) (de|d), (essaie|essaye|essayez|tâche|tâchez|tente|tentez) (de|d),
    (serait|est) il possible (de|d), (aurais tu|auriez vous) (la gentillesse|l'amabilité) (de|d),
    ça (te|vous) (dérangerait|dérange) (de|d), (commence|commencez) par, (pense|pensez) à,
    (continue|continuez) (de|d|à), (n'|)(oublie|oubliez) pas (de|d), (aie|ayez) (la gentillesse|l'obligeance|la bonté|l'amabilité) (de|d), (sois|soyez) gentil(le|) (de|d|et),
    ce serait (bien|gentil|sympa) (que tu|que vous|de|d), (ça|cela) (t'|vous )(ennuierait|embêterait) (de|d),
    j'(aurais|ai) besoin que (tu|vous), je voudrais bien que (tu|vous), (tu n'as|vous n'avez) qu'à,
    (dis|dites), (dis|dites) moi, (écoute|écoutez), oui, voilà, c'est bon, parfait, super,
    (dépêche toi|dépêchez vous) (de|d), (aurais tu|auriez vous) (l'obligeance|la bonté) (de|d),
    (ça|cela) serait (bien|gentil|sympa) (que tu|que vous|de|d), d'accord,
    en fait, premièrement, (aide|aidez) moi à, vas y, allez y, tu (peux|pourrais|veux|voudrais) tu, envoye,
    tu saurais, vous sauriez, saurais tu, sauriez vous,
    (sois|soyez) (gentil|gentille|aimable):, ça (t'|vous )(embête|ennuie) (de|d), (finis|finissez|termine|terminez) par,
    (tu serais|vous seriez|serais tu|seriez vous) (bien |assez |)(gentil|gentille|aimable) (de|d|pour),
    je (te|vous) serais (reconnaissant|reconnaissante|gré) (de|d), (ce|ça) serait possible (de|d),
    (y a|il y a|y aurait) moyen (de|d|que tu), (tu pourras|vous pourrez|tu devras|vous devrez),
    (j'apprécierais|je souhaiterais|je préférerais) que (tu|vous), ta (tâche|mission) est (de|d),
    (peut on|puis je|je peux) (te|vous) demander (de|d), dans un premier temps
  lead: va, vas, allez, aller, ailles, viens, venez, venir
  subject: tu, vous, tu sais, vous savez, sais tu, savez vous
  link:
    and: et, et aussi, ainsi (que|qu)
    then: >-
      puis, ensuite, après (ça|cela|quoi), enfin, finalement, pour (finir|terminer), pis,
      une fois (là bas|arrivé|fini), quand (tu as|tu auras|vous avez|vous aurez) fini,
      (une fois que|quand) (c'est fait|tu y es|tu y seras|vous y êtes|tu l'as|vous l'avez),
      une fois que (tu as|tu auras|vous avez|vous aurez) fini, (cela|ceci) fait, dans un (second|deuxième) temps
    next: après
    while: (pendant|tandis|en même temps) (que|qu)
    by: en, tout en
    meanwhile: pendant ce temps, et en même temps, simultanément
    before: avant (de|d|que)
    after: après (avoir|être|t'être|vous être|que), une fois que (tu as|tu auras|vous avez|vous aurez)
    purpose: pour, afin (de|d)
  negation: >-
    ne, n, pas, non, jamais, ni, sans, rien, aucun, aucune, évite, évitez, éviter, inutile,
    interdit, interdiction, défense
  condition: si, quand, lorsque, dès que, soit, ou, ou bien, demain, plus tard, plutôt, au lieu,
    matin, soir, midi, minuit, aujourd'hui, (lun|mar|mercre|jeu|vendre|same)di, dimanche, rêve, rêves
  report: >-
    dit, disait, disent, demandé, demandait, écrit, crié, entendu, raconte, signifie, imagine, suppose,
    blague, plaisante, rigole, mot, mots, phrase, (dis|dites) (lui|leur)
  state: >-
    j'ai (très |un peu |)(faim|soif|froid|chaud|sommeil),
    je suis (très |un peu |)(fatigué|pressé|malade|occupé)(e|), je m'ennuie
  motive: j'ai, je (suis|veux|voudrais|vais|cherche|dois), j'aimerais, il (y a|fait)
  copula: est, sont, se (trouve|trouvent)
  request: >-
    (peux|pourrais) tu, (pouvez|pourriez) vous, tu (peux|pourrais), vous (pouvez|pourriez),
    est ce que (tu peux|vous pouvez), (apporte|apportez|donne|donnez|passe|passez) (moi|le|la|les)
  first_name: >-
    alice, anne, antoine, camille, claire, emma, françois, hugo, jacques, julie, julien, léa, louis,
    luc, lucie, marc, marie, michel, nicolas, paul, pierre, sophie, thomas
  unable: >-
    acheter, activer, ajouter, allumer, appeler, appuyer, appuie, arracher, arroser, assembler, attacher,
    augmenter, balayer, balaie, boire, bois, brancher, briser, brûler, cacher, casser, changer, chanter,
    charger, chauffer, coller, commander, compter, coucher, couper, couvrir, couvre, creuser, cuisiner,
    débrancher, déchirer, découper, démarrer, démonter, dessiner, détacher, détruire, dévisser, dormir,
    dors, écraser, écrire, écris, effacer, envoyer, envoie, éplucher, essuyer, essuie, éteindre, éteins,
    éteignez, frapper, frotter, garder, garer, goûter, grimper, lancer, laver, lire, lis, manger,
    mélanger, mesurer, nager, nettoyer, nettoie, parler, payer, peindre, peins, pendre, percer, peser,
    plier, pousser, préparer, presser, raconter, ramper, rappeler, recharger, recommencer, régler, remplir, remplis,
    remplacer, renverser, réparer, repasser, réserver, réveiller, rincer, sauter, sécher, secouer, servir,
    sers, souder, taper, téléphoner, tirer, tomber, tordre, trier, tuer, vendre, vends, verser, visser, voler
  idiom: >-
    (tenir|regarder):, (poser|reposer) (toi|vous), prendre (une|des|ta|votre) (photo|photos|douche|pause|note), prendre un bain, mettre le couvert,
    prendre la (première|deuxième|troisième) à (gauche|droite),
    passer (l'aspirateur|le balai|la serpillière|l'éponge), sortir (la|les) (poubelle|poubelles),
    (monter|baisser|mettre) (le son|le volume|le chauffage|la musique|la lumière)
  on_floor: (par|à) terre
  other: >-
    je, j, il, ils, on, est, sont, était, été, ai, as, avons, avez, ont, trop, comment, pourquoi, combien,
    quel, quelle, hier, journée, avancée, marché, montée, poste, pause, cause, rente, vente, sorte, tarte,
    regard, recul, retour, apport, rapport, départ, temps, monde, mots, mers, mains, pris, mis, venu
  region:
    plain: (le |)(milieu|centre|dessus) @
    vague: (le |l'|l'autre |)(bord|bout|coin|côté|extrémité|pied) @
  count_of: des, de (ces|mes)
  numbered: numéro, n°
  answer: je veux dire, je parle (de|d), c'est
  every: les deux, tous, toutes, (tous|toutes) les deux
  whichever: n'importe (lequel|laquelle), peu importe
  latter: le dernier, la dernière
  verb:
    go: >-
      aller, marcher, rouler, filer, foncer, courir, partir, repartir, naviguer, rentrer, revenir, retourner,
      va t'en, allez vous en, tasser (toi|vous), (aller|venir) (m'|)attendre,
      (diriger|rendre|mettre|placer|positionner|poster|remettre) (toi|vous),
      (te|vous|se) (diriger|diriges|dirigiez|rendre|rendes|rendiez|mettre|mettes|mettiez|placer|places|placiez|positionner|remettre)
    go forward: continuer tout droit
    go back: faire marche arrière, marche arrière
    go away: va t'en, allez vous en, éloigner, écarter (toi|vous)
    come: venir, revenir, viens t'en, venez vous en, (amener|ramener) toi, (venir|revenir) (me|nous) (voir|rejoindre|retrouver)
    near: approcher, rapprocher
    approach: rejoindre, gagner, aller voir
    enter: entrer, pénétrer, regagner
    turn: tourner, pivoter, virer, faire une rotation, effectuer une rotation,
      (tourner|pivoter|faire tourner|faire pivoter) (la base|ta base|votre base|le corps|ton corps)
    turn fully: tourner (|toi |vous )sur (toi|vous) même
    tilt: pencher, incliner
    tilt up: redresser
    turn left: prendre à gauche
    turn right: prendre à droite
    turn around: retourner (toi|vous), (te|vous|se) (retourner|retournes|retourniez), faire volte face, demi tour,
      (virer|revirer|tourner toi) de bord
    face: orienter, faire face, (mettre|placer|tourner) (toi|vous) face, (te|vous|se) mettre face
    look: >-
      regarder, observer, fixer, examiner, inspecter, contempler, surveiller, mater,
      jeter un (oeil|coup d'oeil|regard), (tourner|porter) (les yeux|le regard|ton regard)
    look down: regarder (par terre|le sol|au sol), baisser (les yeux|le regard)
    look up: regarder (le|au) (plafond|ciel), lever (les yeux|le regard)
    find: trouver, chercher, retrouver, rechercher, localiser, repérer, aller voir où (est|sont), partir à la recherche
    follow: suivre
    accompany: accompagner, escorter, (venir|aller|rester|marcher) avec
    attain: atteindre
    reach: toucher, effleurer
    extend: tendre, étendre, allonger, déplier
    point: >-
      (montrer|indiquer) (moi |nous |)où (est|sont|se trouve|se trouvent),
      faire (moi|nous) voir, montrer, pointer, désigner, indiquer, viser
    pick: >-
      attraper, saisir, ramasser, agripper, empoigner, choper, pogner, tenir, récupérer, emparer, sortir,
      (saisir|emparer) (toi|vous) (de|du|d), prendre en main,
      cueillir, prendre, reprendre
    lift: lever, soulever, relever, élever, hausser
    bring: >-
      apporter, amener, rapporter, ramener, donner, passer, livrer, (aller|retourner|courir|filer) chercher,
      faire (moi |nous |)passer, prêter,
      (aller |)(me|nous) chercher, offrir, refiler, tendre, (tendre|filer|rendre) (moi|nous),
      (puis|pourrais) je avoir, je (peux|pourrais) avoir
    put: >-
      mettre, placer, ranger, porter, emporter, emmener, transporter, transférer, remettre,
      replacer, positionner, insérer, installer, glisser, accrocher, disposer,
      rentrer, fourrer, caler, stocker, suspendre
    drop: poser, déposer, reposer
    release: lâcher, relâcher, laisser tomber
    leave: laisser
    discard: jeter, balancer
    discard away: débarrasser (toi|vous) (de|d)
    stack: empiler, superposer, entasser
    remove: enlever, retirer, ôter, dépiler
    clear: débarrasser, désencombrer, vider, dégager, libérer, décharger
    move: déplacer, bouger, décaler, translater, faire (glisser|coulisser)
    move forward: avancer
    move back: reculer, rétracter
    move up: monter, remonter
    move down: baisser, abaisser, descendre, rabaisser, redescendre
    open: ouvrir, ouvrir (en |)grand, rouvrir, desserrer, écarter
    close: fermer, refermer, serrer
    do: faire, effectuer, exécuter, adopter, jouer
    wait: attendre, patienter, rester, faire une pause
    resume: >-
      continuer, reprendre, poursuivre, (continuer|reprendre) (ta|la|votre) tâche, (continuer|reprendre) (ton|le|votre) travail,
      (continuer|reprendre) ce que tu faisais, reprendre (là |)où tu en étais
  gesture:
    wave: >-
      saluer, faire (coucou|signe|un signe|un coucou|bonjour|au revoir), dire (bonjour|au revoir|salut|coucou),
      faire (moi|nous) (coucou|signe|un signe|un coucou), dire (moi|nous|lui|leur) (bonjour|au revoir),
      agiter, faire (moi |nous |)un (petit|grand) (coucou|signe|salut|bonjour)
    nod: hocher, acquiescer, opiner, faire oui, dire oui, faire (un |)signe de (la |)tête
    bow: >-
      incliner (toi|vous), (t'|vous |s')incliner, faire (la|une|une petite|une belle) révérence, faire une courbette
    shake_head: secouer la tête, faire non, dire non
    dance: danser
  activity: {wave: "salut, coucou", nod: hochement de tête, bow: révérence, dance: danse}
  direction:
    forward: plus loin, en avant, vers l'avant, tout droit
    forward own: droit devant, devant, (droit |)devant (toi|vous), en face, en face de (toi|vous)
    back: en arrière, vers l'arrière, à reculons
    back own: derrière, derrière (toi|vous)
    left: gauche, (plus |)à gauche, (à|sur|vers) la gauche, (du|sur le) côté gauche
    left own: (à|sur|vers) (ta|votre) gauche
    right: droite, (plus |)à droite, (à|sur|vers) la droite, (du|sur le) côté droit
    right own: (à|sur|vers) (ta|votre) droite
    up: en haut, vers le haut, en l'air, (plus|bien) haut
    down: en bas, vers le bas, plus bas
    around: autour, autour de (toi|vous), aux alentours, autour de la pièce
    clockwise: (dans le|en) sens (horaire|des aiguilles d'une montre)
    anticlockwise: >-
      (dans le|en) sens (antihoraire|anti horaire|trigonométrique|inverse des aiguilles d'une montre)
  # "@" stands for de, d', du and des.
  axis:
    forward: (selon|suivant|en) x, (selon|suivant|sur|le long de) l'axe (des |)x
    left: (selon|suivant|en) y, (selon|suivant|sur|le long de) l'axe (des |)y
    up: (selon|suivant|en) z, (selon|suivant|sur|le long de) l'axe (des |)z
    back: (selon|suivant|en) -x
    right: (selon|suivant|en) -y
    down: (selon|suivant|en) -z
  preposition:
    to: à, au, aux, vers, jusqu'(à|au|aux), en direction @, chez
    on: sur, par dessus, en haut @, sur le dessus @
    onto: jusque sur
    in: dans, ds, en, à l'intérieur @, au fond @
    into: jusque dans
    above: au dessus @
    under: sous, (en|au) dessous @
    next_to: à côté @, (tout |plus |)près @, auprès @, proche @, contre, à proximité @, du côté @
    left_of: (à|à la|sur la) gauche @
    right_of: (à|à la|sur la) droite @
    in_front_of: devant, en face @, face (à|au|aux)
    behind: derrière, à l'arrière @
    nearest: (le|la) plus (proche|près) @
    farthest: (le|la) plus (loin|éloigné~) @
    from: depuis, hors @, de (sur|dessus)
    of: "@"
    between: entre
    away: loin @
    via: par, en passant par, via, à travers
    with: avec, à deux, utilise, utilisez, (sers toi|servez vous) @, à l'aide @,
      en utilisant, contenant, qui contient, où (est|se trouve), où il y a
    except: 'sauf, excepté, à part, hormis, mais pas, : pas, : et pas'
  relative: >-
    qui (est|sont|se trouve|se trouvent|traîne), (qui est |)(situé|posé|placé|rangé)(e|s|es),
    situé, qui est (situé|posé|placé|rangé), : (il est|elle est|ils sont|elles sont)
  with_tail: dessus, dedans
  determiner:
    the: >-
      le, la, l, ce, cet, cette, ton, ta, son, sa, notre, votre, leur, le (.|) le,
      (le|la) (:|.|) euh (:|.|) (le|la|l|)
    these: les, ces, tes, ses, nos, vos, leurs
    my: mon, ma, mes
    some: du, de la, de l, des
    any: un, une, n'importe (quel|quelle)
    one: (l'|)(un|une) (des|de mes|de ces), n'importe (lequel|laquelle) des
    another: (un|une) autre
    all: (tous|toutes) (les|mes|ces), chaque, l'ensemble des
    both: les deux, (tes|vos) deux
  # Joins two nouns into one: "boîte à thé", "bol en bois".
  compound: à, en, aux
  predicate: qui (est|sont), de couleur
  pronoun:
    it: le, la, l, ça, cela, ceci, (celui|celle) (ci|là|la)
    him: lui, elle
    them: les, eux, (ceux|celles) (ci|là|la), les (tous|toutes)
    me: moi, nous
    here: ici, icitte, par ici, dans ma direction, jusqu'ici
    there: là, la, (là|la) bas, y, par là, à cet endroit
    on it: dessus, (là|la) dessus
    in it: dedans, (là|la) dedans, à l'intérieur
  clitic: {it: "le, la, l", him: lui, them: les, me: "me, m, nous", there: y}
  generic:
    one: celui, celle
    ones: ceux, celles
    thing: objet, truc, chose, machin
    things: objets, trucs, choses, affaires
    everything: tout, (tout |)ce qui (est|se trouve|traîne), (tout |)ce qu'il y a
  part:
    hand: main, poignet, effecteur, outil, doigt
    hand both: mains
    arm: bras
    gripper: pince, préhenseur, doigts, poing, mâchoires
    gripper both: pinces
    head: tête, cou, menton
    torso: torse, buste, tronc
  side: {left: gauche, right: "droit, droite"}
  colour:
    red: rouge, rouge, rouges
    green: vert~
    blue: bleu~
    yellow: jaune, jaune, jaunes
    orange: orange, orange, oranges
    purple: violet, violette, violets, violettes, mauve, mauves
    pink: rose, rose, roses
    brown: marron, marron, marrons, brun~
    black: noir~
    white: blanc, blanche, blancs, blanches
    grey: gris, grise, grises
    silver: argenté~
    gold: doré~
    beige: beige, beige, beiges
    cyan: cyan, cyan, turquoise
    magenta: magenta, magenta
  selector:
    big: (|plus |le plus |la plus |les plus )(grand~|gros|grosse|grosses), énorme
    small: (|plus |le plus |la plus |les plus )petit~, minuscule
    medium: moyen, moyenne, de taille moyenne
    tall: (|plus |le plus |la plus )haut(|e)
    long: (|plus |le plus |la plus )(long|longue)
    short: (|plus |le plus |la plus )court(|e)
    nearest: (|le |la )plus (proche|près)(| de toi| de vous), proche, (les |)plus (proches|près)
    farthest: (|le |la )plus (loin|éloigné|éloignée|lointain|lointaine), du fond,
      les plus (loin|éloignés|éloignées)
    left: gauche, de gauche, en partant de la gauche, (le|la|les) plus à gauche, tout à gauche
    right: droit, droite, de droite, en partant de la droite, (le|la|les) plus à droite, tout à droite
    middle: (du|au) (milieu|centre), central, centrale
    up: du (haut|dessus), d'en haut, supérieur~
    down: du (bas|dessous), d'en bas, inférieur~, basse
    forward: de devant
    back: de derrière, arrière
    other: autre, autres
  ordinal:
    1: premier, première
    2: deuxième, second
    3: troisième
    4: quatrième
    5: cinquième
    6: sixième
  quality:
    wooden: bois
    metal: métal, métallique, acier, fer, inox, aluminium
    plastic: plastique
    cardboard: carton
    dark: foncé~, sombre
    light: clair~, pâle
    empty: vide, vides
    full: plein~, rempli~
    clean: propre, propres
    dirty: sale, sales
    round: rond~
    square: carré~, rectangulaire
    old: vieux, vieil, vieille, ancien, ancienne
    new: neuf, neuve, nouveau, nouvel, nouvelle
    hot: chaud~
    cold: froid~, frais, fraîche
    open: ouvert~
    closed: fermé~
    main: principal~
    heavy: lourd~
    other: >-
      céramique, porcelaine, cuir, caoutchouc, tissu, coton, laine, marbre, transparent~, rayé~,
      mouillé~, sec, sèche, mûr~, cassé~, fin~, épais, épaisse, mince, large, étroit~, creux, creuse,
      jeune, blond~, joli~, beau, bel, belle, préféré~, électrique, gazeuse, minérale, même
  number:
    0: zéro
    1: un, une
    2: deux
    3: trois
    4: quatre
    5: cinq
    6: six
    7: sept
    8: huit
    9: neuf
    10: dix
    11: onze
    12: douze
    13: treize
    14: quatorze
    15: quinze
    16: seize
    17: dix sept
    18: dix huit
    19: dix neuf
    20: vingt
    30: trente
    40: quarante
    50: cinquante
    60: soixante
    70: septante
    80: quatre vingt, quatre vingts, huitante, octante
    90: nonante
  multiplier: {100: "cent, cents", 1000: mille}
  number_and: et
  article: un bon, une bonne
  point: virgule
  minus: moins
  fraction:
    0.5: demi, demie, (un|une) (demi|demie)
    0.25: (un |)quart (de|d)
    0.75: trois quarts (de|d)
    2: une couple (de|d)
    10: une dizaine (de|d)
    15: une quinzaine (de|d)
    20: une vingtaine (de|d)
    30: une trentaine (de|d)
    40: une quarantaine (de|d)
    50: une cinquantaine (de|d)
    100: une centaine (de|d)
  and_half: et (demi|demie)
  about: de, d, sur, pendant, durant, environ, à peu près, à, encore
  unit:
    length 1: m, mètre, mètres
    length 0.01: cm, centimètre, centimètres
    length 0.001: mm, millimètre, millimètres
    length 1000: km, kilomètre, kilomètres
    length 0.0254: pouce, pouces
    length 0.3048: pied, pieds
    steps 0.5: pas
    steps 0.15: (tout |)(petit|petits) pas
    steps 0.75: (grand|grands) pas
    degrees 1: °, deg, degré, degrés
    degrees 57.29577951308232: rad, radian, radians
    degrees 360: tour, tours, tour complet, tours complets
    seconds 1: s, sec, seconde, secondes
    seconds 0.001: ms, milliseconde, millisecondes
    seconds 60: min, mn, minute, minutes
    seconds 3600: h, heure, heures
    times 1: fois, fois de suite
  amount:
    degrees 45: 45
    degrees 90: 90
    degrees 180: 180
    seconds 3: un (instant|moment), quelques secondes
    steps 1.5: quelques pas
    length 0.03: quelques (cm|centimètres)
    times 3: plusieurs fois
  slightly: (d'|)un (peu|petit peu|tout petit peu|poil|chouïa), légèrement
  speed:
    0.25: (très|tout) (lentement|doucement)
    0.5: >-
      lentement, doucement, délicatement, prudemment, soigneusement, tranquillement, en douceur,
      avec (précaution|soin), au ralenti, plus (lentement|doucement), moins vite,
      en faisant attention, sans (te|vous) presser
    1: normalement, à vitesse normale
    1.5: vite, rapidement, en vitesse, plus vite, à (toute|pleine) vitesse
  pose_word: position, pose, posture, configuration, position (de|d)
  pose:
    home: >-
      home, maison, repos,
      (position|pose|posture) (initiale|de repos|de départ|d'origine|de base|neutre|par défaut)
    ready: prêt, prête
  coordinates: position, point, coordonnées
  remember:
    place: >-
      (retenir|mémoriser|enregistrer|noter|marquer|sauvegarder)
      (ça|ceci|ici|cet endroit|ce lieu|ce point|cet emplacement|cette position) (comme|comme étant|en tant que|sous le nom de),
      (appeler|nommer) (ça|ceci|cet endroit|ce lieu|ce point|cet emplacement),
      (souviens toi|souvenez vous|rappelle toi|rappelez vous)
      de (ça|ceci|cet endroit|ce lieu|cette position) (comme|en tant que)
    pose: >-
      (retenir|mémoriser|enregistrer|sauvegarder) (cette|ta) (pose|posture|configuration) (comme|sous le nom de),
      (appeler|nommer) cette (pose|posture)
  talk:
    see: >-
      (que vois tu|que voyez vous|qu'est ce que tu vois|qu'est ce que vous voyez|tu vois quoi|vous voyez quoi)
      (|ici|là|autour de toi|autour de vous|devant toi|devant vous),
      qu'y a t il( ici| autour de toi|), qu'est ce qu'il y a( ici| autour de toi|),
      (dis moi|décris|décris moi) ce que tu vois, (dites moi|décrivez|décrivez moi) ce que vous voyez,
      quels objets (vois tu|voyez vous|y a t il), décris la scène, il y a quoi, qu'est ce qui (est|se trouve)
    help: >-
      que (sais tu|savez vous|peux tu|pouvez vous) faire, aide,
      qu'est ce que (tu sais|vous savez|tu peux|vous pouvez) faire, tu (sais|peux) faire quoi, de quoi (es tu|êtes vous) capable,
      dis moi ce que tu (sais|peux) faire, dites moi ce que vous (savez|pouvez) faire,
      quelles sont (tes|vos) (capacités|compétences|commandes)
    holding: que (tiens tu|tenez vous), qu'est ce que (tu tiens|vous tenez), tu tiens quoi
    thanks: merci, merci (beaucoup|bien), bravo, parfait
    hello: bonjour, salut, bonsoir, coucou
    yes: oui, ouais, d'accord, c'est ça, (oui |)(vas y|allez y), tout à fait, bien sûr, ok,
      (celui|celle) (là|la), exactement, exact, absolument, c'est bien ça, je confirme, volontiers
    no: non, nan, aucun, aucune, pas du tout
  where: où (est|sont|se trouve|se trouvent), tu vois, vois tu, vous voyez, voyez vous,
    tu sais où (est|sont)

say:
  empty: Je n'ai entendu aucun ordre.
  too_long: C'est trop long pour moi ; la limite est de {limit} caractères.
  too_complex: Cette phrase est trop compliquée pour moi. Coupez-la en phrases plus courtes.
  unknown_word: Je ne connais pas le mot « {word} ». Je sais {verbs}. Je vois {things}.
  unable: Je ne sais pas faire cela (« {word} »). Je sais {verbs}.
  report: Je n'agis pas sur des paroles rapportées (« {word} »). Donnez-moi l'ordre lui-même.
  unfinished: « {word} » demande un autre ordre qui l'accompagne.
  doubt_typo: Je ne connais pas « {word} ». Vouliez-vous dire « {meant} » ?
  doubt_name: Vous avez dit « {word} ». Cet ordre est-il pour moi ?
  doubt_order: « {word} » est-il bien un ordre pour moi ?
  doubt_correction: Voulez-vous dire « {clause} » ?
  doubt_count: « {word} » ne vaut-il que pour le dernier de ces ordres ?
  doubt_load: "Je ne peux pas y aller « {word} » : je ne l'ai pas en main. J'y vais quand même ?"
  doubt_more: « {word} » est-il un ordre de plus ?
  doubt_destination: Dois-je le porter « {word} » ?
  doubt_whole_way: Je ferais tout le chemin, et non une partie. J'y vais ?
  doubt_set_down: Je ne sais pas le tenir « {word} ». Dois-je l'y poser ?
  doubt_part: « {word} » désigne-t-il le membre que je viens de bouger ?
  doubt_back: Je ne reviens pas sur mes pas. « {word} » veut-il dire à reculons ?
  correction: « {word} » corrige peut-être ce qui précède. Redites l'ordre en entier.
  out_of_turn: « {word} » vient après un autre ordre. Donnez-les dans l'ordre où les faire.
  needs_amount: « {clause} » demande une distance, par exemple 10 cm.
  not_relative: >-
    « {word} » peut être une position ou un déplacement. Donnez un point, ou « de » et une quantité.
  statement: Avec « {word} », c'est une affirmation. Pour un ordre, employez l'impératif.
  immovable: Je ne peux pas porter {thing}.
  only_one: « {word} » doit être un seul objet de la scène.
  too_far: « {word} » est à plus de {limit}. Les coordonnées sont en mètres.
  needs_height: "« {word} » demande trois coordonnées : x, y et z."
  no_verb: « {word} » ne commence aucun ordre que je connais. Je sais {verbs}.
  verbs: >-
    aller, tourner, regarder, trouver, suivre, toucher, montrer, prendre, poser, bouger un membre,
    attendre et m'arrêter
  negation: Je n'agis pas sur une phrase avec « {word} ». Dites-moi quoi faire, ou dites « stop ».
  condition: Je ne sais pas tenir compte de « {word} ». Donnez-moi un ordre simple, le moment venu.
  misplaced: Je ne comprends pas « {word} » dans « {clause} ».
  not_in_scene: Je ne vois pas « {word} ». Je vois {things}.
  wrong_colour: Je ne vois pas « {word} », seulement {things}.
  none_fits: Rien ne correspond à « {word} ». Je vois {things}.
  too_few: Je ne vois que {things} ; c'est trop peu pour « {word} ».
  which: "Quel {word} : {choices} ?"
  which_f: "Quelle {word} : {choices} ?"
  which_one: "Lequel : {choices} ?"
  doubt: J'ai un doute sur « {word} ». Voulez-vous dire {thing} ?
  doubt_route: Je choisis mon chemin, pas forcément « {word} ». J'y vais quand même ?
  no_referent: Je ne sais pas ce que désigne « {word} ». Nommez-le ; je vois {things}.
  no_there: Je ne sais pas où est « {word} ». Cliquez sur un point, ou nommez un lieu.
  needs_target: « {clause} » demande un objet, un lieu ou une direction. Je vois {things}.
  needs_object: « {clause} » demande un objet. Je vois {things}.
  needs_destination: "« {clause} » demande une destination : sur, dans, à côté de... Je vois {things}."
  needs_direction: "« {clause} » demande une direction : {choices}."
  ways_go: en avant, en arrière, à gauche ou à droite
  ways_turn: à gauche, à droite ou demi-tour
  ways_part: en haut, en bas, en avant, en arrière, à gauche ou à droite
  needs_unit: "« {word} » demande une unité : mètres, centimètres, degrés, secondes ou fois."
  only_gripper: « {word} » ne vaut que pour ma pince.
  only_bin: Je ne lance rien, mais je peux mettre des objets dans une poubelle.
  out_of_range: "« {word} » est hors limites : il faut plus de 0, et au plus {limit}."
  unclear_number: >-
    « {word} » se lit de plusieurs façons. Séparez les coordonnées par des espaces : 0,3 0,2 0,1.
  same_thing: "Je ne peux pas mettre {thing} là : c'est le même objet."
  nothing_on: Je ne vois rien à enlever sur {thing}.
  needs_agent: « {clause} » n'est pas un mouvement ; dites-le à un agent en marche.
  bad_name: « {word} » ne peut pas servir de nom. Choisissez quelques mots simples et libres.
  name_taken: « {word} » est déjà un objet. Choisissez un autre nom.
  remembered: Je le retiens sous le nom « {word} ».
  see: Je vois {things}.
  help: >-
    Je sais {verbs}. Mes gestes, postures et tâches : {choices}. Dites « stop » à tout moment.
  holding: "Dans ma pince : {things}."
  where: Je vois {thing} en {position}.
  thanks: Avec plaisir.
  hello: Bonjour. Que dois-je faire ?
  unasked: Je n'ai pas posé de question. Donnez-moi un ordre, ou dites « stop ».
  declined: Alors je ne le fais pas.
  overtaken: Cet ordre est arrivé au moment de l'interruption ; je l'ignore. Répétez-le si vous y tenez.
  no_controller: Le contrôleur n'a pas répondu ; j'abandonne cet ordre. Répétez-le.
  big: grand
  big_f: grande
  small: petit
  small_f: petite
  nothing: zéro objet
  more: "{count} autres"
  and: et
  or: ou
  thing: le {word}
  thing_f: la {word}
  name: « {word} »
