## Dice

compound-needs-whole-faces = only dice whose faces are whole numbers can compound
compound-needs-whole-faces-hint = `.explode(...)` adds the new roll as a die of its own, and works on any faces
cannot-roll-again = these dice cannot be rolled again, since they are not plain dice
cannot-roll-again-hint = dice from `map`, `draw` or a list have no die behind them: reroll or explode first, then map
every-face-hint = leave at least one face that stops, as in `{ $example }`
dice-have-too-many-outcomes = these dice have too many outcomes to work out
every-handful-hint = this needs every handful of a large pool; `fold_faces`, `sum`, `count`, `highest` and places such as `sorted(p)[3]` do not

## Commands

assert-fails = this assert fails
what-assert-filter = the `if` of an assert
assert-unsettled = this assert holds in every outcome that was followed, but some are too unlikely to follow
assert-unsettled-hint = assert its chance with a margin, as in `assert P(...) > 0.999999`
nothing-to-explain = this comes out as one fixed value, so it has no branch list
nothing-to-explain-hint = `explain` takes a random value, or `P`, `mean`, `odds` or `solve` with nothing done to it; the wolves' chance is `P(play(v).winner == wolves)`
explain-inexact-condition = this condition has no exact form, so the chances given it cannot be listed
what-who-village = the village of `who` or `views`
must-not-be-random = { $what } must not be random
what-times = the number of times
times-not-whole = the number of times must be a whole number from 1 up
condition-too-rare = this condition failed a million times in a row, so it is too rare to sample
condition-too-rare-hint = `P(... given ...)` is exact however rare it is
sampled-loop-never-ends = this loop never ends
what-list-after-in = the list after `in`
kind-list = a list
range-hint = a range is written `1..10`

## Calls and loops

not-a-function-hint = to multiply, write `*`; if you gave a value the name of a library function, rename the value
kind-function = a function
progress-loop = following a loop: { $states } states so far
loop-unsolved = this loop could not be solved
too-long-to-narrow = this takes too long to narrow down
this-rolls = this rolls
query-needs-itself = this needs the answer of a query that is still being worked out: the call reaches itself through it
query-needs-itself-hint = inside such a cycle, answers of `P` and `mean` can be added, multiplied by known numbers, and given to `max`, `min` or a last `flip`; choose with `max(a, b)`, not with `if a > b`
too-deep-hint = a function that calls itself needs a case that stops, and each call must come closer to it

## Operations

