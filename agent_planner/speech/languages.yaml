# prompt: what the recogniser is told came before, after the scene's words. Whole orders do not
#   belong there: it would hear them in anything.
# words: what a word that sounds just the same may be respelt as, besides the scene's.
# negation, subject: a reading that has one of these is not passed over for an order.
# cries: stops that are listened for while the person talks, each with the least log-probability at
#   which it is believed. That is lower for a word that Whisper seldom writes.
# lone_cries: the same, of a word said alone, when the recogniser has been prompted with these.
# until: finds the start of the clause whose stop is not meant, at the end of what was said.
# sounds: from spelling to rough sounds, each rule applied in turn. Capitals are finished sounds.
en:
  prompt: >-
    Go. Turn. Look. Point. Grab. Pick up. Put. Bring. Move. Raise. Lower. Wave. Nod. Bow. Find.
  words: wave wait right raise find bow forward meter meters two four eight to
  negation: "not?|never|cannot|without|.*n't|dont"
  subject: you|it|that
  articles: the
  cries: {stop: -2.7, halt: -4.8, freeze: -4.3, "don't move": -2.5}
  lone_cries: {halt: -2.5, stop: -1.5}
  until: '\b(un)?till?\b(\W+\w+){1,4}\W*$'
  unclear: I did not hear that well. Please say it again.
  unsure: 'I could not tell "{}" from "{}". Please say it again.'
  sounds:
    - ['^kn', n]
    - ['^wr', r]
    - [wh, w]
    - [ph, f]
    - ['t?ch', C]
    - [sh, S]
    - [th, T]
    - ['eigh|a[iy]|a(?=[^aeiou]es?$)', A]
    - ['igh|i(?=[^aeiou]es?$)', I]
    - ['e[ea]|ey$|(?<=..)y$', E]
    - ['oa|ow|o(?=[^aeiou]es?$)', O]
    - ['oo|ew|ue$|u(?=[^aeiou]es?$)', U]
    - ['d?ge$', j]
    - ['c(?=[eiyEI])|z', s]
    - ['ck?|q', k]
    - [x, ks]
    - ['(?<=..)e(?=s?$)', '']
fr:
  prompt: >-
    Peux-tu aller ? Viens. Avance. Recule. Tourne. Pivote. Regarde. Cherche. Touche. Ramasse.
    Saisis. Attrape. Pose. Mets. Lève. Baisse. Monte. Tends. Hoche. Montre. Ouvre. Ferme. Emporte.
    Donne-moi. Va. Prends.
  words: >-
    salue mets mettez pose posez tends prends fais saisis suis empile emporte emmène enlève apporte
    avancez montez marchez allez lâche baisse serre attends haut bas bras main mètre mètres
    centimètres fois deux dix cent vingt et dans vers côté
  negation: "ne|n|pas|plus|jamais|non|sans|rien"
  subject: elles?|tu|ça
  articles: le la l
  cries: {stop: -2.7, arrête: -4.3, arrêtez: -5, halte: -7.4, bouge plus: -3}
  lone_cries: {halte: -5, arrête: -2, attends: -1.5, pause: -2}
  until: '\bjusq\w*(\W+\w+){1,7}\W*$'
  unclear: J'ai mal entendu. Répétez, s'il vous plaît.
  unsure: "J'hésite entre « {} » et « {} ». Répétez, s'il vous plaît."
  sounds:
    - ['^(?:est|et|es)$', E]
    - ['^([cdlmst])es$', '\1E']
    - ['(?<=.)ets?$|ez$|(?<=...)er$|(?<=i)er$', E]
    - ['(?<=..)(?:[dpt]s|[dpstx])$', '']
    - [ph, f]
    - ['[cs]h', S]
    - [h, '']
    - [gn, N]
    - ['ç|c(?=[eéèêiyE])', S_]
    - ['ge(?=[ao])|g(?=[eéèêiyE])', j]
    - ['gu(?=[eéèêiE])', g]
    - ['qu?|ck?', k]
    - ['(?<=[aeéèiouy])s(?=[aeéèiouyE])', z]
    - [S_, s]
    - ['(?<=[ae])ill?(?=[eéaoE]|$)|(?<=i)ll', Y]
    - ['(?<=i)en$', I]
    - ['(?:[ae]?i|u)[nm](?![aeéèêiouynmE])', I]
    - ['[ae][nm](?![aeéèêiouynmE])', A]
    - ['o[nm](?![aeéèêiouynmE])', O]
    - ['e?au|ô', o]
    - ['o[iî]', Ua]
    - ['o[uùû]', U]
    - ['(?:œ|e)u', e]
    - ['[ae][iî]|[éèêë]|e(?=Y|[^aeiouyEAIOU]{2}|[^aeiouyEAIOU]$)', E]
    - ['[àâ]', a]
    - ['[îïy]', i]
    - ['û', u]
    - [x, ks]
    - ['(?<=..)e$', '']
