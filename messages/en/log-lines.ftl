## Reading the lines of a log

log-line-unreadable = this line is neither an event of the game nor a line of script
log-line-lacks-speaker = this line does not say both who speaks and what he says
log-line-two-ways = this line can be read in two ways: `{ $first }`, or `{ $second }`
log-line-two-ways-hint = put spaces between the words or quotes round the name, or name everyone in a `seats` line
log-role-or-seat = `{ $word }` may be a role that is claimed, or a seat who claims
log-role-or-seat-hint = join the roles of a joint claim, as in `猫狩CO`, or quote the seat: `"{ $word }"`
log-lacks-number = this line needs a number at its end
log-number-not-whole = a day, a night or a count must be a small whole number
log-form-talk = write `Aki claims seer`, `Aki finds Ben wolf`, a medium's `Aki finds human`, or `Aki protected Ben`; quote a name that is also a keyword
log-form-deaths = write `lynched Aki` (one seat), `no lynch`, `died Aki, Ben`, `peace`, `dragged Ben` or `Aki shoots Ben`; quote a name that has a space
log-form-votes = write `Aki votes Ben` or `Aki -> Ben`
log-form-weights = write `suspect Aki 2`, `assume madman fakes 90%`, `assume wolf fakes seer 20%`, `assume fakes find wolf 25%`, `assume bussing 25%` or `assume random nights`
log-form-any = events are written as `Aki claims seer`, `Aki finds Ben wolf`, `lynched Aki` or `died Ben`, and a remark starts with `#`; `:help log` lists them all
log-not-started = there is no log to ask about
log-not-started-hint = start one with a line such as `roster 3 villager, seer, wolf`, or name a village: `{ $word } v`

## A log in the REPL

log-line-dropped = That entry was not kept. `:undo` takes back the one before it.
nothing-to-undo = there is nothing to undo
undone =
    { $more ->
        [0] Undone: { $entry }
       *[other] Undone: { $entry } …
    }
help-undo = :undo takes back the last entry that added to the log or defined something, and any questions since.
help-views =
    views v shows each claimant's chance of being true and who is then a wolf, or why he cannot be true.
    Then come the line-ups, the seats that are certain, and the votes. In a log, views alone asks it of the game so far.
help-log =
    A roster line starts a log: a game as it was played, one event a line. game is the log so far.

      seats Aki Ben Chie       rules first_white        day 2
      Aki claims seer          Aki denies seer          Aki retracts
      Aki finds Ben wolf       Aki finds human          Aki protected Ben
      Aki votes Ben            revote                   Aki is not wolf
      lynched Aki              no lynch                 dragged Ben
      died Aki, Ben            peace                    first victim
      Aki shoots Ben           followed Chie            town wins
      seer may hide            mason may be faked       suspect Aki 2
      assume madman fakes 90%  assume bussing 25%       assume random nights

    Ask with who and views, and take a line back with :undo. In a script, write village log {"{"} … {"}"} and g with log {"{"} … {"}"}.

## `views`

views-claimant = claimant
views-claim = claims
views-true = is true
views-if-true = view of
views-kind = shows
views-content = seats or lines
views-wolves = wolves
views-possible = may be wolves
views-clear = clear
views-refuted = cannot be true
views-line = line { $line }
views-role = contested
views-line-up = line-up
views-always-clear = clear in every deal
views-always-wolves = wolves in every deal
views-nobody = nobody
views-voter = voter
views-ballot = day { $day }
views-later-ballot = day { $day }, round { $round }
