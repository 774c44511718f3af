import random


def choose(view, choices):
    for _source, target, fruit in view.jumps[-1:]:  # It remembers only the last jump.
        if fruit == view.treat and target in choices:
            return target
    return random.choice(choices)
