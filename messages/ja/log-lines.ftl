## Reading the lines of a log

log-line-unreadable = この行は、村の出来事としても式としても読めません
log-line-lacks-speaker = この行からは、誰が何を言ったのかを読み取れません
log-line-two-ways = この行は `{ $first }` とも `{ $second }` とも読めます
log-line-two-ways-hint = 語の間に空白を入れるか、名前を「」で囲むか、`参加者` の行に全員の名前を書いてください
log-role-or-seat = `{ $word }` が役職なのか、CO した参加者なのか分かりません
log-role-or-seat-hint = ギドラなら `猫狩CO` のように続けて書き、参加者なら `「{ $word }」` と囲んでください
log-lacks-number = この行の最後には数が必要です
log-number-not-whole = 日付や人数は、小さな整数で書いてください
log-form-talk = `アキ 占いCO`、`アキ ベン黒`、霊能結果なら `アキ 白`、護衛先なら `アキ ベン護衛` のように書きます。キーワードと同じ名前は「」で囲んでください
log-form-deaths = `吊り アキ`（1 人だけ）、`吊りなし`、`噛み アキ ベン`、`平和`、`道連れ ベン`、`アキ 銃殺 ベン` のように書きます。空白を含む名前は「」で囲んでください
log-form-votes = 投票は `アキ→ベン` または `ベン←アキ チエ` と書きます
log-form-weights = `疑い アキ 2`、`仮定 狂人 騙り 90%`、`仮定 狼 占い騙り 20%`、`仮定 偽黒 25%`、`仮定 身内切り 25%`、`仮定 夜はランダム` のように書きます
log-form-any = 出来事は `アキ 占いCO`、`アキ ベン黒`、`吊り アキ`、`噛み ベン` のように書き、メモは `#` で始めます。一覧は `:help ログ` にあります
log-not-started = まだログがありません
log-not-started-hint = `配役 9スタ` のような行でログを始めるか、`{ $word } v` のように村を指定してください

## A log in the REPL

log-line-dropped = この入力は記録していません。その前の入力を取り消すには `:undo` と入力します。
nothing-to-undo = 取り消せる入力がありません
undone =
    { $more ->
        [0] 取り消しました: { $entry }
       *[other] 取り消しました: { $entry } …
    }
help-undo = :undo は、ログに書き足した入力や定義のうち最後のものを、その後の質問とともに取り消します。
help-views =
    視点 v は、CO 者ごとに、真である確率とその視点での人狼を表示します。破綻していれば理由を示します。
    続けて、内訳、確白と確黒、投票を表示します。ログの中では、視点 とだけ書けばそこまでの村について答えます。
help-log =
    配役 の行を書くとログが始まり、村の出来事を 1 行ずつ記録できます。game は、そこまでのログです。

      参加者 アキ ベン チエ    ルール 初日白        2日目
      アキ 占いCO              アキ 非占いCO        アキ CO撤回
      アキ ベン黒              アキ 白              アキ ベン護衛
      アキ→ベン                再投票               アキ≠狼
      吊り アキ                吊りなし             道連れ ベン
      噛み アキ ベン           平和                 初日犠牲者
      アキ 銃殺 ベン           後追い チエ          村勝ち
      占い 潜伏あり            共有 騙りあり        疑い アキ 2
      仮定 狂人 騙り 90%       仮定 身内切り 25%    仮定 夜はランダム

    役職 や 視点 で質問し、:undo で 1 行戻せます。スクリプトの中では village log {"{"} … {"}"} や g with log {"{"} … {"}"} と書きます。

## `views`

views-claimant = CO 者
views-claim = CO
views-true = 真の確率
views-if-true = 視点
views-kind = 区分
views-content = 内容
views-wolves = 人狼
views-possible = 人狼候補
views-clear = 白
views-refuted = 破綻
views-line = { $line }行目
views-role = 役職
views-line-up = 内訳
views-always-clear = 確白
views-always-wolves = 確黒
views-nobody = なし
views-voter = 投票者
views-ballot = { $day }日目
views-later-ballot = { $day }日目 { $round }回目
