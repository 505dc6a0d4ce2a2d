DRAW: [draw/drawing/sketch/trace/tracing/paint/plot (me/us/out) (a_picture_of/a_drawing_of), use your pen to draw/make, i want/need/would_like (a_picture_of/a_drawing_of), make/do (me/us) a/the picture/drawing of, doodle]
TRAVEL:
  - go/drive/move/walk/travel/run/roll/ride/going/driving/moving (around/round/about) (in/along/on/through/like)
  - go/drive/move/walk/travel/run (around/round) in (a/the) shape/form/pattern of
  - make/do/form/follow/complete/describe/making/doing (me/us)
  - make/draw/trace/drive/do the shape/outline/perimeter of
SHAPE:
  "3": [(equilateral) triangle/triangular (shape/path/pattern)]
  "4": [square (shape/path/pattern/route/loop/trajectory)]
  "5": [pentagon]
  "6": [hexagon]
  "7": [heptagon]
  "8": [octagon]
  "10": [decagon]
  polygon: [(regular) polygon/shape]
  rectangle: [rectangle/oblong/rect]
  star: [star]
  circle: [(full/complete/whole) circle/ring/loop, donut/doughnut]
  semicircle: [semicircle, semi circle]
  circles: [circles, donuts/doughnuts]
  eight: [figure (of) eight/8 (shape/path/pattern), infinity sign/symbol, number eight/8, an eight/8]
  line: [(straight) line]
  long line: [long (straight) line]
SHAPE_QUALITY:
  big: [big/large/wide, (but) bigger/larger]
  huge: [huge/giant/enormous/massive/gigantic, very/really (really) big/large]
  small: [small/little/tiny/tight, (but) smaller]
  minute: [very/really (really) small/little/tiny]
  pen: [with/using (the/your/a) pen/marker (down), on the floor/paper/ground]
  no pen: [without (the/your/a) pen/drawing, with (the/your) pen up]
  plain: [nice/neat/perfect/pretty/simple/cute/lovely/beautiful, in a row, side by side, next to each other]
SIDED: [sided/sides/corners, equal sides]

POINTED: [pointed/point/points/pointy/tips/spikes/arms]
HAVING: [with/of/having, but with, that/which has/have]
A_PAIR: [pair/couple of]
SIZE_LEAD:
  side:
    - (of/having/whose/that_has/which_has) (four/4/all/equal) side/sides/edge/edges (length/lengths) (of/is/are/being/=/:/that_are/measuring/each/equal_to)
    - (make/making) each/every/one side/edge (of_it) (length) (is/being/measures/measuring/must_be/should_be/has/=/of/to_be)
    - make/making (the/all_the) sides
    - (of) length (of)
    - with a length of
    - (in/of) which each/every side/edge is/measures/has
  radius: [(with/of) (a) radius (of/is/=)]
  diameter: [(with/of) (a) diameter/width (of/is/=)]
  high: [(with/of) (a) height (of/is/=)]
  plain: [of/measuring/sized, that/which is/measures, (of) size]
SIZE_TAIL:
  side:
    - (long) sides/side/sided/edges/edge
    - (long) (on/for/along/in) each/every/per side/edge/way
    - (long) (on) a side
    - on all (four/4) sides
    - (long) each
    - (in) (side) length
    - big
    - of (each) side/length
  high: [tall/high, in height]
  radius: [(in/of) radius]
  diameter: [across/wide, (in) diameter/width]
BY_SIZE: [by/x/and]
