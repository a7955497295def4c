# prompt: what the recogniser is told came before; the scene's words follow it. Whole orders
#   do not belong there: it would hear them in anything.
# words: what a sound-alike may be repaired to, besides those.
# negation: words that no repair touches.
# While the person talks: the quick model is believed on a `plain_stop`. On what is `like_stop`, or
#   `like_lone_stop` in an utterance's first second, the careful model listens for a `stop`.
#   It also says whether a stop that follows `until` is meant.
# lone_stops: an utterance that sounds just like one of these is taken for it.
# sounds: from spelling to rough sounds, each rule applied in turn. Capitals are finished sounds.
en:
  prompt: Orders to a machine. Go, turn, look, point, grab, put, bring, move, raise, wave, nod.
  words: >-
    find pick bow walk back forward around face follow reach touch grab take hold place drop stack give lower
    move open close wait come home left right arm hand head gripper meter meters centimeters
    degrees seconds times then
  negation: "not?|never|cannot|without|.*n't|dont"
  plain_stop: '\bstop\b'
  stop: '\b(stop|halt|freeze)\b'
  like_stop: '\b(sto[bpf]|halt|freez)'
  like_lone_stop: '^(\w+ )?(st[aou]|s?[dt]o[bpc]|s[cdlnpw]?[ao]p)'
  lone_stops: stop pause wait halt freeze
  until: '\b(un)?till?\b'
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
  prompt: Ordres à une machine. Avance, recule, tourne, regarde, prends, pose, mets, lève, montre.
  words: >-
    va apporte baisse allez viens venez suis suivez cherche trouve touche attrape ramasse saisis prenez posez mettez
    place donne lâche empile déplace monte tends ouvre ferme fais salue hoche attends continue
    approche rapproche gauche droite haut bas bras main tête pince torse mètre mètres centimètres
    degrés secondes fois demi tour puis et sur dans vers côté devant derrière moi toi doucement
    lentement deux trois cinq dix vingt
  negation: "ne|n|pas|plus|jamais|non|sans|rien"
  plain_stop: '\bstop\b'
  stop: '\b(stop|arrêt|halte\b)'
  like_stop: '\b(sto[bpf]|halt|h?arr?([eéêèi]|ai) ?[tdsp])'
  like_lone_stop: '^(\w+ )?(st[aou]|s?to[bp]|r[éêè]t|arr)'
  lone_stops: stop pause arrête attends halte assez
  until: '\bjusq'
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
