## Titles of columns

column-answer = 項目
column-value = 値
column-notes = 注記
column-name = 名前
column-step = 番号
column-after-step = 親の番号
column-event = 出来事
column-chance = 確率
column-worth = その後の値
column-result = 結果
column-next = 次の分岐
column-sum = 計算式
column-exact = 厳密値
column-low = 下限
column-high = 上限
column-margin = 誤差
column-times = 回数
column-sampled = 割合（推定）
column-at-least = その値以上
chart-exactly = ちょうど
chart-at-most = その値以下
column-move = 今日の進行
column-seat = 参加者
column-chance-of-true = 成立する確率
column-mean = 平均
column-deviation = 標準偏差

## How to read a branch list

legend-chance = 確率、出来事 → その後に成立する確率
legend-result = 確率、出来事 → 結果
legend-town-chance = 確率、出来事 → その後の村勝率
legend-mean = 確率、出来事 → その後の期待値

## Branch lists

branches-start = 開始
branches-folded = 以下省略
branches-below = 以下の分岐
branches-as-at = [{ $name }] と同じ

## Seats and roles

who-deals = あり得る内訳
who-lynches-left = 残り吊り数
who-may-miss = 吊り余裕
who-dead = 死亡

## Numbers that are not exact

bounds-unknown = 不明
bounds-at-least = { $low } 以上
bounds-at-most = { $high } 以下
bounds-range = { $low }〜{ $high }
bounds-not-exact = 未確定

## Notes

note-numbers-shortened = 長い数は「…」の部分を省略。全桁は CSV か JSON で出力できる。
note-past-endless-table = 無限に続く分布の末端は範囲で表示（上限は残り全体の確率）。
note-rows-merged = 値が多いため一部の行をまとめて表示。すべての値は CSV か JSON で出力できる。
note-unplaced-chance = 厳密値ではない。どの行に入るか未確定の確率が残っている（{ $chance }）。
note-line = ※ { $note }
note-sampled = シミュレーションによる推定値（試行 { $trials } 回、シード { $seed }）。± は信頼度 95% の誤差。

## A shared page

page-answers = 計算結果
page-warning = 警告
page-failed-assert = assert の失敗
page-error = エラー
page-whole-scenario = シナリオ全文
page-used-file = 読み込んでいるファイル
page-credit = wolf { $version } で計算しました。分数は厳密値、≈ のついた小数は丸めた値です。
page-table-rows = 表（{ $rows } 行）

## Other words

not-exact = 近似値
language-tag = ja
row-rest = その他
town-chance = 村勝率
# To players, 真 and 偽 mean a real and a fake claimant.
truth-true = 成立
truth-false = 不成立
list-more-members = … ほか { $more } 個
rolled = 今回の結果
title-comparison = 比較
aside = { $text }（{ $remark }）
