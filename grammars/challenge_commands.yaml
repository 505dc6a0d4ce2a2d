# Whole lines that are about the challenge in hand. With none in hand they mean something else.
again: [(let_me) try/start again, (let_me) start over, restart/retry/reset]
hint:
  - i am (really) stuck
  - i need/want (some) help
  - help me
  - i do not know (what_to_do/how/how_to_do_it)
  - what should/shall/can i do/try/say
  - this/it is too hard
check:
  - (i_am/we_are/all) done/finished
  - i (have) did/done/finished (it)
  - did i/we/you do/make/solve it
  - did i/we win/pass/succeed/finish
  - have i/we won/passed/finished
  - am/are i/we done/finished
  - is that/this/it right/correct
task: [what do/did i have/need to do (again), what am i supposed/meant to do, what do i do]
