UNIT:
  MILLIMETRE: [mm/millimetre/millimetres/millimeter/millimeters]
  CENTIMETRE: [cm/cms/centimetre/centimetres/centimeter/centimeters]
  METRE: [metres/m/metre/meter/meters]
  KILOMETRE: [km/kilometre/kilometres/kilometer/kilometers]
  INCH: [inches/inch/in]
  FOOT: [feet/foot/ft]
  YARD: [yards/yard/yd/yds]
  MILE: [miles/mile]
  STEP: [steps/step/pace/paces]
  DEGREE: [degrees/degree/deg/degs/°]
  MILLISECOND: [ms/millisecond/milliseconds]
  SECOND: [seconds/second/s/sec/secs]
  MINUTE: [minutes/minute/min/mins]
  HOUR: [hours/hour/hr/hrs/h]
  DAY: [days/day]
ONE: [a/an/another (whole/full/single), one whole/full/single]
AND_A_HALF: [and a half]
ROUGHLY:
  - about/roughly/approximately/approx/maybe/perhaps/another/only/~
  - a further/good/total_of
  - an extra/additional
  - let us say
  - something like
  - i think/guess
  - bout
  - let us do/try/go_with/make_it
  - say
  - i do not know
  - i would say
  - just about
  - at least
  - somewhere around/about
  - probably/possibly/approximate/nearly/almost
  - yeah
OR_SO: [or so/thereabouts, long, ish, in total/all, altogether, i think/guess, maybe, give or take, more or less, at least, roughly/approximately]
FOR:
  - for
  - during
  - lasting
  - that lasts
  - spend
  - for the next

# In a taught word, these stand for the amount that it is given.
GIVEN:
  LENGTH: [that/this/said/the (same/given) distance/length/size, that far]
  ANGLE: [that/this/said/the (same/given) angle]
  TIME: [that/this/said/the (same/given) time/duration, that long]
  any: [that/this/the (same) amount, that much]
LETTER: [n/x/d]
THAT_MANY: [that many, that number of]

TIMES:
  in all: [times/time/x (in_a_row/over/in_total/in_all/total/altogether/running)]
  more: [more times/time, times more]
HOW_OFTEN:
  "1": [once]
  only once:
    - (but) just/only once/one_time
    - (but) (just/only) this/the once
    - (but) once/one_time only
    - (but) (just/only) this one time
    - but only do it/that once
    - (but) just/only (on/for) (the) (very) first/next time
    - (but) (the) first/next time only
    - (and) (then) never/not again
    - (and) then forget/delete/remove it/that/the_rule/this_rule/about_it
    - (but) just/only that one time
  "2": [twice (in_a_row/over)]
  "3": [thrice]
  forever: [forever, for ever, repeatedly/continuously/constantly/endlessly, over and over (again), again and again, non stop, nonstop, until i say/tell_you_to stop]

ORDINAL:
  "1": [first/oldest, 1 st]
  "2": [second, 2 nd]
  "3": [third, 3 rd]
  "4": [fourth, 4 th]
  "5": [fifth, 5 th]
  "6": [sixth, 6 th]
  "7": [seventh, 7 th]
  "8": [eighth, 8 th]
  "9": [ninth, 9 th]
  "10": [tenth, 10 th]
  "-1": [last/latest/newest/most_recent/previous]
WHOLE: [more/whole/full/entire/further/extra]
