# English. Phrases are separated by commas; (a|b|) gives alternatives. Case, accents, hyphens and
# apostrophes do not matter, and ":" stands for a comma.
# docs/orders.md explains the sections.
grammar:
  head: last
  decimal_comma: false
  plural: [['$', s], ['(s|x|ch|sh|o)$', '\1es'], ['y$', ies], ['fe?$', ves]]
  conjugation: []
  gerund: [['e?$', ing], ['([gmnpt])$', '\1\1ing']]
  irregular: {}
  infinitive: []
  participles: {pick: picked, grab: grabbed, take: taken, put: put, place: placed, drop: dropped,
    find: found, turn: turned, move: moved, open: opened, close: closed, go: gone}
  contractions: {}
  negative: []
  yours: [your]
  # One thing, but "them".
  pairs: [scissors, pliers, tweezers, glasses, sunglasses, goggles, headphones, trousers, pants, jeans]
  accented_nouns: {}
  feminine: {}
  scores: false

stops:
  # Anywhere in an utterance. Those of `misspelt` also stop with one letter wrong.
  always: >-
    stop, stops, stopping, s t o p, estop, halt, freeze, abort, whoa, woah, watch out, cease, hlat, hatl,
    (stand|stay|hold|keep|be|remain) still, stay put, stay where you are, no no, wait wait, no wait,
    (quit|cut) (it|that), hold everything, that's (far |close |)enough, kill it, shut it (down|off),
    let me go, let go of (me|my (hand|arm|finger|fingers|hair|sleeve)),
    look out for, stahp, nonono, nononono, 🛑, ✋, ⛔, ouch, (hurting|hurt|hurts|crushing|pinching|hitting) (me|my), get off me,
    (it|that) hurts, (going to|gonna|about to) (hit|crash|collide|break|spill|fall|drop|knock|tip|crush), knock it off, scratch that,
    (kill|cut) (the |your |)(power|motor|motors), (don't|dont|do not) (continue|go on),
    no (further|farther|closer), too (close|fast), wrong (one|way|direction), not (that|this) (one|way),
    hold (your|the|that|this) (horses|position), pause (the|your) (motion|movement|program|robot|arm|task),
    you('re| are|re) (spilling|dropping|breaking|crushing|hitting|squeezing|scratching), leave me alone, help help, ow,
    (picked|took|grabbed|taking|picking|holding) the wrong, heads up,
    (it's|it is) (slipping|falling|tipping|stuck), you('ll| will) (break|crack|drop|hit|spill|crush|knock),
    (someone|somebody)('s| is|) (behind you|in the way|in your way), not like that, do be careful
  misspelt: stop, freeze
  never: to, step, shop, top, atop, slop, stow, strop, sop, stomp, swop, stoa, stob, breeze, frieze,
    stopwatch, doorstop, backstop, stopover, stopgap, stopcock, antifreeze, unfreeze
  # What is left of a stop whose edges were lost, when it is all that was said.
  clipped: stp, top, sop, sto, shop, slop, atop, stob, stot, s top, st op, sto p, nooo
  # Only as the whole utterance: among orders, they mean something else.
  whole: >-
    (wait|pause) (for |)a (sec|second|moment|minute|bit), (a|one) (sec|second|moment|minute),
    wait (right |)(here|there),
    leave (it|that), leave (it|that) alone, time out, too (far|low|high), not (there|yet), slow down, help me, hands off
  # At the start of a sentence, unless what follows makes an order of them: "wait five seconds".
  opening: >-
    wait, hang on, hold on, careful, be careful, look out, mind (the|my|your), watch your, emergency
  # At the start of what is neither an order nor an answer, once the agent has been given an order.
  objection: >-
    no, nope, nah, not, wrong, (that's|that is|it's|this is|you have|you've got) (not|the wrong), (that's|it's|you're) too,
    (god|dear|my god|hell|please) no, mind, easy, steady, slow, slowly, slower, gently, too, leave,
    my (hand|hands|finger|fingers|arm|foot|hair|sleeve), what are you doing, where are you going
  # Looked for in an utterance that is too long to read.
  stems: stop, halt, freeze, abort
  # Anywhere, unless a thing follows: "don't move the cup" is a negation.
  without_thing: >-
    (don't|dont|do not) (move|budge|touch), (don't|dont|do not) move a muscle, no more moving,
    quit moving, cancel, cancel (the|my|that) (order|command|task),
    (don't|dont|do not) go any further
  # Only as a whole sentence, or between commas.
  alone: >-
    wait, pause, hold, hold it, hold it (there|right there), hold (on|position),
    (hold|hang) on a (second|sec|moment|minute), hang on, enough, stay, stay (here|there), quit,
    emergency, hold up, look out, wait up, wait for me, shut down, danger, brakes, be careful,
    brake, careful, never mind, nevermind, forget it, (don't|dont), (don't|dont|do not) do (it|that),
    kill, terminate, interrupt, owie, oops, uh oh, get off, no more, (power|shut|turn|switch) off, power down,
    shutdown, nono, (that's|that is|it's|this is) (wrong|not right|not it|not the right one)

words:
  # These only mark words that are read as something else, too.
  correction: actually, um, uh, uhm, er, erm, hmm, ah, oh, well
  firstly: first, firstly, first of all
  sideways: sideways
  utmost: all the way, completely, fully
  returning: come back, get back, return
  toward: toward, towards, in the direction of
  likewise: too, as well, also
  replacing: replace
  carrying: with
  more: another, an additional, again
  onward: further, farther
  undoing: back
  hedge: maybe, perhaps
  # After "pick up the cup", these may leave out the "it".
  transitive: put, place, bring, give
  # Before what corrects the words just said.
  retraction: no, sorry, i mean, i meant, or rather, rather, actually, make (it|that), no (:|) (sorry|i mean), sorry (:|) i mean
  until: >-
    (until|till|til) (i|we) (say|tell you|tell you to|ask you to|say to|shout|yell) (stop|halt),
    (until|till) (i|we) (say so|stop you|tell you|tell you otherwise|say otherwise),
    until (stopped|told to stop|you hear stop|further notice), forever, continuously, endlessly,
    over and over, over and over again
  please: please, pls, plz, kindly, if you (please|can|could|would), if possible, thanks, thank you,
    if (you don't mind|you wouldn't mind|it's not too much trouble|it is not too much trouble)
  filler: >-
    robot, hey, ok, okay, alright, all right, um, uh, uhm, er, erm, hmm, ah, oh, now, right now,
    right away, at once, immediately, just, again, once again, also, too, as well, for (me|us),
    closely, directly, exactly, simply, really, very, all the way, buddy, bud, pal, mate, yo, for a change, : like :, : you know :, goodness, dear, my dear, or so,
    yourself, firmly, precisely, somewhere, first of all, for now, and do (it|so|that),
    only, one (by one|at a time|after the other), upright, completely, fully, safely, properly, neatly, nicely, currently, sideways
  together: at the same time, simultaneously, together
  closer: (can|could|will|would) you, thank you very much, thanks a lot, is, are
  greeting: >-
    sorry, excuse me, pardon me, hi, hello, (hey|hi) there, good (morning|evening|afternoon),
    (right|look|now then):, right then
  opener: >-
    (can|could|would|will|may|might) (you|u), would you mind, do you mind, would you like to,
    (can|could|would) you be able to, be (so kind as|kind enough|so good as|good enough) to,
    are you able to, do you think you (can|could|might), is it possible (for you |)to,
    i (want|need|would like|should like|would love|ask|order|command|am asking) you to, i'd (like|love) you to,
    i wonder if you (can|could), i was wondering if you could, you (should|must|can|could|may),
    you (need|have|ought|are) to, let's, lets, let us, (try|attempt) (to|and), see if you can, go ahead and,
    why don't you, is there any (way|chance) you (can|could), how about you,
    i'm asking you to, (i would|i'd) (really |)(appreciate it|be grateful|love it|like it) if you (could|would|),
    it would be (great|nice|good) if you (could|would|), i (really|just|also) (want|need) you to,
    i (would|'d) really like you to, remember to, (don't|do not) forget to, feel free to, be sure to, make sure (to|you), (start|begin) (by|to), (it's|it is) time to,
    actually, so, well, first, firstly, listen,
    yes, yeah, (great|good|perfect|nice|fine) (:|.|now|then), come on, hurry up, all good, maybe, perhaps, help me, do me a (favor|favour) and,
    be (so kind|a dear|a love|a pal|an angel|a good robot) and, i wonder if you('d| would),
    any chance you (can|could), time to, your (next |)(task|job) is to, i('d| would) like for you to,
    i('m| am) going to need you to, you('ll| will) (need|have) to, (can|could) i (get|ask) you to,
    how about, do you want to, care to, (would|do) you care to, (finish|end) by, all you (have|need) to do is
  # These let a gerund follow: "would you mind going".
  before_gerund: (would|do) you mind, i wonder if you('d| would) mind, mind, (start|begin|finish|end) by,
    start, begin, try, how about, continue, keep
  lead: go, go and, hurry (up |)and, come, come and, proceed to, continue to
  subject: you, you're, you are
  link:
    and: and, and also, plus, as well as
    then: >-
      then, after (that|this|which), afterwards, afterward, finally, lastly, followed by,
      when (done|finished|you're done|you are done|you get there|you arrive), once (there|done),
      (when|once) (you're|you are) (there|done|finished), once you (get there|arrive), (when|once) (that's|that is|it's) done,
      (when|once) you('ve| have) (it|done that|finished)
    # Before a noun these are prepositions, so a verb must follow them.
    next: next
    while: while, whilst, as
    meanwhile: meanwhile, in the meantime, simultaneously, and at the same time
    before: before
    after: after, (after|once) you('ve| have)
    purpose: to, in order to
  negation: not, no, never, don't, dont, nor, neither, without, avoid, cannot, can't, won't, nothing
  condition: if, when, whenever, unless, or, either, later, tomorrow, tonight, instead, rather,
    morning, afternoon, evening, noon, midnight, midday, today, yesterday, weekend, o'clock, pm, dream,
    dreams, (mon|tues|wednes|thurs|fri|satur|sun)day(s|), every (day|night|hour|time), in case
  report: >-
    said, says, saying, told, tells, asked, asks, wrote, writes, reads, heard, shouted, yelled, means,
    thought, dreamt, dreamed, wonder, imagine, suppose, pretend, kidding, joking, word, words, phrase,
    sentence, tell (him|her|them)
  # Before an order: how the speaker is, or the start of another reason, which a `request` ends.
  state: >-
    (i am|i'm|im|i feel) (very |so |really |a bit |)(hungry|thirsty|tired|cold|hot|bored|sleepy|late|busy|sick)
  motive: >-
    i (am|feel|want|need|would|have|lost|left|forgot|think|dropped), i'(m|d|ve), it (is|'s), there (is|are|'s), this is,
    we (are|need|have), i (can't|cannot|can not) (find|see|reach)
  copula: is, are, (should|must) be
  request: >-
    (can|could|would|will|may) you, please, (bring|get|fetch|give|find|take|put) (me|it|them),
    go (there|to|and)
  first_name: >-
    adam, alex, alice, anna, anne, ben, bob, charlie, chris, daniel, david, emma, frank, george, harry,
    henry, jack, james, jane, jim, joe, john, julia, kate, laura, lisa, lucy, luke, maria, marie,
    mary, max, michael, mike, paul, peter, robert, sam, sarah, steve, thomas, tom, william
  # Verbs that the agent cannot obey, and other words: none of these is ever taken for a typo.
  unable: >-
    activate, add, adjust, answer, assemble, attach, bake, bend, bind, bite, blend, blow, boil,
    book, borrow, bounce, break, brew, brush, build, burn, bury, buy, call, change, charge, check, chew,
    chill, chop, clap, clean, climb, comb, connect, control, cook, cool, copy, count, cover, crawl, create,
    crush, cut, deactivate, delete, destroy, detach, dig, dim, dip, disconnect, dive, drag, drain, draw,
    dress, drill, drink, drip, dry, dust, eat, erase, explain, feed, feel, fight, fill, fix, flip, float,
    flush, fly, fold, fry, glue, grate, grill, grind, grow, guard, guide, heat, hide, hit, hop, hug, hurt,
    iron, juggle, jump, kick, kill, kiss, kneel, knock, lead, lean, learn, lick, lie, light, lock, loop,
    loosen, measure, melt, mend, mix, mop, mount, order, pack, paint, park, patrol, pay, peck, peel, pet,
    pinch, plant, plug, poke, polish, pour, prepare, press, prick, print, prop, pull, pump, punch, push,
    read, reboot, recharge, refill, repair, reset, restart, ride, rinse, roast, rub, save, scan, scrub,
    sell, send, sew, shake, shave, shoot, shove, sing, sit, slap, slice, smash, smell, sort, speak,
    spill, spray, spread, squeeze, stab, steal, stir, swap, sweep, swim, swing, switch, talk, tape, taste,
    teach, tear, tell, tidy, tie, tighten, tip, toast, type, unlock, unpack, unplug, unscrew, use, vacuum,
    wake, warm, wash, water, wear, weigh, weld, wipe, wrap, write, (turn|switch|power) (on|off)
  # These start with a verb that it has, and mean something else.
  idiom: >-
    take (a|an|another|my|some) (photo|photograph|picture|selfie|shower|bath|nap|seat|break|note|message),
    look:, come (again|off it), (can|could|may) i have a seat, get off, get the door,
    take the (first|second|third|next) (left|right), (take|put) out the (trash|garbage|rubbish), hold the door,
    (put|turn) (on|off|up|down) (the|some) (music|radio|tv|television|light|lights|heating|volume)
  other: >-
    bank, bill, cart, chain, cost, date, dock, door, fact, fall, fellow, file, fine, form, fund, game,
    grade, grape, heard, hole, kind, late, lent, life, line, list, live, load, loan, loss, lost, love,
    made, main, meal, mind, mode, more, most, movie, name, need, news, note, owe, page, paid, pain,
    past, plane, plan, pot, price, rate, react, real, ring, rise, salt, same, seat, side, size, slow,
    song, state, store, tale, tax, team, text, think, till, trail, trial, trip, tune, wage, wall, want,
    week, wife, will, wish, word, work, year, went, took, gave, came, brought, found, held, ran, was, were,
    has, had, did, does, goes, he, she, they, we, i, who, why, how, what, calling, sitting, meeting
  particle:
    over: over, on over
    out: out, off, away
  # A part of a thing stands for the thing. If it is vague, the agent asks first.
  region:
    plain: (the |)(middle|center|centre|top|inside|surface) of, the direction of,
      (a|the) head of
    vague: >-
      (the |)(left |right |other |far |near |opposite |front |back |)(side|end|edge|corner) of,
      the (front|back|bottom|foot) of
  count_of: of, of (the|my|these|those)
  numbered: 'number, #'
  # In the answer to "Which one?"
  answer: i mean, i meant, i said, use, it's, that's
  every: both, all, (both|all) of them, them (both|all)
  whichever: any, either, (any|either) (one|of them), whichever
  latter: (the |)(last|latter)( one|)
  verb:
    go: >-
      get back, go, walk, drive, head, proceed, navigate, travel, run, roll, step, return, hurry, stand,
      make your way, position yourself, place yourself, wander, march, come back, sidestep, strafe,
      scoot, cross, go (on|) over, (walk|head|move|drive|run) over, rush, off you go, (go|come) (and |)wait
    go forward: (continue|keep going) (straight|forward|ahead)
    go back: back (up|off), reverse, retreat, step away
    go away: (back|get) away from, (go|move|get|back|walk) away
    come: come, come (over|closer|back|on over), get over here, get closer, move closer
    approach: goto, approach, swing by, visit, join, get (close|closer) to, get to, get near, (head|make) for
    enter: enter, get (in|into|inside)
    turn: (take|make|do) a turn, turn, rotate, pivot, swivel, twist, veer,
      (turn|rotate|spin|swivel) (the|your) (base|body)
    turn fully: spin, twirl, do a (spin|twirl|pirouette)
    tilt: tilt
    turn left: (take|make|hang) a left, hang left, (take|make|do) a left turn
    turn right: (take|make|hang) a right, hang right, (take|make|do) a right turn
    turn around: (make|do) a u turn, u turn, about (face|turn), (turn|spin) back around,
      turnaround, (turn|face) (the |in the |to the |)(opposite|other) (direction|way)
    face: face, orient, (turn|rotate|walk|move|swing round|swing around) to face, line up with, align with
    look: >-
      look, watch, observe, gaze, glance, stare, peek, peer, inspect, examine, view, check out,
      (go|come) (and |)see, (take|have) a (look|peek|glance), (take|have) a (quick|good|close|closer) look, focus on,
      keep (an eye|your eyes) on, (turn|direct) your (gaze|eyes), look over
    find: find (out |)where, go (and |)see where, find, locate, seek, seek out, (search|look|hunt|look around) for, track down, spot
    look down: look (down |)at the (floor|ground), lower your (eyes|gaze)
    look up: look (up |)at the (ceiling|sky), raise your (eyes|gaze)
    search: search, scour
    search for: check, look (in|inside|on|around|through)
    follow: follow, track, tail, trail, chase, pursue, keep up with, go after, keep following
    accompany: accompany, escort, (come|go|walk|stay|move) (along |)with, come after
    attain: reach
    reach: (reach|reach out) for, touch, tap, hover, reach (out|over|up|down) and touch
    extend: extend, stretch, stretch out, hold out, reach out, stick out
    point: show (me|us) where, point, point out, indicate, show, aim, point your finger
    pick: >-
      pick, grab, grasp, grip, seize, catch, hold, clutch, snatch, collect, gather,
      (take|get|grab|catch) (a |)hold of, (hold|hang) (on to|onto), scoop, pickup,
      reach (out|over|down|up) and (grab|pick|take|get), bend (down|over) and (grab|pick|get)
    lift: lift, raise, elevate, hoist
    take: take, get
    bring: >-
      (find|get|grab|take) and bring, serve, gimme, (can|could|may) i (please |)have,
      (can|could|may|might) i (trouble|bother|ask) you for,
      bring, fetch, retrieve, give, hand, pass, hand over, pass over, deliver, offer, lend
    put: >-
      pick (up |)and (place|put|drop), return, put, place, set, position, lay, carry, transport, transfer, relocate, store, stow, insert,
      load, stick, hang, deposit, rest, pop, replace, tuck, arrange
    drop: drop off
    release: drop, release, let go, let go of, ungrasp
    leave: leave
    discard: throw, toss, dump, chuck
    discard away: discard, (throw|toss) (away|out), dispose of, get rid of, trash
    stack: stack, pile
    remove: remove, take away, unstack
    clear: clear, clear (off|out), empty, unload
    move: move, shift, slide, nudge, translate, jog, displace
    move forward: advance
    move down: lower, descend
    move back: retract, withdraw, pull back
    open: open, unclench
    close: close, shut, clench
    do: do, make, perform, execute, assume, adopt, strike, play
    home: home, rest yourself
    wait: wait, pause, stay, hold, hold on, idle, stand by, remain
    resume: >-
      continue, resume, carry on, go on, keep going, keep on, unpause,
      (continue|resume|finish) (what you were doing|the task|your task|the order|moving),
      (continue|resume|pick up) where you left off
  gesture:
    wave: wave, (say|wave) (hello|hi|goodbye|bye), greet, give (me |us |)a wave
    nod: nod, say yes, give (me |us |)a nod
    bow: bow, take a bow, bow down, curtsy
    shake_head: shake your head, say no
    dance: dance
  activity: {wave: wave, nod: nod, bow: bow, dance: dance}
  direction:
    forward: >-
      forward, forwards, ahead, straight, straight (on|forward), to the front, onward(s|),
      further, farther
    forward own: straight ahead, (right |)in front, (right |)in front of you, ahead of you
    back: back, backward, backwards, straight back, (to|at|in) the (back|rear), in reverse
    back own: behind, behind you
    left: left, leftward, leftwards, (to|on|at|towards|toward) (the |)left( side| hand side|)
    left own: (to|on|at|towards|toward) your left( side| hand side|), (to|on) the left of you
    right: right, rightward, rightwards, (to|on|at|towards|toward) (the |)right( side| hand side|)
    right own: (to|on|at|towards|toward) your right( side| hand side|), (to|on) the right of you
    up: up, upward, upwards, higher, straight up, in the air, up in the air
    down: down, downward, downwards, lower, straight down, back down
    around: around, round, all around, around you, around the room
    clockwise: clockwise
    anticlockwise: anticlockwise, counterclockwise, (anti|counter) clockwise
  axis:
    forward: (along|in|) + x, (along|in) x, (along|on|in) the x (axis|direction), (along|in) positive x
    left: (along|in|) + y, (along|in) y, (along|on|in) the y (axis|direction), (along|in) positive y
    up: (along|in|) + z, (along|in) z, (along|on|in) the z (axis|direction), (along|in) positive z
    back: (along|in|) -x, (along|on|in) the (-|negative )x (axis|direction), (along|in) (negative|minus) x
    right: (along|in|) -y, (along|on|in) the (-|negative )y (axis|direction), (along|in) (negative|minus) y
    down: (along|in|) -z, (along|on|in) the (-|negative )z (axis|direction), (along|in) (negative|minus) z
  preposition:
    to: >-
      to, towards, toward, (up|over|back|down|across) to, as far as, in the direction of,
      (out|outside|upstairs|downstairs) to, until, till,
      (until|till) you (reach|get to|come to|arrive at|face), (until|till) you (are|'re) (at|facing),
      so (that |)you (face|are facing|'re facing|are at|'re at)
    at: at, over at
    on: on, upon, on top of, atop, on the top of, right on top of
    onto: onto, on to
    in: in, inside, inside of, within
    into: into, in to
    above: above, over, right above, on over
    under: under, underneath, beneath, below
    next_to: >-
      next to, near, near to, near of, nearby, beside, by, (close|closer) to, alongside, adjacent to,
      right (next to|beside), against
    left_of: left of, (to|on|at) the left of, (to|at) the left( hand|) side of
    right_of: right of, (to|on|at) the right of, (to|at) the right( hand|) side of
    in_front_of: in front of, right in front of, ahead of, to the front of, opposite, facing
    behind: behind, in back of, (at|to) the back of
    nearest: (nearest|closest), (nearest|closest) to
    farthest: (farthest|furthest) (away |)from
    from: from, out of, off, off of, from (on|in|inside|inside of|the top of|off|off of|within)
    of: of
    for: for
    between: between, in between
    away: away from
    via: via, through, by (crossing|way of|going through|passing), passing (by|through), past, across,
      around, along, by way of
    with: with, use, using, holding, containing, wearing, where, (that|which|who) has, dressed in
    except: 'except, except for, but, but not, apart from, other than, : not, : and not'
  relative: >-
    (that|which|who) (is|are), that's, (that|which) (sits|lies|stands),
    (that is |which is |)(located|sitting|lying|laying|standing|placed|resting|hanging|situated),
    (that|which) (is|are) (already|currently|right|just), (that |which |)(you (can |)see|i left|i put),
    : (it's|it is|they're|they are)
  # Ends a phrase that `with` began: "with a cup on it", "where the cup is".
  with_tail: (on|in|inside) (it|them), on top, on top of it, inside, is, are
  determiner:
    # A speaker may hesitate after it.
    the: >-
      the, this, that, your, his, her, our, their, both the,
      the (:|.|) the, the (:|.|) (uh|um|er|erm) (:|.|) (the|)
    these: these, those
    my: my
    any: a, an, any, some, a single
    one: (one|any|any one|either|either one) of (the|my|these|those), either
    another: another
    all: all, all (the|my|these|those), all of (the|my|these|those), every, each, each of the
    both: both, both (the|your), both of (the|your|my|these|those), your two
  # Between the words of a noun phrase: "Anna's cup", "the red colored cup".
  joint: s, colored, coloured, sized, shaped
  predicate: (that|which) (is|are)( the|), that's
  pronoun:
    it: it, this, that, (this|that) one, one
    him: him, her
    them: them, these, those, them all, all of them, both of them, them both
    me: me, us, myself
    here: here, (over|right|back) here, this way, where i am, in my direction
    there: there, (over|right|up|down|in|on) there, (this|that) (spot|point|place)
    on it: on top
    in it: inside
  generic:
    one: one
    ones: ones
    thing: thing, object, item
    things: things, objects, items, stuff
    everything: everything, whatever (is|'s)
  part:
    hand: hand, end effector, tool, tool tip, flange, tcp, wrist, finger
    hand both: hands
    arm: arm
    arm both: arms
    gripper: gripper, claw, fingers, jaws, jaw, grip, fist, pincer
    gripper both: grippers, claws
    head: head, neck, chin
    torso: torso, trunk, chest, waist, upper body
  side: {left: left, right: right}
  colour:
    red: red, crimson, scarlet
    green: green
    blue: blue, navy
    yellow: yellow
    orange: orange
    purple: purple, violet
    pink: pink
    brown: brown
    black: black
    white: white
    grey: grey, gray
    silver: silver
    gold: gold, golden, brass, copper, bronze
    beige: beige, tan, cream
    cyan: cyan, turquoise, teal
    magenta: magenta
  selector:
    big: big, bigger, biggest, large, larger, largest, huge
    small: small, smaller, smallest, little, tiny, tiniest, mini
    medium: medium, medium sized, mid sized
    tall: tall, taller, tallest
    long: long, longer, longest
    short: short, shorter, shortest
    nearest: nearest, closest, nearer, closer, near, nearby, (nearest|closest) to you
    farthest: farthest, furthest, far, farther, further, (farthest|furthest) (away|from you)
    left: left, leftmost, left (most|hand), far left, on the far left, from the left
    right: right, rightmost, right (most|hand), far right, on the far right, from the right
    middle: middle, center, centre, central, in the (middle|center|centre)
    up: top, upper, topmost, highest, on top, high
    down: bottom, lower, lowest, at the bottom, low
    forward: front
    back: back, rear
    other: other
  ordinal: {1: first, 2: second, 3: third, 4: fourth, 5: fifth, 6: sixth}
  # What a scene can only tell by a name. Elsewhere the agent asks before it moves.
  quality:
    wooden: wooden, wood
    metal: metal, metallic, steel, iron, aluminium, aluminum
    plastic: plastic
    cardboard: cardboard
    dark: dark
    light: light, pale, bright
    empty: empty
    full: full, filled
    clean: clean, washed
    dirty: dirty, used
    round: round, circular
    square: square, rectangular
    old: old
    new: new
    hot: hot, warm, heated
    cold: cold, chilled, frozen, cool
    open: open
    closed: closed
    main: main
    heavy: heavy
    other: >-
      ceramic, porcelain, leather, rubber, fabric, cotton, woollen, wool, marble, stone, clear,
      transparent, shiny, striped, spotted, wet, dry, fresh, ripe, cooked, sliced, broken, spare,
      soft, hard, sharp, thin, thick, skinny, slim, fat, wide, narrow, flat, deep, young, elderly,
      blond, blonde, bald, nice, pretty, favourite, favorite, electric, electronic, digital,
      portable, personal, guest, master, dining, side, baking, cooking, serving, cleaning, washing,
      reading, folding, sparkling, mineral, daily, usual, same, whole, entire, double, butcher
  number:
    0: zero
    1: one
    2: two, a couple of, a couple
    3: three
    4: four
    5: five
    6: six
    7: seven
    8: eight
    9: nine
    10: ten
    11: eleven
    12: twelve
    13: thirteen
    14: fourteen
    15: fifteen
    16: sixteen
    17: seventeen
    18: eighteen
    19: nineteen
    20: twenty
    30: thirty
    40: forty, fourty
    50: fifty
    60: sixty
    70: seventy
    80: eighty
    90: ninety
  article: a, an, another, a (full|whole|complete), one (full|whole|complete)
  multiplier: {100: hundred, 1000: thousand}
  number_and: and
  point: point
  minus: minus, negative
  fraction:
    0.5: half, half (a|an|of a), (a|one) half, (a|one) half (a|of a)
    0.25: quarter, (a |one |)quarter of (a|an), (a|one) quarter
    0.75: three quarters, three quarters of (a|an), three quarter
  and_half: and a half
  about: by, for, about, around, roughly, approximately, almost, nearly, some, another, of, an additional, over
  unit:
    length 1: m, (meter|metre)(s|)
    length 0.01: cm, cms, (centimeter|centimetre)(s|)
    length 0.001: mm, (millimeter|millimetre)(s|)
    length 1000: km, (kilometer|kilometre)(s|)
    length 0.0254: inch, inches
    length 0.3048: foot, feet, ft
    length 0.9144: yard, yards
    steps 0.5: (step|pace)(s|)
    steps 0.15: (small|little|short|tiny|baby) (step|steps)
    steps 0.75: (big|large|long) (step|steps)
    degrees 1: °, deg, degs, degree, degrees, (degree|°) turn
    degrees 57.29577951308232: rad, radian, radians
    degrees 360: (turn|circle|revolution|rotation)(s|)
    seconds 1: s, sec, secs, second, seconds
    seconds 0.001: ms, millisecond, milliseconds
    seconds 60: min, mins, minute, minutes
    seconds 3600: h, hour, hours
    times 1: time, times, times in a row, more (time|times)
  amount:
    degrees 45: 45, forty five
    degrees 90: 90, a 90, ninety
    degrees 180: 180, a 180, (a |)one eighty
    degrees 360: 360, a 360, (a |)three sixty
    times 1: once, once more
    times 2: twice
    times 3: thrice, a few times
    seconds 3: a (moment|while), a few seconds
    steps 1.5: (a few|several) steps
    length 0.03: a few (cm|centimeters|centimetres)
  slightly: a (bit|little|little bit|tad|touch), slightly
  speed:
    0.25: (very|really|extremely) (slowly|slow|gently|carefully)
    0.5: >-
      slowly, slow, gently, carefully, softly, cautiously, slower, more slowly, with care,
      at (half|low|a slow) speed, nice and (slow|easy), delicately, taking your time,
      without (rushing|hurrying)
    1: normally, at normal speed
    1.5: quickly, quick, fast, faster, rapidly, swiftly, at (full|high|top) speed, briskly, asap, real quick,
      as (fast|quick|quickly|soon) as (you can|possible)
  pose_word: pose, position, posture, configuration, stance
  pose:
    home: home, (home|rest|resting|initial|starting|start|default|neutral) (pose|position|posture)
    ready: ready
  coordinates: position, point, coordinates, location
  remember:
    place: >-
      (remember|save|mark|store|record|memorize|memorise)
      (this|here|that|(this|that) (place|spot|location|point|position)) as,
      (call|name) (this|that) (place|spot|location|point)( as|), (call|name) this the
    pose: >-
      (remember|save|store|record|memorize|memorise)
      (this|the current|your|your current) (pose|posture|configuration|arm position) as,
      (call|name) this (pose|posture)( as|)
  talk:
    see: >-
      what (do|can) you see, what (is|'s) (here|there|around|around you|in the scene|in the room|),
      what objects (are there|do you see|can you see|do you know), (tell me|describe) what you see,
      list the objects, describe the scene, what (else |things |)(do|can) you see( around you| in front of you| here| there|),
      (tell me|describe) what you can see, what (is|'s) in front of you, what are you seeing
    help: >-
      what can you do, help, what do you know how to do, what are you able to do,
      what (can|should) i (say|ask|ask you), (tell me|show me) what you can do,
      what (orders|commands) do you (know|understand), what (else|things) can you do,
      what are your (capabilities|abilities|skills|commands), what are you capable of, how can you help( me|)
    holding: what are you (holding|carrying), what (is|'s) in your (hand|hands|gripper)
    thanks: thanks, thank you, thank you very much, thanks a lot, (good|great|nice) job, well done
    hello: hello, hi, hi there, hello there, good (morning|afternoon|evening)
    yes: yes, yeah, yep, yup, sure, ok, okay, correct, that's (it|right), (yes |)(do it|go ahead), y,
      that one, that's the one, exactly, absolutely, of course, please do, go for it, affirmative, confirm(ed|)
    no: no, nope, nah, neither, none, n
  where: where (is|are|'s), (do you |can you |you |)see, do you know where

say:
  empty: I heard no order.
  too_long: That is too long for me; the limit is {limit} characters.
  too_complex: That sentence is too intricate for me. Split it into shorter ones.
  unknown_word: I do not know the word "{word}". I can {verbs}. I see {things}.
  unable: I do not know how to "{word}". I can {verbs}.
  report: I do not act on reported words ("{word}"). Give me the order itself.
  unfinished: '"{word}" needs another order to go with it.'
  doubt_typo: I do not know "{word}". Did you mean "{meant}"?
  doubt_name: You said "{word}". Is that order for me?
  doubt_order: Is "{word}" an order for me?
  doubt_correction: Do you mean "{clause}"?
  doubt_count: Is "{word}" only for the last of those orders?
  doubt_load: I cannot go "{word}", as I am not holding it. Shall I go anyway?
  doubt_more: Is "{word}" one more order?
  doubt_destination: Shall I carry it "{word}"?
  doubt_whole_way: I would go the whole way, not part of it. Shall I?
  doubt_set_down: I cannot hold it "{word}". Shall I set it down there?
  doubt_part: Does "{word}" mean the part of me that just moved?
  doubt_back: 'I do not retrace my way. Does "{word}" mean backwards?'
  correction: '"{word}" may take back what came before. Say the whole order again.'
  out_of_turn: '"{word}" comes after another order. Give them in the order of doing.'
  needs_amount: '"{clause}" needs a distance, such as 10 cm.'
  not_relative: '"{word}" could be a place or a change. Say "to" and a point, or a distance and a direction.'
  statement: '"{word}" makes that a statement. If it is an order, leave it out, or say please.'
  immovable: I cannot carry {thing}.
  only_one: '"{word}" must be one object of the scene.'
  too_far: '"{word}" is beyond {limit}. Coordinates are in meters.'
  needs_height: '"{word}" needs three coordinates: x, y and z.'
  no_verb: '"{word}" does not start an order that I know. I can {verbs}.'
  verbs: go, turn, look, find, follow, reach, point, pick, place, move a part, wait and stop
  negation: I do not act on a sentence with "{word}". Tell me what to do, or say "stop".
  condition: I cannot act on "{word}". Give me one plain order, when it is to be done.
  misplaced: I do not understand "{word}" in "{clause}".
  not_in_scene: I do not see "{word}". I see {things}.
  wrong_colour: I do not see "{word}", only {things}.
  none_fits: Nothing fits "{word}". I see {things}.
  too_few: I see only {things}, which is not enough for "{word}".
  which: "Which {word}: {choices}?"
  which_f: "Which {word}: {choices}?"
  which_one: "Which one: {choices}?"
  doubt: I am not sure about "{word}". Do you mean {thing}?
  doubt_route: I choose my own route, which may not be "{word}". Shall I go anyway?
  no_referent: I do not know what "{word}" refers to. Name it; I see {things}.
  no_there: I do not know where "{word}" is. Click a point, or name a place.
  needs_target: '"{clause}" needs a thing, a place or a direction. I see {things}.'
  needs_object: '"{clause}" needs an object. I see {things}.'
  needs_destination: '"{clause}" needs a destination: on, in, next to, left of... I see {things}.'
  needs_direction: '"{clause}" needs a direction: {choices}.'
  ways_go: forward, back, left or right
  ways_turn: left, right or around
  ways_part: up, down, forward, back, left or right
  needs_unit: '"{word}" needs a unit, such as meters, centimeters, degrees, seconds or times.'
  only_gripper: I can only "{word}" my gripper.
  only_bin: I throw nothing, but I can put things in a bin.
  out_of_range: '"{word}" is out of range: it must be above 0 and at most {limit}.'
  unclear_number: >-
    "{word}" can be read in several ways. Write decimals with a point, and put spaces between
    coordinates: 0.3 0.2 0.1.
  same_thing: I cannot put {thing} there, since that is itself.
  nothing_on: I see nothing to take off {thing}.
  needs_agent: '"{clause}" is not a motion; say it to a running agent.'
  bad_name: I cannot use "{word}" as a name. Choose a few plain words that I do not use already.
  name_taken: '"{word}" is already an object. Choose another name.'
  remembered: I will remember this as "{word}".
  see: I see {things}.
  help: >-
    I can {verbs}. My gestures, poses and tasks: {choices}. Say "stop" at any time.
  holding: I am holding {things}.
  where: "I see {thing} at {position}."
  thanks: You are welcome.
  hello: Hello. What shall I do?
  unasked: I asked no question. Give me an order, or say "stop".
  declined: Then I will not do that.
  overtaken: That order came just as I was interrupted, so I ignored it. Say it again if you mean it.
  no_controller: The controller has not answered, so I dropped that order. Say it again.
  big: big
  big_f: big
  small: small
  small_f: small
  nothing: nothing
  more: "{count} more"
  and: and
  or: or
  thing: the {word}
  thing_f: the {word}
  name: the {word}
