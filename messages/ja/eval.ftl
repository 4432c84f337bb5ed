## Dice

compound-needs-whole-faces = 足し込み（compound）ができるのは、出目が整数のダイスだけです
compound-needs-whole-faces-hint = `.explode(...)` なら振り足しを別のダイスとして加えるので、どんな出目にも使えます
cannot-roll-again = 元のダイスがないため、振り直せません
cannot-roll-again-hint = `map`・`draw`・リストから作ったダイスは振り直せません。先に振り直しや振り足しをしてから `map` してください
every-face-hint = `{ $example }` のように、止まる出目を1つ以上残してください
dice-have-too-many-outcomes = このダイスは結果が多すぎて計算できません
every-handful-hint = 大きなプールの出目の組み合わせをすべて並べています。`fold_faces`・`sum`・`count`・`highest` や、`sorted(p)[3]` のような位置の指定なら並べずに済みます

## Commands

assert-fails = この assert は成り立ちません
what-assert-filter = assert の `if`
assert-unsettled = この assert は追った結果すべてで成り立ちますが、確率が小さすぎて追えない結果が残っています
assert-unsettled-hint = `assert P(...) > 0.999999` のように、余裕を持たせて確率を確かめてください
nothing-to-explain = 値が1つに決まるため、分岐表はありません
nothing-to-explain-hint = `explain` にはランダムな値か、`P`・`mean`・`odds`・`solve` をそのまま渡します。狼陣営の勝率は `P(play(v).winner == wolves)` です
explain-inexact-condition = この条件は厳密な式にならないため、条件付きの確率を並べられません
what-who-village = `who` や `views` に渡す村
must-not-be-random = { $what }はランダムにできません
what-times = 回数
times-not-whole = 回数は1以上の整数にしてください
condition-too-rare = この条件は100万回続けて成り立たず、まれすぎて試行できません
condition-too-rare-hint = `P(... given ...)` なら、どれほどまれでも厳密に求まります
sampled-loop-never-ends = この繰り返しは終わりません
what-list-after-in = `in` の後のリスト
kind-list = リスト
range-hint = 範囲は `1..10` のように書きます

## Calls and loops

not-a-function-hint = 掛け算なら `*` を書きます。値にライブラリの関数と同じ名前を付けた場合は、値の名前を変えてください
kind-function = 関数
progress-loop = 繰り返しを計算中：ここまで { $states } 状態
loop-unsolved = この繰り返しは解けませんでした
too-long-to-narrow = これ以上絞り込むには時間がかかりすぎます
this-rolls = ここでロールが行われます
query-needs-itself = ここでは計算中のクエリの答えが必要です。呼び出しがそのクエリを通って自分に戻ってきます
query-needs-itself-hint = このような循環の中では、`P` と `mean` の答えは、足す・既知の数を掛ける・`max` や `min` や最後の `flip` に渡す、という使い方だけができます。選ぶときは `if a > b` ではなく `max(a, b)` と書いてください
too-deep-hint = 自分を呼び出す関数には止まる場合が必要で、呼び出すたびにそこへ近づかなければなりません

## Operations

