# The branch lists of `explain odds` and `explain solve`.

story-sees-all = The list shows every role. The town sees only deaths, claims, reports and its own orders; the wolves know their team, but not the town's roles.
story-shuffles = Before giving secret orders, the town shuffles by lot the seats that look alike.
move-or = {" "}or{" "}
story-over = the game is over
story-town-will-win = the town goes on to win
story-wolves-will-win = the wolves go on to win
story-town-has-won = the town wins whatever follows
story-team-has-won = the { $team } win whatever follows
story-team-has-lost = the { $team } can no longer win
heading-dead = the dead are shown
heading-whereabouts = as only the wolves know
heading-liars-answer = the wolves' answer
heading-liars-report = the wolves' report
heading-wolves = the wolves
heading-spoken = orders given aloud
heading-secret = secret orders
story-was = { $seat } was { $role }
story-is = { $seat } is { $role }
story-peace = nobody dies
story-role-dies = { $role } dies
story-seat-dies = { $seat } was { $role }, and dies
story-no-honest-claim = no honest seat speaks
story-no-fake = nobody fakes
story-no-orders = none
seat-nobody = nobody
move-groups = ,{" "}
move-shoot = shoot { $seat }
move-lynch = lynch { $seat }
move-pass = lynch nobody
move-call = call { $groups }
move-split = split the claims into { $groups }
story-and = {" "}and{" "}
move-jointly = { $roles } jointly
speech-claims = claims { $claim }
speech-wolf = finds { $seat } wolf
speech-human = finds { $seat } human
story-no-result = has no result
seat-with-role = { $seat } ({ $role })
speech = { $seat } { $words }
speech-and = {" "}and{" "}
move-no-bite = bite nobody
move-bite = bite { $seat }
move-idle = { $actor } does not { $verb }
move-protect-instead = { $actor }, if barred, protects { $seat }
move-ability = { $actor } { $verb ->
    [heal] would heal
   *[other] { $verb }s
} { $seat }
time-day = day { $day }
time-night = night { $day }
story-then = ;{" "}
story-anyone-else = anyone else
fork-call = the town calls
fork-true-result = the true result
fork-fake-result = the fake result
fork-lynch = the lynch
fork-bite = the bite
fork-protected = is the victim protected?
fork-rescue = does the bite land?
fork-kills = is anyone killed?
fork-curse = is a fox inspected?
fork-followers = does anyone follow?
fork-verdict = the win check
fork-power-play = is there a power play?
story-nothing-more = nothing more
story-no-call = no further call
story-no-lynch = nobody is lynched
story-no-bite = nobody is bitten
story-bite-lands = the bite lands
story-unharmed = the bite does no harm
story-healed = the victim is healed
story-biter-blocked = the biter is blocked
story-protected = the bite is stopped
story-no-kill = nobody is killed
story-killed = { $seats } { $count ->
    [one] is
   *[other] are
} killed
story-cursed = { $count ->
    [0] no fox dies
    [one] a fox dies of the inspection
   *[other] { $count } foxes die of inspection
}
story-no-follower = nobody follows
story-followed = { $seats } { $count ->
    [one] follows
   *[other] follow
} in death
story-town-wins = the town wins
story-team-wins = the { $team } win
story-power-play = the wolves' team takes the vote and wins
story-goes-on = the game goes on
story-no-claim = nobody claims { $claim }
story-claims = { $seats } { $count ->
    [one] claims
   *[other] claim
} { $claim }
story-accuses = accuses { $seat }
story-clears = clears { $seat }
story-no-news = nothing on the living
story-true-seer = the seer { $results }
story-fake-seer = a fake seer { $results }
story-lynched = { $seat } is lynched
story-dragged = { $seat } is dragged along
story-shot = { $seat } is shot
story-bitten = { $seat } is bitten
story-avenged = the biter, { $seat }, dies too
story-identity = it is { $seat }
seat-someone = someone
seat-named = "{ $name }"
seat-numbered = seat { $number }
seat-also-accused = accused { $noun }
seat-also-cleared = cleared { $noun }
seat-also-suspected = suspected { $noun }
seat-accused = accused seat
seat-claimant = { $claim } claimant
seat-joint-claimant = joint claimant
seat-known = known { $role }
seat-known-as = seat known as { $roles }
seat-cleared = cleared seat
seat-noted = non-grey
seat-grey = grey
seat-dead = dead seat
seat-lynched = lynched seat
seat-a-wolf = a wolf
seat-a-human = a human
seat-grey-role = a grey { $role }
seat-accused-role = an accused { $role }
seat-noted-role = a non-grey { $role }
seat-posing = { $role } posing as { $claim }
among-any = { INDEFINITE($noun) }
among-only = the { $noun }
among-number = { $noun } #{ $number }
among-other = the other { $noun }
among-each = each { $noun }
among-each-other = each remaining { $noun }
