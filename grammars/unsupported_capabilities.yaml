# What people ask for that the robot cannot do, so that a refusal can name it.
# Each heading follows "I can't". Its cues are patterns, as in the word lists.

# These count only where a step could start.
verbs:
  fly: [fly/hover, take off]
  jump: [jump/leap]
  climb: [climb, go upstairs/downstairs]
  swim: [swim/dive]
  pick things up, because I have no arms: [pick (it/them/that/this) up, grab/fetch/carry/bring/hold/catch/lift/collect the/that/this/it/my]
  open or close things, because I have no arms: [open/close/shut/unlock the/that/this/it]
  push or kick things on purpose: [push/kick/shove/knock the/that/this/it/over]
  move sideways: [strafe, move/go/slide/step sideways]
  zoom or tilt my camera: [zoom in/out/on, tilt/pan]
  record video: [film, record/take/send (me) (a) video]
  flip over: [backflip/somersault/cartwheel, do a backflip/flip/somersault/cartwheel/handstand/wheelie]
  do homework, but I can do sums: [do my homework]
  make food: [make/get/bake/bring (me) a/some sandwich/cake/pizza/coffee/tea/dinner/lunch/cookie/snack/drink/food]
  shoot or explode: [shoot/explode/attack/fight]
  change my shape: [turn/transform/change into]
  follow your pointer, but on the page you can click the map to send me there: [follow my/the mouse/cursor/finger/pointer]
  colour things in, but I can draw lines in any colour: [colour/color/fill the/it/in, colour/color/fill it/that in]
  make animal noises, but I can beep and play tunes: [bark/meow/miaow/moo/roar/quack/oink]
  tell where you are, but I can go to the middle, a corner or the box: [come here, come to me, follow/chase/race me]
  tell where that is, but on the page you can click the map: [go over there, go there]
  crash on purpose, but I can go to the wall: [crash/smash]
  hide, but I can go to a corner: [hide]
  leave the map: [go off/outside (the) map/screen, go to the moon/space/school]
  make a new maze, but you can say "switch to the maze": [make/build/create a maze]
  be anything but a robot: [pretend]
  cook or clean: [cook/wash/vacuum/hoover/tidy, clean the/my/up]
# These count only in a condition or a question.
senses:
  hear anything: [hear/hears/clap/claps/whistle]
  feel heat or cold: [hot/cold/warm/temperature]
# A noun after one of these is something to recognise, or somewhere to go.
seeing: [see, sees, seen, detect, sense, find, spot, notice, reach, there, follow, face, near, hit, avoid, recognise, recognize]
going: [to, into, toward, towards, through, enter, exit, past, around, down, inside]
