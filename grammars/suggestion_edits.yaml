# What a suggestion may put in place of a word. These are not synonyms: none is ever acted on unasked.
substitutions:
  shake: [wriggle, wiggle, jiggle, wobble]
  dance: [floss, twerk, breakdance]
  wall: [edge]
  northeast: [diagonal, diagonally]
  north: [up]
  south: [down]
  go: [hop, skip, jump, leap, fly, swim, climb, cover, strafe, slide, swoop, bounce, float, skate, navigate]
  turn: [tilt, pan, lean, swerve, look, tip, angle, head, bend]
  say: [write, type, display, output, speak, tell, read, recite, sing, talk]
  beep: [scream, bark, meow, roar, ring, whistle, clap, shout, sing]
  blink: [flicker, twinkle, wink, sparkle, strobe]
  forward: [up]
  backward: [down]
  picture: [video, selfie, film, scan, panorama]
  repeat: [run, cycle]
  don't: ["no"]
  stop: [end, finish, park, break]
  your lights: [them]
  "off": [of]
  when: [wen]
  come: [cum]
  steps: [spaces, squares, blocks, tiles, places]
  draw: [build, create, print]
# What it may put in: a word list and its group, the words, and the list that must come before or after.
insertions:
  - {token_type: LINK, group: then, text: then, before: MOVE BEEP TAKE SAY BLINK}
  - {token_type: MOVE, group: go, text: go, before: NUMBER}
  - {token_type: MOVE, group: turn, text: turn, before: NUMBER SIDE}
  - {token_type: THING, group: wall, text: a wall, after: PLAIN_SEE BUMP}
  - {token_type: TAKE, group: "", text: take, before: PICTURE}
