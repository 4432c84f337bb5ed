## Lists

list-comma = {", "}
list-and = {", "}
list-and-last = {" and "}
list-or = {", "}
list-or-last = {" or "}

## Limits. Each `limit-` entry is what is counted, as `past-limit` takes it.

past-limit = this is past the limit of { $most } { $what }
limit-source-bytes = bytes in one source
limit-nesting = levels of nesting
limit-call-depth = calls deep
limit-digits = digits in a number
limit-pool-dice = dice in a pool
limit-list-length = members in a list
limit-seats = seats in a village
limit-outcomes = outcomes held at once
limit-value-depth = levels of values inside values

## Hints that any layer may give

did-you-mean = did you mean `{ $word }`?
