## Titles of columns

column-answer = answer
column-value = value
column-notes = notes
column-name = name
column-step = step
column-after-step = after step
column-event = event
column-chance = chance
column-worth = worth
column-result = result
column-next = next
column-sum = sum
column-exact = exact
column-low = low
column-high = high
column-margin = margin
column-times = times
column-sampled = sampled
column-at-least = at least
chart-exactly = exactly
chart-at-most = at most
column-move = today's move
column-seat = seat
column-chance-of-true = chance of true
column-mean = mean
column-deviation = deviation

## How to read a branch list

legend-chance = chance, event → chance from there
legend-result = chance, event → result
legend-town-chance = chance, event → the town's chance from there
legend-mean = chance, event → mean from there

## Branch lists

branches-start = start
branches-folded = folded
branches-below = the branches below
branches-as-at = as at [{ $name }]

## Seats and roles

who-deals = deals that fit
who-lynches-left = lynches left
who-may-miss = may miss
who-dead = dead

## Numbers that are not exact

bounds-unknown = unknown
bounds-at-least = at least { $low }
bounds-at-most = at most { $high }
bounds-range = { $low } to { $high }
bounds-not-exact = not exact

## Notes

note-numbers-shortened = Long numbers are shortened at the "…". CSV and JSON have every digit.
note-past-endless-table = Past the end of an endless table, a range gives the most that all its rest can hold.
note-rows-merged = Some rows stand for several values. CSV and JSON have a row for each.
note-unplaced-chance = Not exact: a chance of { $chance } could not be placed in any row.
note-line = note: { $note }
note-sampled =
    Sampled, not exact: { $trials } { $count ->
        [one] trial
       *[other] trials
    } from seed { $seed }. ± is the 95% margin of error.

## A shared page

page-answers = Answers
page-warning = Warning
page-failed-assert = Failed check
page-error = Error
page-whole-scenario = The whole scenario
page-used-file = A file that it uses
page-credit = Worked out by wolf { $version }. A fraction is exact, and ≈ marks a rounded decimal.
page-table-rows = Table of { $rows } rows

## Other words

not-exact = not exact
language-tag = en
row-rest = the rest
town-chance = the town wins
truth-true = true
truth-false = false
list-more-members = … { $more } more
rolled = rolled
title-comparison = comparison
aside = { $text } ({ $remark })
