# The branch lists of `explain odds` and `explain solve`.

story-sees-all = 分岐は全役職が見える視点で示す。村に見えるのは死亡・CO・結果・自分の指示のみ。狼は仲間を知るが村側の役職は知らない。
story-shuffles = 非公開の指示は、同じ立場の人の間でランダムに割り当てる。
move-or = 、または
story-over = ゲーム終了
story-town-will-win = 以降は村陣営の勝ち
story-wolves-will-win = 以降は狼陣営の勝ち
story-town-has-won = 以降は村陣営の勝ちが確定
story-team-has-won = 以降は{ $team }の勝ちが確定
story-team-has-lost = 以降は{ $team }の勝ちなし
heading-dead = 死者の役職
heading-whereabouts = 狼だけが知る内訳
heading-liars-answer = 狼陣営の対応
heading-liars-report = 騙りの結果
heading-wolves = 狼の行動
heading-spoken = 公開の指示
heading-secret = 非公開の指示
story-was = { $seat }は{ $role }
story-is = { $seat }が{ $role }
story-peace = 平和
story-role-dies = { $role }が死亡
story-seat-dies = { $seat }（{ $role }）が死亡
story-no-honest-claim = 真のCOなし
story-no-fake = 騙りなし
story-no-orders = なし
seat-nobody = なし
move-groups = ・
move-shoot = { $seat }を撃つ
move-lynch = { $seat }を吊る
move-pass = 誰も吊らない
move-call = { $groups }のCOを求める
move-split = ギドラを解除する（{ $groups }）
story-and = 、
move-jointly = { $roles }（ギドラ）
speech-claims = { $claim }CO
speech-wolf = { $seat }に黒
speech-human = { $seat }に白
story-no-result = 結果なし
seat-with-role = { $seat }（{ $role }）
speech = { $seat }が{ $words }
speech-and = ・
move-no-bite = 誰も噛まない
move-bite = { $seat }を噛む
move-idle = { $actor }は{ $verb ->
    [kill] 誰も殺さない
   *[other] 能力を使わない
}
move-protect-instead = { $actor }は連続護衛になるなら{ $seat }を護衛
move-ability = { $actor }{ $verb ->
    [bite] が{ $seat }を噛む
    [protect] は{ $seat }を護衛
    [inspect] は{ $seat }を占う
    [block] は{ $seat }を妨害
    [heal] は{ $seat }が噛まれたら治療
   *[kill] は{ $seat }を殺害
}
time-day = { $day }日目昼
time-night = { $day }日目夜
story-then = 。
story-anyone-else = それ以外
fork-call = COを求める
fork-true-result = 真占いの結果
fork-fake-result = 偽占いの結果
fork-lynch = 吊り
fork-bite = 噛み
fork-protected = 護衛は？
fork-rescue = 噛みは通る？
fork-kills = 殺害は？
fork-curse = 呪殺は？
fork-followers = 後追いは？
fork-verdict = 勝敗判定
fork-power-play = PPは？
story-nothing-more = 何も起きない
story-no-call = 追加のCOなし
story-no-lynch = 吊りなし
story-no-bite = 噛みなし
story-bite-lands = 噛みが通る
story-unharmed = 噛みは効かない
story-healed = 治療で助かる
story-biter-blocked = 噛み役が妨害される
story-protected = 護衛成功
story-no-kill = 殺害なし
story-killed = { $seats }{ $count ->
    [1] が
   *[other] がともに
}殺される
story-cursed = { $count ->
    [0] 呪殺なし
    [1] 呪殺
   *[other] { $count }人を呪殺
}
story-no-follower = 後追いなし
story-followed = { $seats }{ $count ->
    [1] が
   *[other] がともに
}後を追う
story-town-wins = 村陣営の勝ち
story-team-wins = { $team }の勝ち
story-power-play = 狼陣営がPP
story-goes-on = ゲーム続行
story-no-claim = { $claim }COなし
story-claims = { $seats }{ $count ->
    [1] が
   *[other] がそれぞれ
}{ $claim }CO
story-accuses = { $seat }に黒
story-clears = { $seat }に白
story-no-news = 生存者への結果なし
story-true-seer = 真占いが{ $results }
story-fake-seer = 偽占いが{ $results }
story-lynched = { $seat }を吊る
story-dragged = { $seat }が道連れ
story-shot = { $seat }が撃たれる
story-bitten = { $seat }が噛まれる
story-avenged = 噛んだ{ $seat }も死亡
story-identity = 正体は{ $seat }
seat-someone = 誰か
seat-named = 「{ $name }」
seat-numbered = { $number }番
seat-also-accused = 黒を出された{ $noun }
seat-also-cleared = 白を出された{ $noun }
seat-also-suspected = 疑われている{ $noun }
seat-accused = 黒を出された人
seat-claimant = { $claim }CO者
seat-joint-claimant = ギドラCO者
seat-known = 確定{ $role }
seat-known-as = { $roles }と分かっている人
seat-cleared = 白を出された人
seat-noted = グレー外の人
seat-grey = グレー
seat-dead = 死亡者
seat-lynched = 吊られた人
seat-a-wolf = 狼
seat-a-human = 人間
seat-grey-role = グレーの{ $role }
seat-accused-role = 黒を出された{ $role }
seat-noted-role = グレー外の{ $role }
seat-posing = { $claim }騙りの{ $role }
among-any = { $noun }
among-only = { $noun }
among-number = { $noun }#{ $number }
among-other = 残りの{ $noun }
among-each = { $noun }全員
among-each-other = 残りの{ $noun }全員
