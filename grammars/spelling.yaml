# How typed words are split before the grammar sees them.
endings: {"n't": not, "'s": is, "'re": are, "'m": am, "'ve": have, "'ll": will, "'d": would}
contractions:
  "can't": can not
  cant: can not
  cannot: can not
  "won't": will not
  "let's": let us
  lets: let us
  dont: do not
  doesnt: does not
  isnt: is not
  arent: are not
  arnt: are not
  theres: there is
  whats: what is
  thats: that is
  youre: you are
  wanna: want to
  gonna: going to
  gimme: give me
  lemme: let me
  didnt: did not
  wont: will not
  ur: your
  ill: i will
  im: i am
  ive: i have
# A full stop after one of these need not end the sentence.
abbreviations: [ft, in, cm, mm, sec, secs, min, deg, approx, "no", mr]
# Text after "say" that is not in quotation marks ends before one of these.
text_ends: [and, then, when, whenever, if, until, till, unless, while, otherwise, every time,
  each time, any time, as soon as, as long as, the next time, next time, after, before]

# A line that starts with one of these patterns takes the indented lines under it, with no colon.
headings: [repeat, loop, forever, "do (this|that|these|the following|\\w+ times)", to, how to, define, follow (these|the following), if,
  when, whenever, while, until, unless, every, each time, any time, "(the )?next time", as (long|soon) as,
  otherwise, else, for ever, "for (each |every )?\\w+ (from|=)", keep (doing|repeating)]
# A first line that has one of these, and is no order, is a title.
title_words: my our title name lesson homework exercise task challenge program programme script routine steps instructions by

# Sounds that a speaker makes while thinking.
hesitations: [uh, uhh, uhhh, um, umm, ummm, uhm, er, err, erm, ah, aw, eh, hm, hmm, hmmm, mm, mhm]
# What comes between a slip and its correction.
corrections:
  plain:
    - (i_am) sorry
    - i mean/meant
    - excuse/pardon me
    - actually/oops/whoops/correction/pardon/disregard
    - (or) rather
    - make it/that
    - scratch/strike that
    - my mistake/bad
    - (i/i_have) changed my mind
    - on second thought/thoughts
    - change/changed that/it to
    - (oh) no/nope/nah
  or a step: [wait, hang/hold on]
# A move that follows one of these may be only talked of, so the user is asked. By when each counts.
move_mentions:
  always: [should/must/might/would/do/did/am i/we]
  with pieces: [is it/that/there, shall i/we]
  with no square: [can/could/may i/we, what/how about, it is, good/great/nice/cool/perfect/excellent/brilliant/lovely/awesome]
  with no my: [you will/would/can/could/may/might/should/must/have/need/are, let you]
  first, with no my: [(i_think) your]
  before a number: [i am]
# Real words that are often typed or heard for another. The user is asked first.
homophones: {hole: whole, tree: three,
  write: right, rite: right, foreword: forward, tern: turn, too: to, wool: wall,
  lite: light, beat: beep, peep: beep, feat: feet, weight: wait, sea: see, loft: left, lift: left,
  strait: straight}
# Never mended without asking, and never the result of such a mend.
negations: [not, "no", never, dont, nor, neither, none, nothing, without, unless, except, cant]
# Nor does a suggestion drop one of these, since the rest would then mean something else.
protected_words: >-
  forward forwards backward backwards back reverse away off opposite other instead if when whenever
  while until till after before every less them skip wall walls obstacle obstacles line
# A taught name needs a word that is not one of these, because saved rules are written in them.
reserved: >-
  go forward backward turn turning left right keep wait stay still beep say on off light lights centre
  blink lower lift pen take picture twice times over slowly speed at for hz see wall line dark stuck
  battery low ahead behind close curve radius with of face north south east west home play note
  cm mm km metre metres inch inches foot feet yard yards mile miles step steps degree degrees
  second seconds minute minutes hour hours day days millisecond milliseconds distance angle time
  sharp passed have next give priority pause rule rules forget undo help save load yes goodbye
  remember as x y repeat forever do back
# The words that can come before the "to" of a purpose clause: "in order to", "if you want to".
purpose_prefixes: in order if when whenever you want need have
# Regular expressions for the words after "to" that may give an order's purpose, and not a new word's name.
purpose_clauses:
  - (get|reach|see|avoid|pass|cross|enter|leave|find|escape|arrive|return|miss|dodge|stay) \w
  - (go|move|drive|come|steer) (past|round|around|out|in|inside|over|through|back|closer|nearer|further|faster|slower|away|to)\b
  - make (room|space|way|sure)\b
  - (?!do |draw |play |sing |say |dance )\w+( \w+)? (the|my|our) \w