unsettled-divisor = the divisor must not be zero
divides-by-zero = this divides by zero
list-operands-hint = both sides must be lists: put a single member in brackets, as in `["me"] + greys`
village-plus-hint = add lines to a village with `v with {"{"} ... {"}"}`, and pass a plan beside it: `odds(v, my_plan)`
caption-hint = to put words beside an answer, give it a caption: `"attack": 2d6`
kind-number = a number
chance-out-of-range = a chance must lie between 0 and 1, but this is { $number }
percent-hint = write a percentage with its sign, as in `35%`
unsettled-chance = a chance must lie between 0 and 1
nothing-to-pick = there is nothing here to pick from
weights-short-hint = add an `else` arm, which takes the rest
weights-over-hint = the chances of one fork cannot add up to more than 1
weights-total = these weights total { $total }, not 1
unsettled-weights = these weights must total 1, or less with an `else`
only-numbers-are-ordered = only numbers are larger or smaller, but this is { $kind }
only-numbers-are-ordered-hint = `==` and `!=` work on any two values of one kind
unsettled-comparison = this comparison could go either way
kind-list-or-pool = a list or a pool
members-in-brackets-hint = write the members in brackets, as in `x in [1, 2]`
what-range-end = the end of a range
unsettled-test = this test could go either way
cannot-compare = { $left } cannot be compared with { $right }
role-or-team-hint = a winner is a team, and a seat holds a role: `{ $role }` is a role, and its team is `{ $team }`
quoted-role-hint = roles and teams are written without quotes; the role of a seat is `deal(v)["Aki"]`
call-it-hint = to get a function's result, call it, as in `attack()`
unsettled-face = the face of a die must be exact
test-rolls = the test of which dice to roll again must not roll
test-rolls-hint = roll first with `let`, and use that name in the test
usage-hint = write it as in `{ $usage }`
what-dice-to-keep = a number of dice to keep
sum-is-no-list-hint = a range is written `1..n`; arithmetic turns a pool into its sum, so use `pool(a, b)` to join dice
what-repeats = the number of repeats
kind-record = a record
kind-string = a string
record-by-name-hint = a record is read by name, as in `r["hits"]`
pool-has-no-order = the dice of a pool have no order
pool-has-no-order-hint = `sorted(dice)[1]` is the lowest, and `max(dice)` the highest
kind-list-or-record = a list or a record
what-place = a place in a list
list-is-empty-hint = it is empty
list-places-hint = its places are 1 to { $length }
no-such-place = this list has no member { $place }
has-no-field = { $kind } has no field { $name }
village-has-no-field-hint = one game is `play(v)`, which has `.winner` and `.day`
method-parentheses-hint = a function after a dot needs its parentheses, as in `3d6.sum()`
unsettled-negative-power = a number with a negative power must not be zero
unsettled-power = a power must be a fraction
negative-root = a negative number has no root here
unsettled-root = a root needs a number that is not negative
unsettled-rounding = this rounding could go either way
what-digits = a number of digits
what-factorial = a number given to `factorial`
what-choose-from = the number to choose from
what-chosen = the number chosen
choose-from-too-many = this is past the limit of one machine word on the number to choose from
minimax-misshapen = `minimax` needs a list of rows of numbers, all of one length
minimax-misshapen-hint = write it as in `minimax([[1, 0], [0, 1]])`
kind-pool = a pool of dice
sum-is-no-pool-hint = arithmetic turns a pool into its sum; to join dice, write `pool(2d6, d8)`
factorial-hint = a factorial is `factorial(n)`
double-factorial-hint = for a double factorial, define `fn double_factorial(n) = if n <= 1 {"{"} 1 {"}"} else {"{"} n * double_factorial(n - 2) {"}"}`
number-cannot-explode = `{ $sign }` makes dice explode, but this is a number
nothing-to-average = `{ $name }` has nothing to average over: the names in it were rolled before it was asked
nothing-to-average-hint = pass a function such as `() -> 2d6` and call it in the query, or roll inside it: `{ $name }({"{"} let r = 2d6; ... {"}"})`
share-out-of-range = the share of a quantile must lie between 0 and 1, but this is { $share }
share-percent-hint = write a percentage with its sign, as in `quantile(2d6, 90%)`
condition-changes-nothing = this condition is about other rolls than the value, so it changes nothing
condition-changes-nothing-hint = each `2d6` is a roll of its own; name the one that you mean: `let r = 2d6`, then `r given r > 7`
unsettled-number = an exact number is needed here
must-be-whole = { $what } must be whole, but this is { $number }
must-be-whole-hint = `floor`, `ceil`, `round` and `//` give whole numbers
cannot-be-negative = { $what } cannot be negative, but this is { $number }
cannot-be-negative-hint = `max(0, n)` stops a number at zero
only-an-interval = { $question }, but a number in it is known only as an interval
only-an-interval-hint = test with a margin, as in `abs(x - 0.5) < 0.0001`; showing the number gives its certain digits
faces-are-not-numbers = these dice have faces that are not numbers, so they have no sum or order
faces-are-not-numbers-hint = count them, as in `hand.count("ace")`, or use `pick(list)` for one plain value
what-dice = a number of dice
what-sides = a number of sides
die-needs-a-side = a die needs at least one side
pool-is-no-die = `dice` cannot take a pool, which is one roll and not a kind of die
pool-is-no-die-hint = for a fresh roll each time write `dice(3, () -> 2d6)`; for a rolled number of sides, `3d(2d6)`
die-needs-a-face = a die needs at least one face
kind-die = a number of sides, a list of faces or a function
what-draw = a number to draw
draws-too-many = this draws more than the { $size } that there are

## Queries

no-last-value = this roll is unlimited, so it has no such last value
no-last-value-hint = ask for a share just inside, such as 99.9%
condition-never-holds = this condition never holds, so nothing can be asked given it
never-ends-hint = give every state of the loop a way out

## Kinds of values

