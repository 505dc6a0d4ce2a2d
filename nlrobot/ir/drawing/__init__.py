"""The geometry of drawing actions: scaling, and conversion to turtle motions."""