unsettled-divisor = 割る数は0にできません
divides-by-zero = 0で割っています
list-operands-hint = 両辺ともリストにします。要素が1つでも `["me"] + greys` のように角かっこで囲んでください
village-plus-hint = 村に行を足すには `v with {"{"} ... {"}"}` と書き、進行は `odds(v, my_plan)` のように並べて渡します
caption-hint = 答えに言葉を添えるには、`"attack": 2d6` のように見出しを付けます
kind-number = 数
chance-out-of-range = 確率は0以上1以下ですが、これは { $number } です
percent-hint = 百分率は `35%` のように % を付けて書きます
unsettled-chance = 確率は0以上1以下でなければなりません
nothing-to-pick = 選ぶものがありません
weights-short-hint = `else` の枝を足すと、残りの確率がそこに入ります
weights-over-hint = 1つの分岐の確率の合計は1を超えられません
weights-total = 確率の合計が1ではなく { $total } です
unsettled-weights = 確率の合計は1（`else` があれば1以下）でなければなりません
only-numbers-are-ordered = 大小を比べられるのは数だけですが、これは{ $kind }です
only-numbers-are-ordered-hint = `==` と `!=` なら、同じ種類のどんな値にも使えます
unsettled-comparison = この比較はどちらにもなりえます
kind-list-or-pool = リストかダイスプール
members-in-brackets-hint = `x in [1, 2]` のように、要素を角かっこで囲んでください
what-range-end = 範囲の端
unsettled-test = この判定はどちらにもなりえます
cannot-compare = { $left }と{ $right }は比べられません
role-or-team-hint = 勝者は陣営で、席にあるのは役職です。`{ $role }` は役職で、その陣営は `{ $team }` です
quoted-role-hint = 役職と陣営は引用符なしで書きます。席の役職は `deal(v)["Aki"]` です
call-it-hint = 関数の結果を得るには、`attack()` のように呼び出します
unsettled-face = ダイスの出目は厳密な値でなければなりません
test-rolls = 振り直すダイスを決める条件の中では、ロールできません
test-rolls-hint = 先に `let` で振っておき、その名前を条件の中で使ってください
usage-hint = `{ $usage }` のように書きます
what-dice-to-keep = 残すダイスの個数
sum-is-no-list-hint = 範囲は `1..n` と書きます。プールは計算に使うと合計になるので、ダイスをまとめるには `pool(a, b)` を使います
what-repeats = 繰り返す回数
kind-record = レコード
kind-string = 文字列
record-by-name-hint = レコードは `r["hits"]` のように名前で読みます
pool-has-no-order = プールのダイスには順番がありません
pool-has-no-order-hint = 最小の出目は `sorted(dice)[1]`、最大の出目は `max(dice)` です
kind-list-or-record = リストかレコード
what-place = リストの位置
list-is-empty-hint = このリストは空です
list-places-hint = 位置は1から { $length } までです
no-such-place = このリストに { $place } 番目の要素はありません
has-no-field = { $kind }にフィールド { $name } はありません
village-has-no-field-hint = 1回のゲームは `play(v)` で、`.winner` と `.day` があります
method-parentheses-hint = ドットの後の関数には、`3d6.sum()` のようにかっこが必要です
unsettled-negative-power = 負の指数の底は0にできません
unsettled-power = 指数は分数でなければなりません
negative-root = 負の数の累乗根は求められません
unsettled-root = 累乗根には0以上の数が必要です
unsettled-rounding = この丸めはどちらにもなりえます
what-digits = 桁数
what-factorial = `factorial` に渡す数
what-choose-from = 選ぶ元の個数
what-chosen = 選ぶ個数
choose-from-too-many = 選ぶ元の個数が上限（1ワードに収まる数）を超えています
minimax-misshapen = `minimax` には、同じ長さの数の行を並べたリストが必要です
minimax-misshapen-hint = `minimax([[1, 0], [0, 1]])` のように書きます
kind-pool = ダイスプール
sum-is-no-pool-hint = プールは計算に使うと合計になります。ダイスをまとめるには `pool(2d6, d8)` と書きます
factorial-hint = 階乗は `factorial(n)` です
double-factorial-hint = 二重階乗は `fn double_factorial(n) = if n <= 1 {"{"} 1 {"}"} else {"{"} n * double_factorial(n - 2) {"}"}` と定義します
number-cannot-explode = `{ $sign }` はダイスを振り足す記号ですが、これは数です
nothing-to-average = `{ $name }` には平均を取る対象がありません。中の名前は、クエリより前に振られています
nothing-to-average-hint = `() -> 2d6` のような関数を渡してクエリの中で呼び出すか、`{ $name }({"{"} let r = 2d6; ... {"}"})` のように中で振ってください
share-out-of-range = 分位点の割合は0以上1以下ですが、これは { $share } です
share-percent-hint = 百分率は `quantile(2d6, 90%)` のように % を付けて書きます
condition-changes-nothing = この条件は値とは別のロールについてのものなので、結果は変わりません
condition-changes-nothing-hint = `2d6` は書くたびに別のロールになります。`let r = 2d6` と名前を付けてから、`r given r > 7` と書いてください
unsettled-number = ここには厳密な数が必要です
must-be-whole = { $what }は整数でなければなりませんが、これは { $number } です
must-be-whole-hint = `floor`・`ceil`・`round`・`//` で整数になります
cannot-be-negative = { $what }は負にできませんが、これは { $number } です
cannot-be-negative-hint = `max(0, n)` と書くと0で止まります
only-an-interval = { $question }。しかし、中の数が区間としてしか分かっていません
only-an-interval-hint = `abs(x - 0.5) < 0.0001` のように余裕を持たせて比べてください。その数を表示すると、確かな桁が分かります
faces-are-not-numbers = このダイスには数でない出目があるため、合計も大小もありません
faces-are-not-numbers-hint = `hand.count("ace")` のように数えるか、値を1つ得るには `pick(list)` を使います
what-dice = ダイスの個数
what-sides = 面の数
die-needs-a-side = ダイスには面が1つ以上必要です
pool-is-no-die = `dice` にプールは渡せません。プールは1回のロールで、ダイスの種類ではありません
pool-is-no-die-hint = 毎回振り直すなら `dice(3, () -> 2d6)`、面の数を振って決めるなら `3d(2d6)` と書きます
die-needs-a-face = ダイスには出目が1つ以上必要です
kind-die = 面の数、出目のリスト、関数のいずれか
what-draw = 引く枚数
draws-too-many = 全部で { $size } しかないのに、それより多く引いています