kind-truth = a truth
kind-role = a role
kind-team = a team
kind-village = a village
kind-test = a test
kind-plan = a plan
kind-value = a value
wrong-kind = { $wanted } is needed here, but this is { $kind }
truth-is-no-number-hint = `P(...)` gives the chance of a truth, `count` counts them, and `if c {"{"} 1 {"}"} else {"{"} 0 {"}"}` makes one a number
village-odds-hint = the town's chance in a village is `odds(...)`
list-is-no-number-hint = `sum(list)` adds up a list, and `pick(list)` takes one member
truth-for-logic = each of `and`, `or` and `not`
truth-for-members = each member given to `any` or `all`
needs-a-truth = { $user } needs true or false, but this is { $kind }
chance-of-a-number-hint = compare it, as in `P(2d6 >= 7)`, or ask for `mean(...)`
logic-on-a-number-hint = write each comparison in full, or test for several values with `x in [5, 6]`
compare-it-hint = compare it with something, as in `x > 0`
call-for-a-truth-hint = to get a function's result, call it, as in `hits()`

## Names and definitions

this-function = this function
own-usage-hint = write it as `{ $name }({ $parameters })`
query-usage-hint = ask it as in `{ $usage }`
table-has-too-many-variables = a table can run over one variable or two, but no more
grid-holds-one-expression = a table over two variables is a grid, which holds one expression
grid-holds-one-expression-hint = write a table for each expression
branch-has-two-elses = a branch can have only one `else`
query-is-no-value = `{ $name }` is a question about a roll, not a value
floor-divide-is-no-comment-hint = `//` divides and rounds down; a comment starts with `#`
misplaced-given = `given` can stand only at the top of a question
misplaced-given-hint = write it last inside the query, as in `P(x == 6 given x > 3)`, or last on a line that is shown
sum-cannot-miss = this compares the sum of the { $count } dice, which is never below { $count }
sum-cannot-miss-hint = to count the dice that succeed, write `{ $count }d{ $sides }.count({ $sign } { $target })`
name-has-no-value-yet = this function reads a name that has no value yet
name-has-no-value-yet-hint = move the `let` that it needs above this line
defined-twice = { $name } is defined twice
defined-twice-again = again here
defined-twice-first = first here
defined-twice-hint = a name keeps its meaning, so give one of the two another name
holders-is-secret = only the wolves know who holds their roles, and only in their own orders
holders-is-secret-hint = `holders` works in `bite`, `fake`, `report`, `block` and `kill` orders; a function called from one can take it as an argument
plan-name-hint = `{ $name }` exists only inside the orders of a plan; a function called from one can take it as an argument
unknown-name = nothing is called { $name }
unknown-name-hint = define it with `let` or `fn`, or put it in quotes if it is text, such as a seat
named-dice-count-hint = a count of dice that is a name goes in parentheses: `({ $count })d{ $sides }`
other-word-chance = the chance of something is `P(...)`, with a capital
other-word-mean = an average is `mean(...)`
other-word-deviation = the standard deviation is `sd(...)`
other-word-print = an expression on a line of its own is shown
other-word-length = the number of members is `len(...)`
other-word-range = the numbers from 1 to 6 are `1..6`
other-word-random = `pick(list)` takes one member at random, and `flip(p)` is true with chance p
other-word-wolf = the role is `wolf`, and its team is `wolves`
library-lacks = the library has no `{ $name }`
used-too-soon = { $name } is used before it has a value
used-too-soon-use = used here
used-too-soon-definition = defined here
used-too-soon-hint = a `let` can be used only below its definition; to make a loop, write a function with `fn`

## Numbers

no-exact-form = this has no exact form
no-single-answer = this loop has no single answer
very-long-number = a very long number
about-number = about { $number }
about-range = about { $low } to { $high }
minus-infinity = -infinity
infinity = infinity

## Limits, as `past-limit` takes them

limit-times = times
limit-nested-work = levels of dice or villages inside their own tests and orders
past-root-limit = this is past the limit of { $most } on the denominator of a power

## Mistakes with several forms

