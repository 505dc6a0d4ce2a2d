# Word lists. A list gives phrases that mean the same; a mapping gives each group a value.
# In a phrase, "a/b" is either word, "(a)" may be left out, and "in_front" is two words as one choice.

# Skipped wherever they stand, so nothing here may ever change a meaning.
FILLER:
  plain:
    - a/an/the/your/its/any/some
    - ","
    - please/pls/plz/kindly
    - pretty please
    - if you please/can/could/would/will/like
    - if you do/would not mind
    - thanks/thank_you/cheers/ta/thx (very_much/so_much/a_lot)
    - for me/us
    - uh/um/er/erm/uhm/umm/uhh/uhhh/ah/aw/oh/hm/hmm/hmmm/mhm/eh/mm
    - ok/okay/kay/alright/all_right
    - hello/hi/hey/hiya/yo (there)
    - just/simply/also/now/currently/immediately/instantly/instead/exactly/precisely
    - right now/away
    - straight away
    - at once
    - at/in the/this moment
    - for now
    - this instant
    - like
    - you know
    - ", will/would/could/can you"
    - rn/asap/atm
    - really
    - kind/sort of
    - basically
    - there is a good robot/boy/girl/chap/lad/fellow
    - (,) good robot/boy/girl
    - if you would be so kind
    - if (that_is/it_is) ok/okay/alright/possible
    - if possible
    - when/whenever (you_are) ready
    - when you get/have a chance/moment
    - for the class
    - ", shall we"
    - ", will/would/could/can not you"
    - ", yeah/yea"
    - pleeease/pleease/pleaseee/pleeeease/plis/plss
    - ty/tnx/thanx
    - many thanks
    - thanks in advance
    - real quick
    - literally/honestly/definitely
    - ", ok/okay"
    - kinda/sorta
  # Not skipped after an article: "the man left" is no order.
  form of address:
    - (dear/little/mr/mister/my_little) robot/nlrobot/scribbler/robo/robbie/bot
    - buddy/mate/pal/friend/dude/dear/love/darling/pet/sweetie/sweetheart/bro/man/chap/lad/sir/mister
    - my dear
    - little guy/one/fella/fellow/buddy
    - old chap/boy/bean/thing/fellow
    - ", little robot/guy/one/fella/fellow/buddy/friend"

OPENER:
  # No step without a verb follows these: "you are too far left" is no order.
  marker: ["right (then) ,", (that_is/that_was/you_went/you_are) (a_bit/a_little) too far/much/close,
    (that_is/that_was/still/no) not (quite/far) enough]
  marker or turn: [right then]
  "no": ["no"]
  then: ["second/third/fourth/fifth/sixth/last ,", (and) then/next/afterwards/finally/lastly/secondly/thirdly, (and) after that/this, when/once you are done/finished]
  plain:
    - and/so/but/well/actually/yes/yeah/yep/right_so/anyway/basically/maybe/perhaps/look
    - (very) good/great/nice/cool/perfect/excellent/brilliant/lovely/awesome/fine (job/work)
    - well done
    - there we go
    - (i_am) ready
    - first/firstly/quick
    - first of all
    - to start/begin (with/off)
    - excuse me
    - listen (up/carefully)
    - (i_am) sorry
    - oops/whoops/wait_no/no_wait
    - "no/nope/wait ,"
    - nope/nah
    - copy/affirmative
    - i see (now) ok/okay/,
    - that works/helps
    - that is lovely/better/excellent
    - no worries/problem
    - "here is the/your plan :"
    - "do/follow these/the_following (steps/things/instructions) (in_order/in_turn) :"
    - "here are the/your steps/instructions :"
    - (,) watch this
    - (oh) no no
    - i think/guess/mean/meant/said/suppose (that)
    - (i) (have) changed my mind
    - on second thought/thoughts
    - (that_was) (a/my) mistake
    - good morning/afternoon/evening
    - "change of plan/plans (:)"
    - this time
    - wait/hang_on/hold_on (a_minute/a_second/a_moment/a_sec) ,
    - wait/hang_on/hold_on
    - oi/ooh/wow/yay/hooray/gosh/blimey/crikey/argh/ugh/yikes/ha/haha/lol/aha/ahem
    - oh dear/my/no/gosh/good
    - right you are
    - righto/righty/rightio/okey/okeydokey/okey_dokey/alrighty
    - quickly ,
    - by the way
    - btw
    - (just) (a) (quick) question (:)
    - just checking/curious/wondering
    - out of curiosity/interest
    - for (a) start/starters
    - first things first
    - boys and girls
    - never mind ,
    - for this (next) part/one/task/exercise
    - sure/certainly
    - next up
    - (you) see ,
    - go on then
    - that is/was (not) good/right ,
    - (that_was) wrong ,
    - i made a mistake
    - got it
    - gotcha/roger/k/understood/wonderful/fantastic/super/sweet/right_on
    - copy/roger that
    - (that) sounds/looks/is/was good/great/perfect/fine
    - let me think/see
    - let us see
    - (that_is/that_was/you_went/you_are) (a_bit/a_little) too far/much/close ,
    - (that_is/that_was) not (quite/far) enough ,
    - one more thing
    - my bad
    - let us start fresh/afresh/again/over :/,
    - come on (then)
    - you know what
    - tell you what
    - let me see/think ,
    - hmm/um/er let me see/think
    - right o
    - go on then ,
    - now then
    - before i/we move/play/go_on/continue/start/carry_on/make_my_move/take_my_turn
    - while i think/am_thinking
    - meanwhile/in_the_meantime