## Queries

no-last-value = このロールには限りがないため、端の値はありません
no-last-value-hint = 99.9% のように、少し内側の割合を指定してください
condition-never-holds = この条件は決して成り立たないため、これを前提にしたクエリはできません
never-ends-hint = 繰り返しのどの状態にも出口を作ってください

## Kinds of values

kind-truth = 真偽値
kind-role = 役職
kind-team = 陣営
kind-village = 村
kind-test = 条件
kind-plan = 進行
kind-value = 値
wrong-kind = ここには{ $wanted }が必要ですが、これは{ $kind }です
truth-is-no-number-hint = 真になる確率は `P(...)`、個数は `count` で求めます。数にするには `if c {"{"} 1 {"}"} else {"{"} 0 {"}"}` と書きます
village-odds-hint = 村陣営の勝率は `odds(...)` で求めます
list-is-no-number-hint = リストの合計は `sum(list)`、要素を1つ選ぶのは `pick(list)` です
truth-for-logic = `and`・`or`・`not`
truth-for-members = `any` や `all` に渡す要素
needs-a-truth = { $user }には true か false が必要ですが、これは{ $kind }です
chance-of-a-number-hint = `P(2d6 >= 7)` のように比べるか、`mean(...)` で平均を求めてください
logic-on-a-number-hint = 比較を1つずつ省略せずに書くか、`x in [5, 6]` で複数の値をまとめて調べてください
compare-it-hint = `x > 0` のように、何かと比べてください
call-for-a-truth-hint = 関数の結果を得るには、`hits()` のように呼び出します

## Names and definitions