every-face-rerolled = every face is rerolled, so this roll never ends
every-face-explodes = every face explodes, so this roll never ends
assert-fails-for = this assert fails for { $settings }
assert-holds-by-chance = { $fails }: it holds only with chance { $chance }
assert-sides = { $fails }: the left side is { $left }, and the right side is { $right }
assert-side-is-random = random
cannot-add = { $right } cannot be added to { $left }
cannot-subtract = { $right } cannot be taken from { $left }
no-largest = there is nothing here to take the largest of
no-smallest = there is nothing here to take the smallest of
nothing-to-take-hint = test with `len(...) > 0` first; on a pool, `.{ $method }(1)` gives 0 when no dice are left
no-such-field = there is no field { $name } here
fields-hint = it has { $fields }
nearest-name-hint = did you mean { $name }?
some-loop = a loop
named-loop = the loop { $name }
never-ends = { $name } never ends
never-ends-by-chance = { $name } never ends, with chance { $chance }
never-ends-at-least = { $name } never ends, with a chance of at least { $chance }
method-usage-hint = write it as in `{ $usage }`, where what stands before the dot is the first
arguments-exactly = { $name } takes { $count } { $count ->
    [1] argument
   *[other] arguments
  }, but is given { $given }
arguments-at-least = { $name } takes at least { $count } { $count ->
    [1] argument
   *[other] arguments
  }, but is given { $given }
arguments-either = { $name } takes { $fewest } or { $most } arguments, but is given { $given }
progress-simulation = simulating: { $percent }%

## Branch lists, values and notes

fork-otherwise = otherwise
fork-rest = the rest
fork-unlikely = too unlikely to follow
fork-always = always
leaf-win = win
leaf-lose = lose
note-no-exact-form = There are endlessly many outcomes here, and no exact form for them. The rarest were not followed, and the range allows for whatever they give.
note-endless-states = This loop has endlessly many states, so the rarest were not followed. A loop is exact if it has one counter that it only adds to and gives back, or if its result is only compared with a threshold.
note-one-roll = `{ $name }` is one roll, the same all through the loop that reads it. To roll afresh each time, write `fn { $name }() = ...`.
note-rolled-outside = This answer is random because a name in a query was rolled outside it, and stays fixed there. To average over that roll, make it inside the query.
shown-village = a village: ask `odds`, `solve` or `who` about it
shown-plan = a plan: give it to `odds` or `solve` with a village
shown-unnamed-seat = a seat with no name
shown-function = a function: call it with `(...)`
fork-numbered = branch { $number }
shown-roll = a roll
argument-with-roll = { $offset } { $sign } a roll

## Best play

cycle-needs-exact-numbers = this query needs its own answer, which can be found only if all else in it is exact
cycle-has-no-single-answer = this query needs its own answer, and no single finite answer can be proven
cycle-has-no-single-answer-hint = best play must come to an end: take out any move that can be repeated for ever at no loss, or for a gain
never-ends-choosing-hint = give every state a way out; for best play that can come back to a state, write `mean(if flip(p) {"{"} f(a) {"}"} else {"{"} f(b) {"}"})` in place of `p * f(a) + (1 - p) * f(b)`
option-numbered = option { $number }

## Slow work

slow-here = most of the work was here
slow-reading-hint = much must be remembered from one roll or face to the next; `fold` or `fold_faces`, with a state that keeps only what matters, does it in one pass
slow-rolls-hint = this lists rolls in every combination; make them a pool with `dice(n, f)`, or take them one at a time with `fold` and keep only what matters
slow-cards-hint = this turns over cards in every order; `draw(deck, n)` has no order, and a deck with fewer kinds of cards has fewer
slow-loop-hint = this loop has { $count } states so far; pass on only what later passes need, and stop a number that no longer matters with `min`

## Picks, limits and modes

weights-and-members = the number of weights is { $weights }, but the number of members is { $members }
weights-not-positive = no weight may be negative, and at least one must be above 0
what-explosions = the limit on explosions
what-rerolls = the number of dice to reroll
unsettled-mode = the likeliest value cannot be told, since the chances are known only as intervals

## Doubtful readings

every-copy-goes = `-` takes every copy of a drawn card out of the list
remove-hint = to take out just the cards that were drawn, write `deck.remove(hand)`
note-d66 = `d66` is one die with 66 sides. For two d6 read as tens and units, write `10 * d6 + d6`.
