"""The actions by name. Each takes the `Hands`, and ends with `require` where it can tell that it had its effect."""

ACTIONS, WEIGHTS = {}, {}


def action(weight):
    """The weight says how often it is taken."""

    def register(function):
        ACTIONS[function.__name__], WEIGHTS[function.__name__] = function, weight
        return function

    return register
