WHEN:
  whenever:
    - "(,) (only) whenever/when/anytime/everytime"
    - "(,) every/each/any (single) time (that/when)"
    - "(,) each and every time"
    - "(,) as soon as"
    - "(,) the moment/instant (that)"
    - "(,) if and when"
    - when ever
    - "(,) in case (that/of)"
    - "(,) in the event that/of"
    - upon
    - (,) always when/if/that
    - (,) on every/each/any occasion (that/when)
    - (,) the (very) second/minute (that)
    - (,) at any time/point (that/when)
    - (,) all times (that/when)
    - (,) in every/any case (that/when)
    - (,) in the case (that/of/when/where)
    - (,) in the moment (that/when)
    - (,) wherever
  if: ["(,) (only) if/should (ever)"]
  while:
    - (,) while/whilst
    - (,) (for) as/so long as
    - (,) (but) only while/whilst
    - (,) during (the_time) (that/when)
    - (,) (for) (all) the whole/entire time (that)
    - (,) (for/during) all the time/while (that/when)
    - (,) (but) only (for) as/so long as
    - (,) for the duration that
    - (,) for however long
    - (,) all the time while/when
  once:
    - "(,) (but) (only/just) (at/on/for) (the) (very) next/first time (only) (that/when)"
    - "(,) once"
    - "(,) after"
    - (,) (only/just) (at/on) the (very) next/first occasion/instance/occurrence (that/when/on_which)
    - (,) when/if you next/first
EVERY:
  - (,) (once/one_time/after) every/each
  - once per/in
  - (,) (one_time/once) in every/each
  - (,) after each/every
  - (,) per
  - (,) at each/every
EVERY_OTHER: ["(,) every other/second"]
INTERVALS: [intervals/interval, apart, period/periods]
AT_SIGHT_OF: [at/near/for/upon/on, at the sight of, at/for every/each, before (you/it) hit/hitting/hits/bump_into/crash_into/touch, in front of]
IN_THE_DARK: ["(,) (but) (only) in the dark/darkness", "(,) (but) (only) at night"]
ALWAYS: [always]
RULE_LEAD:
  - always
  - from now on
  - in (the) future
  - "remember (to/that/:)"
  - "make/add/create/set (a/another/this) (new) rule (:/to/that)"
  - "(here_is_a/your) (new) rule (is) :/,"
  - make it a rule to/that
  - (here_is_a/here_is_your/here_is_another) (new/another) rule (for_you) (:/,)
  - (the) rule is (that) (:/,)
  - (let_us) make/add/have (it) a rule (that/:/,)
  - from here on (out)
  - from this point/moment (on/onwards)
  - going forward ,
  - henceforth
  - starting now
  - as a rule
  - i have a (new) rule (for_you) (:/,)
  - change/update/replace (the/your) (wall) rule (:/,)
  - keep in mind (that)
  - from now (,)

RULE: [rule/behaviour/behavior]
RULES:
  - (current/active/existing/standing/stored) rules/behaviours/behaviors
  - rule table/list
  - list of (the/your) rules
  - my/our/those/these rules
  - every/each (single) rule
  - rules (,) all of them
  - rule book/set
ALL: [all/both (of), every one of]
EVERYTHING: [everything, everything i (have) told you, them all, all]
NUMBER_SIGN: ["number/no/#", no .]
ABOUT:
  - about/for/with/on/to/where/that_says/saying/that_says_to/that_makes_you/telling_you_to/of
  - that/which (makes_you/tells_you_to/has_you/says_to/says)
  - where you
  - regarding/concerning/involving
EDIT:
  forget:
    - forget (about)
    - delete/remove/clear/erase/drop/cancel/scrap/discard/wipe/bin/ditch/reset/unlearn/scratch/eliminate
    - get rid of
    - no more
    - throw/take/clear/wipe/cross/rub away/out
    - do away with
    - never mind (about)
    - do not worry/bother about/with
    - chuck/dump/kill/trash/purge/flush/nuke/abolish/revoke/withdraw/unset (out)
    - i/we do not want/need
    - you (can) do without
    - strike (out)
    - lose
    - scrub (out)
  pause: [pause/disable/suspend/deactivate/stop/ignore/mute/freeze, stop/do_not follow/following/use/using]
  resume: [resume/enable/unpause/reactivate/activate/restart/reenable/re_enable/start/continue/unfreeze, (start/resume) follow/following/use/using]
FOR_A_WHILE: [for a (little) while/moment/bit, for now, again]
LIST:
  - list/show/display/print/read/give/tell/recite/view/describe/explain (me/us/to_me) (out/about)
  - what/which (is/are/was/were/does)
  - how many
  - remind me (of/about)
  - can/could/may i see/have
  - let me/us see/hear
  - i want/would_like to see/know
  - tell/show/remind me/us what/which
  - do you have/know
  - have you got
  - are there
  - read (me/us) back
  - run/go/talk/walk/take (me/us) through/over
  - say/name/enumerate/dump/output/repeat (me/us/to_me) (back)
  - i want/would_like/need (to_hear)
  - let me/us know/have
  - what about
  - can/could i hear/know/get
  - tell/show/read (to) everyone/everybody/the_class/the_children
