"""The cost over scaled θ, as the iterative solvers see it."""
