## The lines of a log that the board writes. Each is read back before it is offered.

line-roster = roster { $roles }
line-copies =
    { $count ->
        [1] { $role }
       *[other] { $count } { $role }
    }
line-seats = seats { $seats }
line-rules = rules { $rules }
line-day = day { $day }
line-claims = { $seat } claims { $role }
line-denies = { $seat } denies { $role }
line-retracts = { $seat } retracts
line-finds-wolf = { $seat } finds { $target } wolf
line-finds-human = { $seat } finds { $target } human
line-finds-nothing = { $seat } finds nothing
line-protected = { $seat } protected { $target }
line-blocked = { $seat } blocked { $target }
line-killed = { $seat } killed { $target }
line-votes = { $seat } votes { $target }
line-revote = revote
line-lynched = lynched { $seat }
line-no-lynch = no lynch
line-dragged = dragged { $seat }
line-shoots = { $seat } shoots { $target }
line-followed = followed { $seat }
line-died = died { $seat }
line-first-victim = first victim
line-peace = peace
line-wins =
    { $team ->
        [town] town wins
        [wolves] wolves win
       *[foxes] foxes win
    }
line-is = { $seat } is { $role }
line-may-hide = { $role } may hide
line-may-be-faked = { $role } may be faked
line-fakes = assume { $role } fakes
line-fakes-role = assume { $role } fakes { $claim }
line-fakes-find-wolf = assume fakes find wolf
line-bussing = assume bussing
line-random-nights = assume random nights
