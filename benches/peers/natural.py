"""The peers of benches/workloads/natural: Icepool with evaluators written for the question, formulas, or plain Python.

`python natural.py NAME` prints the exact answer, then the CPU seconds spent on it, imports left out.
"""
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from math import comb, factorial, prod
from typing import Any

import icepool
from icepool import Deck, Die, d

sys.set_int_max_str_digits(0)
sys.setrecursionlimit(100_000)

Hand = tuple[int, ...]
Pair = tuple[int, int]
Line = tuple[Fraction, Fraction]


def sweep(step: Callable[..., Any], start: Any, final: Callable[[Any], Any], direction: int) -> Any:
    """An evaluator that takes the faces rising (1) or falling (-1)."""
    class Evaluator(icepool.MultisetEvaluator):
        def initial_state(self, order: int, *_: Any) -> Any:
            if order * direction < 0:
                raise icepool.UnsupportedOrder()
            return start

        def next_state(self, state: Any, order: int, face: Any, *counts: int) -> Any:
            return step(state, face, *counts)

        def final_outcome(self, state: Any, *_: Any) -> Any:
            return final(state)

    return Evaluator()


def handfuls(dice: int) -> Iterator[tuple[Hand, Fraction]]:
    for hand in combinations_with_replacement(range(1, 7), dice):
        yield hand, Fraction(factorial(dice) // prod(map(factorial, Counter(hand).values())), 6**dice)


def array_dominance() -> Fraction:
    def step(lead: int, face: int, mine: int, theirs: int) -> int:
        return -1 if lead < 0 else max(-1, lead + mine - theirs)

    scores = d(6).highest(4, 3).pool(6)
    return sweep(step, 0, lambda lead: lead >= 0, -1)(scores, scores).probability(True)


def best_rerolls() -> Fraction:
    rolls = [list(handfuls(dice)) for dice in range(6)]

    @cache
    def keeping(kept: Hand, left: int) -> Any:
        return sum(chance * worth(tuple(sorted(kept + new)), left) for new, chance in rolls[5 - len(kept)])

    @cache
    def worth(hand: Hand, left: int) -> Fraction:
        if left == 0:
            return Fraction(hand in ((1, 2, 3, 4, 5), (2, 3, 4, 5, 6)))
        return max(keeping(kept, left - 1) for kept in {k for size in range(6) for k in combinations(hand, size)})

    return keeping((), 2)


def distinct_faces() -> Fraction:
    return d(20).pool(20).unique().size().probability('>=', 15)


def doubling_die() -> Fraction:
    def reaches(goal: Fraction) -> Fraction:
        return Fraction(1) if goal <= 2 else (reaches(goal / 2) + sum(face >= goal for face in range(2, 11))) / 10

    return reaches(Fraction(30))


def edge_glitch() -> Any:
    """Each die is a run of sixes that one other face closes."""
    def sixes(count: int) -> Fraction:
        return comb(count + 7, count) * Fraction(1, 6)**count * Fraction(5, 6)**8

    return sum(comb(8, ones) * comb(8 - ones, fives) * Fraction(3**(8 - ones - fives), 5**8)
               * (1 - sum(map(sixes, range(3 - fives)))) for ones in range(4, 9) for fives in range(9 - ones))


def farkle_turn() -> Fraction:
    rolls = [list(handfuls(dice)) for dice in range(7)]

    def points(face: int, count: int) -> int:
        if count >= 3:
            return (1000 if face == 1 else 100 * face) * (count - 2)
        return count * {1: 100, 5: 50}.get(face, 0)

    @cache
    def options(hand: Hand) -> list[Pair]:
        best: dict[int, int] = {}
        for kept in product(*[[n for n in range(hand.count(f) + 1) if n == 0 or points(f, n)] for f in range(1, 7)]):
            best[sum(kept)] = max(best.get(sum(kept), 0), sum(points(f, n) for f, n in enumerate(kept, 1)))
        return [option for option in best.items() if option[0]]

    @cache
    def worth(total: int, dice: int) -> Any:
        if total >= 3000:
            return Fraction(total)
        return max(Fraction(total), sum(
            chance * max([worth(total + score, dice - used or 6) for used, score in options(hand)], default=0)
            for hand, chance in rolls[dice]))

    return worth(0, 6)


def five_card_straight_flush() -> Fraction:
    return Fraction(40, comb(52, 5))


def focus_points_d20() -> Fraction:
    def step(state: Pair, face: int, count: int) -> Pair:
        hits, left = state
        cost = max(0, 15 - face)
        raised = min(count, left // cost) if cost else count
        return hits + raised, left - raised * cost

    return sweep(step, (0, 10), lambda state: state[0], -1)(d(20).pool(8)).mean()


def middle_die() -> Fraction:
    return d(20).pool(9)[4].probability('>=', 15)


def pig_duel() -> Fraction:
    """Policy iteration on the two unknown chances at the start of a turn, for each pair of scores."""
    goal = 20
    wins: dict[Pair, Fraction] = {}

    def line(me: int, you: int, yours: Fraction) -> Line:
        """My chance as a + b * yours, with the policy that is best at that value."""
        lines: dict[int, Line] = {}
        for turn in reversed(range(goal - me)):
            a, b = Fraction(1, 6), Fraction(-1, 6)
            for face in range(2, 7):
                onward = lines.get(turn + face, (Fraction(1), Fraction(0)))
                a, b = a + onward[0] / 6, b + onward[1] / 6
            rolls_on = turn == 0 or a + b * yours > 1 - wins[you, me + turn]
            lines[turn] = (a, b) if rolls_on else (1 - wins[you, me + turn], Fraction(0))
        return lines[0]

    for both in reversed(range(2 * goal - 1)):
        for me in range(max(0, both - goal + 1), both // 2 + 1):
            you, before, now = both - me, None, (Fraction(1, 2), Fraction(1, 2))
            while now != before:
                (a, b), (c, e) = line(me, you, now[1]), line(you, me, now[0])
                mine = (a + b * c) / (1 - b * e)
                before, now = now, (mine, c + e * mine)
            wins[me, you], wins[you, me] = now
    return wins[0, 0]


def pity_state() -> Fraction:
    ways, going = {}, Fraction(1000**90)
    for pull in range(1, 91):
        chance = min(Fraction(1), Fraction(6 + 60 * max(0, pull - 73), 1000))
        ways[pull], going = int(going * chance), going * (1 - chance)
    return (7 @ (d(2) @ Die(ways).simplify())).probability('<=', 600)


def raises() -> Any:
    """The chances of reaching each multiple of 4 shrink by a fixed share every 24."""
    def tail(sides: int, goal: int) -> Fraction:
        return Fraction(sides - (goal - 1) % sides, sides**((goal - 1) // sides + 1))

    def series(*dice: int) -> Any:
        first = sum(prod(tail(sides, goal) for sides in dice) for goal in range(4, 25, 4))
        return first / (1 - Fraction(1, prod(sides**(24 // sides) for sides in dice)))

    return series(8) + series(6) - series(8, 6)


def rounds_counter() -> Fraction:
    return (d(20) >= 8).if_else(2 @ d(6) + 3, 0).mean_time_to_sum(30)


def set_or_straight() -> Fraction:
    def step(state: Pair, face: int, count: int) -> Pair:
        best, run = state[0], state[1] + 1 if count else 0
        return max(best, face * count, sum(range(face - run + 1, face + 1)) if run >= 3 else 0), run

    return sweep(step, (0, 0), lambda state: state[0], 1)(d(10).pool(10)).mean()


def streak_list() -> Fraction:
    return Die([0]).map(lambda run: run if run == 5 else (d(20) <= 5).if_else(run + 1, 0), repeat=200).probability(5)


def stress_cancels() -> Fraction:
    def step(state: Pair, face: int, action: int, stress: int) -> Pair:
        struck = min(action, state[1] + stress)
        return state[0] + action - struck, state[1] + stress - struck

    return sweep(step, (0, 0), lambda state: state[0], -1)(d(6).pool(8), d(6).pool(8)).mean()


def symbol_dice() -> Fraction:
    kinds = [(2, 1, '00 00 10 11 02 01'), (2, 1, '00 10 10 20 01 01 11 02'),
             (3, 1, '00 10 10 20 20 01 11 11 11 02 02 10'), (2, -1, '00 00 10 10 01 01'),
             (2, -1, '00 10 20 01 01 01 02 11'), (2, -1, '00 10 10 20 20 01 01 11 11 02 02 10')]
    total = Die([icepool.Vector((0, 0))])
    for count, sign, faces in kinds:
        total += count @ Die([icepool.Vector((sign * int(face[0]), sign * int(face[1]))) for face in faces.split()])
    return total.map(lambda successes, advantages: successes >= 1 and advantages >= 2).probability(True)


def upgrade_or_protect() -> Fraction:
    """Every plan, by the cost of climbing each level from the one below."""
    def cost(charms: tuple[bool, ...]) -> Fraction:
        total = climb = Fraction(0)
        for tenths, charm in zip((9, 7, 5, 3, 2), charms):
            chance = Fraction(tenths, 10)
            climb = (3 if charm else 1 + (1 - chance) * climb) / chance
            total += climb
        return total

    return min(map(cost, product((False, True), repeat=5)))


def wildcard_hand() -> Fraction:
    needed = Counter('ABBCDDEEE')

    def step(short: int, card: str, count: int) -> int:
        if short < 0 or (card in 'AB' and count < needed[card]):
            return -1
        if card == 'W':
            return 0 if count + 1 >= short else -1
        return short + max(0, needed[card] - count)

    hand = Deck({'A': 3, 'B': 8, 'C': 2, 'D': 3, 'E': 3, 'F': 113, 'W': 7}).deal(35)
    return sweep(step, 0, lambda short: short == 0, 1)(hand).probability(True)


if __name__ == '__main__':
    began = time.process_time()
    answer = Fraction(globals()[sys.argv[1]]())
    print(answer, time.process_time() - began)
