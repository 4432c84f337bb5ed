## The lines of a log that the board writes. Each is read back before it is offered.

line-roster = 配役 { $roles }
line-copies = { $role }{ $count }
line-seats = 参加者 { $seats }
line-rules = ルール { $rules }
line-day = { $day }日目
line-claims = { $seat } { $role }CO
line-denies = { $seat } 非{ $role }CO
line-retracts = { $seat } CO撤回
line-finds-wolf = { $seat } { $target }黒
line-finds-human = { $seat } { $target }白
line-finds-nothing = { $seat } 結果なし
line-protected = { $seat } { $target }護衛
line-blocked = { $seat } { $target }妨害
line-killed = { $seat } { $target }殺害
line-votes = { $seat }→{ $target }
line-revote = 再投票
line-lynched = 吊り { $seat }
line-no-lynch = 吊りなし
line-dragged = 道連れ { $seat }
line-shoots = { $seat } 銃殺 { $target }
line-followed = 後追い { $seat }
line-died = 噛み { $seat }
line-first-victim = 初日犠牲者
line-peace = 平和
line-wins =
    { $team ->
        [town] 村勝ち
        [wolves] 狼勝ち
       *[foxes] 狐勝ち
    }
line-is = { $seat }＝{ $role }
line-may-hide = { $role } 潜伏あり
line-may-be-faked = { $role } 騙りあり
line-fakes = 仮定 { $role } 騙り
line-fakes-role = 仮定 { $role } { $claim }騙り
line-fakes-find-wolf = 仮定 偽黒
line-bussing = 仮定 身内切り
line-random-nights = 仮定 夜はランダム