LIST_END:
  - (do) you have/know/follow/remember (got) (so_far)
  - have you (got/learnt/learned/stored)
  - you have learnt/learned/stored/been_given
  - are_you/you_are following/using/running
  - are (there/active/set/running)
  - (have/did) i give/given/gave/teach/taught/told/set (you) (so_far)
  - say/do/again/so_far
  - (that/which/what) i (have) said/told/gave/given/taught/made/set/added (you/to_you) (before/earlier/so_far)
  - (that/which/what) you (currently) know/have/follow/learned/learnt/are_following (now)
  - we (have) made/set/added/have/got (so_far)
  - (in/from) (your) memory/table/list/head/brain
  - you have been taught
  - completely/entirely/altogether
  - (,) every (single/last) one (of_them)
  - (,) all of them
  - and start again/over/fresh/afresh
  - any more
  - anymore
  - (,) so delete/erase/remove/forget it/them
SET_PRIORITY: [give/set]
OUTRANKS:
  winner first: [(is) more important than, (should) beat/beats/outrank/outranks/override/overrides, comes/goes before, has/takes (higher) priority/precedence over/than, wins over/against, matters more than]
  loser first: [(is) less important than, comes/goes after, has lower priority than, loses to, matters less than]
CHANGE: [change/replace/update/edit/modify/swap/switch/alter]
CHANGE_TO:
  - to/with/:/for
  - "to say/:"
  - so (that)
  - with/to/for :/,
UNDO:
  - undo/revert/unforget/un_do (that/it/this/all_that/that_one)
  - undo/revert/reverse/cancel/take_back/roll_back (the/my/that/your) last/previous/latest (change/command/thing/action/one/step/instruction/edit/order/operation)
  - undo/revert/take_back/cancel (the_last_thing/what) i/you (just) said/did
  - undo/revert/reverse/cancel/take_back that/the/this change/deletion/command
  - (i) take that/it back
  - roll (that/it) back
  - rollback
  - ctrl/control (+) z
  - i did not mean to (do_that)
  - i did not mean that/it (,) undo (that/it)
  - put/change it/that/things back (the_way/how/as) (it_was/they_were)
  - go back to how/the_way it/things was/were (before)
  - undo (the) forgetting/deleting/deletion/delete/forget/clear/clearing/change
  - undo/cancel/revert (the/my/that) last (thing) i/you said/did/typed
  - (do/make/hit/press) (an) undo
  - undo undo
  - go back (one/a) change
  - revert to (the) previous/last state/rules
  - i did not want to do that
  - i did not mean for you to (forget) (that/them)
  - (i) take back what i (just) said
  - reverse what i/you (just) said/did
  - undo/revert (the/that) last bit/part
  - undo/revert what i/you said/did before/earlier
NOT_MEANT:
  - (no) (,) (that/this/it) (is/was) not (quite/at_all) what i meant/mean/said/wanted/want/asked/asked_for/told_you/had_in_mind (at_all/to_do/you_to_do)
  - i did not mean/want/say/ask_for that/it/this
  - you (have) misunderstood/misread/misheard (me/that/it)
  - you (have) got it/that/me wrong
  - (no) (,) not (like) that
  - (no) (,) that is/was (all) wrong
  - i meant something else/different
REDO:
  - redo (the/my/that) (last/latest) change/edit
  - redo what i/you (just) undid
  - ctrl/control (+) y
WHAT_CHANGED:
  world: [to/in/on (the/my/this) world/map]
  rules: [to/in (the/my/your) rules]
RESTORE:
  - restore/recover/reinstate/undelete (my/the/your/those/that) (old/last/deleted/previous) rules/rule/them/it
  - bring/put/get/give_me (my/the/your/those/that) (old/last) rules/rule/them back (again)
  - bring/put/get back (my/the/your/those/that) (old/last) rules/rule
  - bring/get it/that back
  - i want/need my/the/those rules/rule back
  - restore/recover/reinstate/bring_back/put_back/get_back/undelete (all) (my/the/your/those) rules/rule (that) you/i (just) forgot/deleted/removed/cleared/erased/had
  - restore/recover/reinstate/return/give_back (all) (my/the/your/those) (previous) rules/rule (back)
  - remember (all) (my/the/your/those) rules/rule again
  - give (me) (my/the) rules/rule back
  - restore/recover what you (just) forgot/deleted
ON_SEEING:
  whenever: ["(,) on/upon/at seeing/detecting/sensing/meeting/finding/spotting/encountering/reaching/detection_of/sight_of"]
  once: ["(,) (only/just) at/on/for/upon (only) the (very) next/first"]
SIGHTED: [(that) you (can) see/meet/find/detect/spot/come_to/come_across/encounter/reach, detection/sighting]
IF_NOT: [if/when not, if/when you do/can not (see_one), if/when there is not/none (one), otherwise/else]
ONLY_IF: ["(,) (but) only if/when/while", "(,) (but) provided/providing (that)", "(,) (but) as/so long as"]
RULE_TAIL:
  - (,) from now on
  - (,) in (the) future
  - (,) so (that) you do not crash/hit_it/bump_into_it/get_stuck
  - (,) to avoid it/them/a_collision/crashing
  - (,) to let_me_know/warn_me/warn_us/let_us_know
  - only
ALLOWED:
  plainly: [you are (now) allowed/permitted/free to, i allow/permit you to, it is (now) ok/okay/fine/all_right to]
  again: [you can/may]
ALLOWED_END: [again, from now on, after all]
PROMISES: [(all) (that/this/my/those) promise/promises/ban/bans]
WHAT_PROMISED: [what (have/did) you promise/promised (me), what are you not allowed to do]
AT_THE_NTH: [after/at/on (crossing/passing/reaching/seeing)]
