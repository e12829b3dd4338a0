"""Each rule of the game, once, as a branch-free function of one position.

The engine and the solver inline these; the referee of written deals calls them as plain Python.

- A set of tiles is a mask, and an open end is the mask of its suit, so `hand & end` is what fits.
- A *position* counts seats from the opener, who is position 0. Side 0 is the opener's team.
"""