# Words that cannot end a sentence.
dangling_words: >-
  a an the my your our to at by for from of with into toward towards than and or but then if when whenever while until
  till unless every each is are be am not you see means say draw let set , : ( = + - * / ^ < >
# Where a sentence gives a value its name. Each is a pattern over its words, with a gap for the name.
assignment_patterns:
  - '\b(?:let|set|make|change|initiali[sz]e) (?:(?:the|my|our|your) )?(?:variable |value of )?NAME (?:be|to|=|equals?|start|begin|the same)\s'
  - 'START NAME (?:(?:: )?= (?!=)|(?:starts|begins) (?:out |off )?(?:at|as)|is set to)'
  - 'START NAME (?:is|are|equals|becomes|(?:should|will) be) (?:now )?FIGURE'
  - '\b(?:let|set) .*?(?:,|and) (?:the )?NAME (?:be|to) '
  - '\b(?:call|name) (?:it|that|this|(?:the|my) (?:answer|result|number|reply)) (?:the )?NAME END'
  - '\bcall [0-9.]+ (?:cm |m |metres? |degrees |seconds )?(?:the )?NAME END'
  - '\b(?:store|save|remember|keep|put|assign|copy) .*? (?:as|in|into|to(?= the variable))(?: (?:the|a))?(?: variable)?(?: called| named)? NAME END'
  - '\b(?:variable|value|counter) (?:called |named )?NAME (?:END|that|which|starting|with|equal|=|at )'
  - '\bgive (?:the )?NAME (?:a|the) value of '
  - '\bassign .*? to (?:the )?NAME END'
  - '\bdefine (?:the )?NAME (?:as|to be) FIGURE'
  - '\bfor (?:each |every )?NAME (?:from|=) '
# A name may come straight after one of these, and has none in it.
name_prefixes: >-
  and then so now ok okay actually first next the my our let set make var variable const int float say
  suppose assume imagine that with remember called named do please
# Likely names for values. One may be a value though it has another use, and "size is 3" needs no asking.
value_nouns: >-
  size count counter score speed side sides length width height depth level total distance angle time
  radius gap step steps number amount pitch note points lines walls laps turns beeps value sum power delay
  start roll pace a b c d i j k n x y z
# A value's name can have none of these in it.
non_variable_words: >-
  wheel wheels motor motors stop stopwatch timer clock brightness battery heading rule rules priority
  unit units pen led leds times to be of in at by from with for as us me yourself variable called
# A name can have none of these in it.
non_name_words: >-
  and or but then if when whenever while until unless otherwise every not no never means mean is are
  was were i you we he she it they that this these those there what which who why how please
  uh um er erm
# What a speech recogniser may write for a word. In speech only, one is mended if that gives the
# sentence its only meaning.
speech_confusions:
  two: [to, too]
  to: [two, "2", too]
  four: [for, fore]
  for: [four, "4"]
  one: [won]
  once: [ones, wants]
  three: [free, tree]
  eight: [ate]
  right: [write, rite, wright]
  forward: [foreword, ford, forwarder, for word]
  turn: [tern, term, torn]
  wait: [weight]
  see: [sea]
  feet: [feat]
  inches: [in chess]
  beep: [beat, be, bee, deep, peep, bleep, beef, beak, beam, beet, beeb, beek]
  beeping: [beating, peeping]
  wall: [wool, war, whale, world]
  light: [lite]
  draw: [drawer]
  drive: [live]
  draw a: [drawer]
  pen: [pin, pan]
  row: [roe, ro]
  rule: [rool, roll, rural]
  rules: [rolls]
  pause: [paws, pours, pores]
  column: [colum, callum, colon]
  scissors: [scissor, sisters]
  blink: [link]
  ahead: [a head]
  play a: [player]
  square: [swear]
  sides: [size]
  backward: [back word]
  maze: [maize, mays]
  undo: [undue]
  your: [you're]
  lamp: [lamb]
  centre: [sender, scenter]
# Regular expressions for what people say to each other in a classroom. Spoken with no number, each is confirmed.
chatter: [(move|budge|shove|scoot|scooch|shift) (over|up|along|aside), back off, (go|get|move) (away|out of)]
# What it may write for an opening "don't", and that would leave the order standing. It is asked
# about: always if that happens often, and otherwise if the reading is not a likely one.
negation_confusions:
  often: [then, do, to, down, done, and, so, oh, though, they, the]
  seldom: ["let's", "it's", please]
