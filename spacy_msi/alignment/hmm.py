"""The hidden Markov model of word order, for a block of sentence pairs at a time."""

import numpy as np

from ..arrays import Array

REACH = 8  # longer jumps share one weight
UNLINKED = 0.08


def default_jumps(spread: float) -> Array:
    """The weights of jumps from -REACH to REACH. `spread` is the weight of a long one."""
    steps = np.arange(-REACH, REACH + 1)
    weights = np.where(
        steps > 1, 0.8 * 0.45 ** (steps - 1.0), 0.35 * 0.45 ** (-steps - 1.0).clip(0)
    )
    weights[REACH : REACH + 2] = 0.25, 1.0
    return weights + spread


def posteriors(ratios: Array, states: Array, steps: Array, jumps: Array) -> Array:
    """The probability that each word of one side comes from each word of the other.

    `ratios[step, pair, state]` is how much likelier the step's word is given the state's word than
    given nothing, and zero on padding; `states` and `steps` are the masks of the real words, by
    pair. An unlinked word leaves the position where it was.
    """
    length, count, size = ratios.shape
    positions = np.arange(size + 1)
    # Position 0 stands before the first word.
    kinds = (positions[1:] - positions[:, None]).clip(-REACH, REACH) + REACH
    moves = jumps.astype(ratios.dtype)[kinds]
    open_states = states.astype(ratios.dtype)
    leaving = (1 - UNLINKED) / (open_states @ moves.T)
    staying = np.where(steps.T, UNLINKED, 1).astype(ratios.dtype)[:, :, None]
    ones = np.ones((size + 1, 1), ratios.dtype)

    here = np.zeros((count, size + 1), ratios.dtype)
    here[:, 0] = 1
    linked, scales = np.empty_like(ratios), np.empty_like(staying)
    for step in range(length):
        np.matmul(here * leaving, moves, out=linked[step])
        linked[step] *= ratios[step]
        here *= staying[step]
        here[:, 1:] += linked[step]
        scales[step] = 1 / (here @ ones)
        here *= scales[step]

    # The last word should be near the end, as the first is near the start.
    to_end = (states.sum(axis=1)[:, None] + 1 - positions).clip(-REACH, REACH) + REACH
    ahead = jumps.astype(ratios.dtype)[to_end]
    ahead /= (ahead * here) @ ones
    back = np.ascontiguousarray(moves.T)
    for step in reversed(range(length)):
        ahead *= scales[step]
        linked[step] *= ahead[:, 1:]
        arrivals = ahead[:, 1:] * ratios[step]
        ahead *= staying[step]
        ahead += (arrivals @ back) * leaving
    return linked


def jump_usage(pair: Array, step: Array, state: Array, sizes: Array, jumps: Array) -> Array:
    """How often each jump leads from one link to the next, and how often its weight says it would.

    Only links that both directions agree on should be counted: one direction alone lets function
    words wander, and learns jumps that are far too wide.
    """
    order = (pair << 32 | step).argsort(kind="stable")
    pair, state = pair[order], state[order]
    follows = (pair[1:] == pair[:-1]).nonzero()[0]
    taken = (state[follows + 1] - state[follows]).clip(-REACH, REACH) + REACH
    places, count = np.unique(sizes[pair[follows]] << 32 | state[follows], return_counts=True)
    size, origin = (one[:, None] for one in np.divmod(places, 2**32))
    landing = origin + np.arange(-REACH, REACH + 1)
    ways = ((landing >= 0) & (landing < size)).astype(float)
    ways[:, 0], ways[:, -1] = (landing[:, 0] + 1).clip(0), (size[:, 0] - landing[:, -1]).clip(0)
    ways *= jumps
    return np.array([np.bincount(taken, minlength=len(jumps)), count / ways.sum(axis=1) @ ways])
