"""How do the solvers get there?"""
