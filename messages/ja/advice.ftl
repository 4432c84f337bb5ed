## advise

advice-floor = 下限
advice-ceiling = 上限
advice-forced-win = 村の詰み（必勝）です。
advice-forced-loss = 狼側の詰み（必勝）です。
advice-order-proven = 手の順位は証明済みです。
advice-best-proven = 先頭の手が最善であることは証明済みです。それ以外の順位は未証明です。
advice-unproven = 順位は未証明です。下にある手のほうが良いこともあります。
advice-too-weak = 下限が弱く、判断の目安になりません。`--effort` を上げるか、もう少し進んだ局面で試してください。
advice-game-over = ゲームは終了しています。
advice-floors = 下限は、狼がどう動いても村が確保できる勝率です。
advice-floors-simple = 夜の指示を毎朝公開する手順で求めた値なので、最善を尽くせばもっと高いこともあります。
advice-all-against-town = 村以外の陣営は、互いの正体を知ったうえで協力するものとしています。
advice-stopped = 計算を途中で止めたため、そこまでに証明できた値を示しています。
advice-stopped-hint = `--effort` を小さくすると、計算が早く終わります
progress-advising = ここまでの下限は { $floor }%
progress-advised = { $floor }%  { $label }
progress-reviewing = { $day }日目を振り返り中
effort-out-of-range = 計算量は 6 や 0.1 のような、0 より大きい数で指定してください

## solve_within

gap-out-of-range = `solve_within` の幅は 0 から 100% までの確率で指定してください
gap-out-of-range-hint = 幅を1ポイントにするなら `solve_within(v, 1%)` と書きます
solve-simple-orders = 夜の指示は毎朝公開される。
solve-too-many-orders = 夜の指示の組み合わせが多すぎて、すべては調べられません
solve-weights-too-fine = この村は確率が細かすぎて、`simple_orders` では計算できません
explain-simple-orders = `simple_orders` の村は `explain` では説明できません
explain-simple-orders-hint = 今日の手の一覧は `最善 v`、村の進め方は `手順 v` で表示できます

## review

review-needs-log = `振り返り` はログの吊りを順に調べる命令ですが、この村はログではありません
review-needs-log-hint = ゲームをログとして書くか、この局面について `最善` を使ってください
review-no-lynch = まだ誰も吊られていません。
review-day = 日
review-lynched = 吊り
review-worth = 勝率
review-best = 最善
review-loss = 損失
review-best-move = 最善手
review-unproven = 未証明
review-costliest = 証明できた損失が最も大きい日
review-on-day = { $day }日目
review-too-weak = { $days }は下限が弱く、判断の目安になりません。`--effort` を上げてください。

## strategy

strategy-reading-floor = この手順の勝率
strategy-legend = 実際に起きた場合の行へ進みます。2つ当てはまるときは、条件の詳しいほうです。どれにも当てはまらなければ、決着済みか、勝ち筋を用意していない展開です。
strategy-alike-note = 「/」でつないだ人は同じ立場です。「くじで」は、そのたびに名前をくじで割り当て直します。「も同様」は、名前を入れ替えた場合にも当てはまります。どちらも、以降は新しい名前で読んでください。
strategy-secret-note = 夜のくじの結果は、朝まで人狼に知られてはいけません。
strategy-then = { $first } → { $then }
strategy-day = { $day }日目: { $words }
strategy-night = { $day }日目の夜: { $words }
strategy-draw = 非公開のくじで決める
strategy-draw-last = くじで決める: { $lots }
strategy-lot = { $words }（{ $chance }）
strategy-by-lot = { $words }（{ $seats }からくじで）
strategy-guard = 狩人は{ $seat }を護衛
strategy-guard-if = 狩人が{ $actors }なら{ $seat }
strategy-die = { $seats }が{ $count ->
    [1] 死亡
   *[other] ともに死亡
}
strategy-dies-too = { $seat }も死亡
# count: the verb does not change.
strategy-claim = { $seats }が{ $claim }CO
strategy-lynched = { $seat }を吊った
strategy-passed = 誰も吊らなかった
strategy-shown = { $seat }は{ $role }
strategy-no-claim = COなし
strategy-after = { $words }［指示: { $orders }］
strategy-after-only = 指示が［{ $orders }］だった
strategy-or-alike = { $words }（{ $seats }も同様）
strategy-or = {"　"}または{"　"}
strategy-if = { $case } → { $then }
strategy-anything-else = それ以外
strategy-folded = …（省略。`--depth` で続きを表示）
strategy-in-place-of = { $old }を{ $new }
strategy-reading = { $words }（{ $names }と読み替え）