this-function = この関数
own-usage-hint = `{ $name }({ $parameters })` のように書きます
query-usage-hint = `{ $usage }` のように書きます
table-has-too-many-variables = 表に使える変数は2つまでです
grid-holds-one-expression = 変数が2つの表には、式を1つしか入れられません
grid-holds-one-expression-hint = 式ごとに表を分けてください
branch-has-two-elses = 1つの branch に `else` は1つしか書けません
query-is-no-value = `{ $name }` はロールについてのクエリで、値ではありません
floor-divide-is-no-comment-hint = `//` は切り捨ての割り算です。コメントは `#` で始めます
misplaced-given = `given` はクエリの一番外側にしか書けません
misplaced-given-hint = `P(x == 6 given x > 3)` のようにクエリの中の最後か、表示する行の最後に書きます
sum-cannot-miss = これは { $count } 個のダイスの合計を比べています。合計が { $count } を下回ることはありません
sum-cannot-miss-hint = 成功したダイスを数えるには `{ $count }d{ $sides }.count({ $sign } { $target })` と書きます
name-has-no-value-yet = この関数は、まだ値のない名前を読んでいます
name-has-no-value-yet-hint = 必要な `let` をこの行より上に移してください
defined-twice = { $name } が2回定義されています
defined-twice-again = 2回目の定義
defined-twice-first = 最初の定義
defined-twice-hint = 名前の意味は途中で変えられません。どちらかの名前を変えてください
holders-is-secret = 誰がどの役職かを知っているのは狼だけで、使えるのも狼自身の指示の中だけです
holders-is-secret-hint = `holders` は `bite`・`fake`・`report`・`block`・`kill` の指示で使えます。そこから呼ぶ関数には引数として渡せます
plan-name-hint = `{ $name }` は進行の指示の中でだけ使えます。そこから呼ぶ関数には引数として渡せます
unknown-name = { $name } という名前はありません
unknown-name-hint = `let` か `fn` で定義してください。席の名前などの文字列なら、引用符で囲みます
named-dice-count-hint = ダイスの個数を名前で書くときは、`({ $count })d{ $sides }` のようにかっこで囲みます
other-word-chance = 確率は大文字の `P(...)` です
other-word-mean = 平均は `mean(...)` です
other-word-deviation = 標準偏差は `sd(...)` です
other-word-print = 式を単独の行に書くと表示されます
other-word-length = 要素の数は `len(...)` です
other-word-range = 1から6までの数は `1..6` です
other-word-random = `pick(list)` は要素をランダムに1つ選び、`flip(p)` は確率 p で真になります
other-word-wolf = 役職は `wolf`、その陣営は `wolves` です
library-lacks = ライブラリに `{ $name }` がありません
used-too-soon = { $name } は値が決まる前に使われています
used-too-soon-use = ここで使用
used-too-soon-definition = ここで定義
used-too-soon-hint = `let` の名前は定義より下でしか使えません。繰り返しは `fn` の関数で書きます

## Numbers

no-exact-form = これは厳密な式になりません
no-single-answer = この繰り返しの答えは1つに定まりません
very-long-number = 非常に長い数
about-number = 約 { $number }
about-range = 約 { $low }〜{ $high }
minus-infinity = 負の無限大
infinity = 無限大

## Limits, as `past-limit` takes them

limit-times = 試行回数
limit-nested-work = 条件や指示の中で使うダイスや村の入れ子の深さ
past-root-limit = 指数の分母が上限の { $most } を超えています

## Mistakes with several forms

every-face-rerolled = どの出目も振り直しになるため、このロールは終わりません
every-face-explodes = どの出目も振り足しになるため、このロールは終わりません
assert-fails-for = この assert は { $settings } のとき成り立ちません
assert-holds-by-chance = { $fails }。成り立つ確率は { $chance } です
assert-sides = { $fails }。左辺は { $left }、右辺は { $right } です
assert-side-is-random = ランダムな値
cannot-add = { $left }に{ $right }は足せません
cannot-subtract = { $left }から{ $right }は引けません
no-largest = 空なので、最大のものがありません
no-smallest = 空なので、最小のものがありません
nothing-to-take-hint = 先に `len(...) > 0` で確かめてください。プールなら、`.{ $method }(1)` はダイスがないとき0になります
no-such-field = フィールド { $name } はありません
fields-hint = あるのは { $fields } です
nearest-name-hint = { $name } の間違いではありませんか？
some-loop = 繰り返し
named-loop = 繰り返し { $name }
never-ends = { $name } が終わりません
never-ends-by-chance = { $name } は確率 { $chance } で終わりません
never-ends-at-least = { $name } は少なくとも確率 { $chance } で終わりません
method-usage-hint = `{ $usage }` のように書きます。ドットの前が1つ目の引数です
arguments-exactly = { $name } の引数は { $count } 個ですが、{ $given } 個渡されています
arguments-at-least = { $name } の引数は { $count } 個以上ですが、{ $given } 個渡されています
arguments-either = { $name } の引数は { $fewest } 個か { $most } 個ですが、{ $given } 個渡されています
progress-simulation = 試行中：{ $percent }%