WHEN_DONE: [when/once/after you are/have done/finished, at the end, afterwards/afterward, after that, to finish]

LINK:
  comma: [",", "."]
  and:
    - (,) and/&/plus
    - n
  then:
    - "(,) (and) then/than/next/afterwards/afterward/finally/lastly"
    - "(,) (and) after that/this/which"
    - "(,) and then finally/after_that"
    - "(,) followed by"
    - "(,) and after"
    - "(,) (and) at the end"
    - (,) (and) (then) finish/end (off/up) with
    - (,) (and) to finish (off)
    - (,) (and) (then) later
    - (,) (and) (then) at last
    - (,) (and) (then) in the end
    - (,) (and) (then) once/when you are done/finished/there
    - (,) (and) (then) once/when that is done
    - (,) (and) (then) once/when you have done that
    - (,) (and) last (of_all)
    - (,) (and) from there
  but: ["(,) but", ", just/instead/only"]

# Polite ways into an order.
LEAD:
  plain:
    - can/could/would/will you/u/we (possibly/maybe/perhaps)
    - i/we want/need/would_like/would_love (you) to
    - id like/love (you) to
    - i am asking/telling you to
    - i wonder/was_wondering if you could/would
    - do you think you could/can
    - would/could you be able to
    - would you like/care to
    - be so kind as to
    - would you be (so) kind/good (enough) (as) to
    - let us
    - shall we
    - (it_is) time to
    - try to/and
    - please to
    - be/make sure to/you/that_you
    - your job/task is to
    - i am going to ask you to
    - why do not you
    - (you/it/we) should/must/shall/need_to/needs_to/have_to/has_to/ought_to/gotta
    - you will/can/may/are_to/are_going_to
    - do
    - first
    - come on
    - only
    - may/might i ask you to
    - can/could/may i/we ask/get you to
    - i ask you to
    - i want/wish/need that you
    - i would like/love (it) if you (could/would)
    - i would like/love for you to
    - it would be good/great/nice/lovely if you could/would
    - i would appreciate it if you could/would
    - is it possible (for_you) to
    - are you able to
    - see if you can
    - let us see (if) you (can)
    - let us have you
    - show me/us (how) you can
    - be a dear/love and
    - be a good robot and
    - it is necessary to/that_you
    - do not forget to
    - remember to
    - maybe/perhaps
    - feel free to
    - by all means
    - i dare you to
    - you are supposed/meant to
    - you got to
    - you have got to
    - you had better
    - make the robot
    - have/tell/get the robot (to)
    - the robot should/must/will/needs_to/has_to
    - we are going to
    - we will
    - i would like to see you
    - i want to see you
    - do me a favour/favor and
    - might you
    - can not you
    - all you need/have to do is
    - what i want you to do is
    - what you do is
    - your (next/first) job/task/mission is to
    - proceed to
    - if you can/could/would
    - how/what about we/you
    - why do not we
    - i/we am/are going to need/have you (to)
    - i/we will need/have you (to)
    - i think we/you should
    - can/could you to
    - you must/should/can/will to
    - (i) want/need you
  go and:
    - go (ahead/on/right_ahead) and
    - go on ,
    - go on and
    - go head and
  you: [you/u]
  gerund:
    - would/do you mind
    - how/what about
    - try
    - finish/end/start/begin (off/up) by
    - show me/us (you/yourself)
    - let me/us see you

YES: [yes/yse/yess/yeh/y/yeah/yep/yup/sure/ok/okay/aye/correct/exactly/indeed, (yes) that is right/it, (yes) i did/do, of course, (yes) go ahead, (yes) do it/that, (yes) replace/overwrite (it)]
"NO": [no/n/nope/nah/neither/cancel, do not, never mind, forget it]
STEP_WORD:
  ready: [(i_am) ready/done]
  skip: [skip (it/this/that)]
  straight: [straight, none, not at all]
ANSWER_LEAD: [my/the answer is, in/i_mean/i_meant/number/option, you went/drove/turned/drifted, it was]
INSTEAD: [instead]
