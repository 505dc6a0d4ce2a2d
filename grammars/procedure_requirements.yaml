# What a ready-made behaviour can't end without, and a built-in world that has it.
solve the maze: [lamp, maze]
find the line: [line, track]
do a lap: [line, track]
