"""The compiled loops. They allocate nothing and call nothing, which keeps compiling short."""

import numpy as np
from numba import float64, int64
from numpy.typing import NDArray

from elections.engine.compiling import LONGS, TABLE, compiled

type Floats = NDArray[np.float64]
type Integers = NDArray[np.int64]

GRID, CUBE = float64[:, ::1], int64[:, :, ::1]
# Voters to a word. The sign bit stays clear, so shifts need no care.
WORD = 63
OUT, IN_THE_DRAW, ELECTED = 0, 1, 2
# Park and Miller's generator, for lots.
MULTIPLIER, MODULUS = 48271, 2**31 - 1


@compiled(TABLE)
def insert_in_turn(jumps: Integers) -> None:
    """Turn each row into the ordering in which item i has overtaken `row[i]` of those before it."""
    for row in range(jumps.shape[0]):
        for item in range(jumps.shape[1]):
            place = item - jumps[row, item]
            for later in range(item, place, -1):
                jumps[row, later] = jumps[row, later - 1]
            jumps[row, place] = item


@compiled(GRID, LONGS, LONGS, LONGS, GRID)
def talk(
    utilities: Floats, speakers: Integers, starts: Integers, sides: Integers, minds: Floats
) -> None:
    """One round. Group g is `speakers[starts[g]:starts[g + 1]]`, in the order that they speak.

    A row of `minds` is a voter's Δ, α and β.
    """
    for group in range(len(starts) - 1):
        for turn in range(starts[group], starts[group + 1]):
            speaker = speakers[turn]
            for seat in range(starts[group], starts[group + 1]):
                listener = speakers[seat]
                if listener == speaker:
                    continue
                reach = minds[listener, 0]
                weight = minds[listener, 1 if sides[listener] == sides[speaker] else 2]
                for option in range(utilities.shape[1]):
                    gap = utilities[speaker, option] - utilities[listener, option]
                    utilities[listener, option] += weight * gap if abs(gap) <= reach else 0.0


@compiled(TABLE, LONGS, int64, int64, int64, CUBE, CUBE, TABLE, LONGS)
def search_committees(
    supporters: Integers,
    worth: Integers,
    ceiling: int,
    lot: int,
    steps: int,
    having: Integers,
    offers: Integers,
    path: Integers,
    standing: Integers,
) -> int:
    """Branch and bound in whole numbers. Gives the best score, or -1 if the steps run out.

    `worth[t]` is what a winner adds for a voter who has t already; no score is above `ceiling`.
    Each option's `standing` describes best committees: the elected, filled up with any of those
    in the draw. Unless the seed `lot` is 0, every best committee then has the same chance.

    The rest is room to work in, by depth: `having[d, t]` are the voters with exactly t winners,
    `offers[d]` the options left and their gains, best first, and `path[d]` the score so far, the
    number of offers and the next to try.
    """
    seats, words, levels = path.shape[0], supporters.shape[1], len(worth)
    margin = 0 if lot else 1
    best, tied, depth = -1, 0.0, 0
    while depth >= 0:
        left, score, size, place = seats - depth, path[depth, 0], path[depth, 1], path[depth, 2]
        if place == 0:
            steps -= size * words
            if steps < 0:
                return -1
            for entry in range(size):
                option, gain = offers[depth, 0, entry], 0
                for level in range(min(depth + 1, levels)):
                    for word in range(words):
                        bits = having[depth, level, word] & supporters[option, word]
                        bits -= (bits >> 1) & 0x5555555555555555
                        bits = (bits & 0x3333333333333333) + ((bits >> 2) & 0x3333333333333333)
                        bits = (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F
                        gain += worth[level] * ((bits * 0x0101010101010101) >> 56)
                rank = entry
                while rank > 0 and offers[depth, 1, rank - 1] < gain:
                    offers[depth, 0, rank] = offers[depth, 0, rank - 1]
                    offers[depth, 1, rank] = offers[depth, 1, rank - 1]
                    rank -= 1
                offers[depth, 0, rank], offers[depth, 1, rank] = option, gain

        # Gains only shrink as a committee grows, so the next few bound what is still to come.
        bound = score
        for entry in range(place, min(place + left, size)):
            bound += offers[depth, 1, entry]
        if size - place < left or min(bound, ceiling) < best + margin:
            depth -= 1
            continue

        if left == 1 or bound == score:
            # Any `left` of the offers that are level with this one reach the bound.
            end, ways = place, 1.0
            while end < size and offers[depth, 1, end] == offers[depth, 1, place]:
                end += 1
            for taken in range(left):
                ways *= (end - place - taken) / (taken + 1.0)
            tied = ways if bound > best else tied + ways
            best, lot = bound, lot * MULTIPLIER % MODULUS
            if lot * tied < ways * MODULUS:
                for option in range(len(standing)):
                    standing[option] = OUT
                for above in range(depth):
                    standing[offers[above, 0, path[above, 2] - 1]] = ELECTED
                for entry in range(place, end):
                    standing[offers[depth, 0, entry]] = IN_THE_DRAW
            depth -= 1
            continue

        option = offers[depth, 0, place]
        for word in range(words):
            rising = 0
            for level in range(min(depth + 2, levels)):
                voters = having[depth, level, word]
                having[depth + 1, level, word] = voters & ~supporters[option, word] | rising
                rising = voters & supporters[option, word]
        least = best + margin - bound + offers[depth, 1, place + left - 1]
        kept = 0
        while place + 1 + kept < size and offers[depth, 1, place + 1 + kept] >= least:
            offers[depth + 1, 0, kept] = offers[depth, 0, place + 1 + kept]
            kept += 1
        path[depth, 2] = place + 1
        depth += 1
        path[depth, 0], path[depth, 1] = score + offers[depth - 1, 1, place], kept
        path[depth, 2] = 0
    return best
