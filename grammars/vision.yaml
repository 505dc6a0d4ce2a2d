SOMETHING:
  some: [something/anything (at_all), some]
  none: [nothing]
BALL: [ball/balls]
BOX: [box/boxes/block/blocks/cube/cubes/crate]
ANY_THING: [thing/things/object/objects/stuff/colour/color/blob]
PURSUE:
  follow:
    - follow/following/chase/chasing/track/tracking (after) (that/this/my)
    - go/going/run/running/drive after (that/this/my)
  find:
    - find/finding/seek/seeking/locate (me) (that/my)
    - look/looking/search/searching/hunt/hunting for (that/my)
    - go (and) find/look_for
    - home in on
  flee:
    - flee/fleeing/escape (from) (that/this)
    - run/running/go/get/drive/move away from (that/this)
  # For a ball or a box, these two are trips by the map.
  go to:
    - go/drive/move/head/walk/roll/going/driving (up/over) to/toward/towards
    - approach
  turn toward:
    - turn/turning/point/look to/toward/towards/at/to_face
    - face/facing
TOPIC:
  colours:
    - what/which colour/color/colours/colors (do/can) you see
    - what/which colour/color/colours/colors is/are in_front_of_you/ahead/ahead_of_you
    - what/which colour/color/colours/colors are you seeing/looking_at
    - what/which colour/color is it/that/this (ball/box/thing)
    - what/which colour/color is the ball/box
    - do/can you see (any) colour/color/colours/colors
    - do/can you see something/anything coloured/colored/colourful/colorful
HELP_TOPIC:
  seeing: [seeing/vision/balls/ball, seeing colours/colors]
