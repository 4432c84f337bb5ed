## advise

advice-floor = at least
advice-ceiling = at most
advice-forced-win = The town has a forced win.
advice-forced-loss = The wolves have a forced win.
advice-order-proven = The order of the moves is proven.
advice-best-proven = The first move is proven best. The order of the others is not proven.
advice-unproven = The order is not proven: a move lower down may be better.
advice-too-weak = The floors are too weak to guide. Raise `--effort`, or ask again later in the game.
advice-game-over = The game is over.
advice-floors = A floor is a chance that the town can be sure of, however the wolves play.
advice-floors-simple = It comes from a plan whose night orders are read out each morning, so best play may do better.
advice-all-against-town = All other teams are taken to join against the town, and to know each other.
advice-stopped = The work was stopped early. This is what it had proven.
advice-stopped-hint = a smaller `--effort` ends the work sooner
progress-advising = so far the town is sure of { $floor }%
progress-advised = { $floor }%  { $label }
progress-reviewing = reviewing day { $day }
effort-out-of-range = an effort is a number above 0, such as 6 or 0.1

## solve_within

gap-out-of-range = the gap of `solve_within` is a chance from 0 to 100%
gap-out-of-range-hint = for one point, write `solve_within(v, 1%)`
solve-simple-orders = The town's night orders are read out each morning.
solve-too-many-orders = the town has too many different sets of night orders to try them all
solve-weights-too-fine = the chances in this game are too finely divided for `simple_orders`
explain-simple-orders = `explain` does not tell a game under `simple_orders`
explain-simple-orders-hint = `advise v` lists today's moves, and `strategy v` tells the town's plan

## review

review-needs-log = `review` goes through the lynches of a log, and this village is not one
review-needs-log-hint = write the game as a log, or ask `advise` about this position
review-no-lynch = Nobody has been lynched yet.
review-day = day
review-lynched = lynched
review-worth = worth
review-best = best
review-loss = loss
review-best-move = best move
review-unproven = not proven
review-costliest = the greatest proven loss
review-on-day = day { $day }
review-too-weak = The floors for { $days } are too weak to guide. Raise `--effort`.

## strategy

strategy-reading-floor = this plan wins
strategy-legend = Follow the case that happens; of two that fit, the one that says more. If none is listed, the game is over or the plan has no advice.
strategy-alike-note = Seats joined by "/" are alike. "By lot": shuffle their names anew. "Likewise": the case also holds with their names exchanged. Either way, keep the new names in all that follows.
strategy-secret-note = What is drawn at night must be kept from the wolves until morning.
strategy-then = { $first } → { $then }
strategy-day = day { $day }: { $words }
strategy-night = night { $day }: { $words }
strategy-draw = draw in secret
strategy-draw-last = draw lots: { $lots }
strategy-lot = { $words } ({ $chance })
strategy-by-lot = { $words } (by lot among { $seats })
strategy-guard = the guard protects { $seat }
strategy-guard-if = or { $seat } if he is { $actors }
strategy-die = { $seats } { $count ->
    [one] dies
   *[other] die
}
strategy-dies-too = { $seat } dies too
strategy-claim = { $seats } { $count ->
    [one] claims
   *[other] claim
} { $claim }
strategy-lynched = { $seat } was lynched
strategy-passed = nobody was lynched
strategy-shown = { $seat } is shown as { $role }
strategy-no-claim = nobody claims
strategy-after = { $words } [orders: { $orders }]
strategy-after-only = the orders were [{ $orders }]
strategy-or-alike = { $words } (likewise for { $seats })
strategy-or = ; or{" "}
strategy-if = if { $case } → { $then }
strategy-anything-else = anything else happens
strategy-folded = … (folded; see `--depth`)
strategy-in-place-of = { $old } as { $new }
strategy-reading = { $words }, reading { $names }