## Branch lists, values and notes

fork-otherwise = それ以外
fork-rest = 残り
fork-unlikely = 確率が小さすぎて追っていない分
fork-always = 必ず
leaf-win = 勝ち
leaf-lose = 負け
note-no-exact-form = 結果が無限にあり、厳密な式にはなりません。ごくまれな結果は追わず、その分を幅として見込んでいます。
note-endless-states = この繰り返しは状態が無限にあるため、ごくまれな状態は追っていません。足して返すだけのカウンターが1つの場合や、結果をしきい値と比べるだけの場合は、厳密に求まります。
note-one-roll = `{ $name }` は1回きりのロールで、繰り返しの中でもずっと同じ値です。毎回振り直すには `fn { $name }() = ...` と書きます。
note-rolled-outside = クエリの中の名前がクエリの外で振られ、固定されているため、答えが分布になっています。そのロールも含めて平均するには、クエリの中で振ってください。
shown-village = 村（`odds`・`solve`・`who` で調べられます）
shown-plan = 進行（村と一緒に `odds` や `solve` に渡します）
shown-unnamed-seat = 名前のない参加者
shown-function = 関数（`(...)` を付けて呼び出します）
fork-numbered = 分岐{ $number }
shown-roll = ロール
argument-with-roll = { $offset } { $sign } 出目

## Best play

cycle-needs-exact-numbers = このクエリには自身の答えが必要です。それを解けるのは、ほかの値がすべて厳密な場合だけです
cycle-has-no-single-answer = このクエリには自身の答えが必要ですが、有限の答えが1つに定まることを示せません
cycle-has-no-single-answer-hint = 最善のプレイが必ず終わるようにしてください。損をせずに、または得をしながら、いつまでも繰り返せる手を取り除きます
never-ends-choosing-hint = どの状態からも終われるようにしてください。同じ状態に戻ることがある最善のプレイは、`p * f(a) + (1 - p) * f(b)` ではなく `mean(if flip(p) {"{"} f(a) {"}"} else {"{"} f(b) {"}"})` と書きます
option-numbered = 選択肢{ $number }

## Slow work

slow-here = 処理の大半はここです
slow-reading-hint = ダイスや出目から次へ引き継ぐ情報が多すぎます。`fold` や `fold_faces` で必要な状態だけを持てば、1回の走査で済みます
slow-rolls-hint = ロールの組み合わせをすべて並べています。`dice(n, f)` でプールにするか、`fold` で1つずつ取り込んで必要な値だけを残してください
slow-cards-hint = カードをあらゆる順番でめくっています。順番が要らなければ `draw(deck, n)` を使い、要るならカードの種類を減らしてください
slow-loop-hint = この繰り返しの状態は、ここまでで { $count } 個あります。後で必要な値だけを引数で渡し、大きさが関係なくなった数は `min` で止めてください

## Picks, limits and modes

weights-and-members = 重みは { $weights } 個ですが、要素は { $members } 個です
weights-not-positive = 重みは負にできず、少なくとも1つは0より大きくなければなりません
what-explosions = 振り足す回数の上限
what-rerolls = 振り直すダイスの個数
unsettled-mode = 確率が区間としてしか分からないため、最頻値を決められません

## Doubtful readings

every-copy-goes = `-` は、引いたカードと同じものをリストからすべて取り除きます
remove-hint = 引いたカードだけを取り除くには `deck.remove(hand)` と書きます
note-d66 = `d66` は66面のダイス1個です。d6 2個を十の位と一の位として読むには、`10 * d6 + d6` と書きます。
