## Where the grammar stopped

line-ends-too-soon = 行が途中で終わっています
does-not-fit = ここに `{ $found }` は書けません
missing-before = `{ $found }` の前に{ $what }が必要です
missing-after = `{ $found }` の後に{ $what }が必要です
missing-value = 値
missing-between = `{ $left }` と `{ $right }` の間に何かが抜けています
put-operator-between = 間に `+` や `*` などの演算子か、{ $between }を入れてください
between-comma = カンマ
between-new-line = 改行
string-not-closed = 文字列を閉じる引用符がありません
string-ends-on-its-line = 文字列は、書き始めた行の中で閉じてください
bracket-never-closed = この `{ $bracket }` が閉じられていません
add-closing-bracket = 対応する `{ $bracket }` を書き足してください
bracket-closes-nothing = この `{ $bracket }` に対応する開きかっこがありません
remove-or-open-bracket = 消すか、開きかっこを書き足してください
bracket-missing-before = この `{ $found }` の前に `{ $bracket }` が必要です
bracket-still-open = まだ閉じられていません
name-inner-parts = 内側の部分に `let` で名前をつけて分けてください

## Lines of a role, a village, a plan or a branch

form-of-role-lines = 役職は `role miller {"{"} team town; reads wolf; names "粉屋" {"}"}` のように書き、能力の間は `;` か改行で区切ります
form-between-facts = 村の情報は、カンマではなく `;` か改行で区切ります
form-of-roster = `roster 3 村人, 占い師, 2 人狼` か `roster "村3占狼2"` のように書きます。人数を式で書くときは `(n - 1) 村人` のようにかっこで囲みます
form-of-day = `day 2` や `night 0` のように書きます。式で書くときは `day (n)` のようにかっこで囲みます
form-of-seats = `seats "あき", "はる"` のように、名前を引用符で囲みます
form-of-rules = `rules reveal, may_pass` のように、ルールをカンマで区切ります
form-of-suspect = `suspect "あき" 2` と書くと、その人が狼である内訳の重みが 2 倍になります
form-of-is = `"あき" is 占い師`、`is 人狼 or 狂人`、`is not 人狼`、`is dead`、`was bitten` のように書きます
form-of-claims = `"あき" claims 占い師` のように書きます。ギドラCOは `3 claim 狩人 or 猫又` です
form-of-finds = 黒出しは `"あき" finds "はる" wolf`、白出しは `"あき" finds "はる" human` と書きます
form-of-was = 吊りは `was lynched`、噛みは `was bitten`、護衛は `was protected` です。それ以外の死亡は `is dead` と書きます
form-after-seats = 名前の後には `is`、`claims`、`finds`、`was` のどれかを書きます
form-of-seat-name = 参加者の名前は `"{ $name }"` のように引用符で囲みます。`let` でつけた名前なら `({ $name })` のようにかっこで囲みます
form-of-nobody = `village {"{"} {"}"}` に書けるのは誰が死んだかだけです。吊りなしや平和は、ログで書けます
order-outside-plan = これは進行の指示です。`plan {"{"} ... {"}"}` の中に書いてください
form-of-fact = 村の情報は `roster`、`day`、`night`、`seats`、`rules`、`suspect` か、引用符で囲んだ名前で書き始めます
cannot-start-fact = 村の情報を `{ $name }` で書き始めることはできません
form-of-order-condition = 条件は `lynch greys if day == 1` のように最後に書きます
form-of-order-start = 指示は次のどれかで書き始めます: { $orders }
not-an-order = `{ $verb }` という指示はありません
form-between-orders = 指示は、カンマではなく `;` か改行で区切ります
form-of-call = `call 占い師, 霊能`、`call 狩人 or 猫又`、`call nothing` のように書きます
form-of-fake = `fake 占い師 by holders(狂人)`、`fake 狩人 or 猫又`、`fake nothing` のように、1 行に 1 つ書きます
form-of-report = `report wolf` か `report human` と書きます
form-of-aim = `{ $verb } 対象` の後に、必要なら `by 実行者`、`if 条件` の順で書きます。複数の人は `["あき", "はる"]` のようにリストにします
form-of-arm = 分岐は `1/2 "ラベル" => 値` か `else => 値` と書き、カンマか改行で区切ります

## Statements and brackets

reserved-word-as-name = `{ $word }` は予約語なので、名前には使えません
pick-another-name = 別の名前にしてください
form-of-if = `if c {"{"} a {"}"} else if d {"{"} b {"}"} else {"{"} e {"}"}` のように書き、`{"{"}` は条件と同じ行に置きます
add-else = `if` は必ず値を返すので、`else {"{"} ... {"}"}` を書き足してください
if-without-else = この `if` には `else` がありません
missing-brace = {" "}`{"{"}`{" "}
else-without-if = この `else` に対応する `if` がありません
place-of-definition = 定義は、かっこの外か、`{"{"} ... {"}"}` ブロックの先頭に書きます
function-is-not-let = 関数は `fn 名前(x) = 値` と書きます
form-of-let = `let 名前 = 値` と書きます
form-of-fn = `fn 名前(a, b) = 値` と書くか、`fn 名前(a, b) {"{"}` のように同じ行に `{"{"}` を置きます
form-for-loop = 表にするなら `table n in 1..5 {"{"} ... {"}"}`、リストにするなら `[f(n) for n in 1..5]` と書きます
form-of-table = `table n in 1..5 {"{"} "見出し": 値, 値 {"}"}` のように書き、`{"{"}` は同じ行に置きます
form-of-simulate = `simulate 3d6 times 10_000` のように書きます
form-of-use = `use "other.wolf"` のように書きます
form-of-role = `role miller {"{"} team town; reads wolf {"}"}` のように書きます
form-of-compare = `compare a, b` のように、カンマで区切ります
form-of-for = `for n in 1..5` のように、`for` 1 つにつき名前を 1 つ書きます
form-of-with = `v with {"{"} rules reveal {"}"}` のように書きます
line-outside-village = この行は `village {"{"} ... {"}"}` の中に書いてください
form-of-caption = 見出しは `"見出し": 値` のように引用符で囲みます
form-side-by-side = 値を並べて比べるには `compare a, b`、リストにするには `[a, b]` と書きます
missing-arrow = {" "}`->`{" "}
form-of-list-or-function = リストは `[a, b]`、関数は `(a, b) -> a + b` と書きます
form-of-list = リストは `[a, b]` と書きます
form-of-comprehension = `for` で作るリストは `sum([d6 for n in 1..3])` のように角かっこで囲みます
form-of-record-or-range = レコードは `{"{"}hits: 2{"}"}`、範囲は `1..6` と書きます
form-of-record = レコードは `{"{"}hits: 2, crit: false{"}"}` のように、項目をカンマで区切ります
form-of-record-in-block = この波かっこはブロックです。レコードは `{"{"} {"{"}hits: 2{"}"} {"}"}` のように、内側にもう一組書きます
block-without-value = このブロックには値がありません
end-block-with-value = `{"{"} let a = d6; a * a {"}"}` のように、最後に式を書いてください
form-of-block = ブロックには、定義を並べてから値になる式を 1 つ書きます。その後には何も書けません

## Habits from other languages and from written mathematics

stray-character = `{ $character }` という文字は wolf では使えません
stray-invisible-character = U+{ $code } という文字は wolf では使えません
foreign-comment = コメントは `#` で始めます
form-of-comment = `# コメント` と書きます。wolf の `//` は切り捨ての割り算です
form-of-thousands = 1 つの数なら `{ $before }_{ $after }` と書き、2 つの数ならカンマの後に空白を入れてください
form-of-decimal = 小数は `{ $before }.{ $after }` と書きます
comma-in-number = 数の中にカンマは書けません
form-of-string = 文字列は "あき" のように二重引用符で囲みます
remove-backticks = 貼りつけた文字の前後にあるバッククォートを消してください
write-and = `and` と書きます
write-or-or-given = `or` と書きます。条件つき確率は `P(a given b)` です
form-for-question-mark = `if c {"{"} a {"}"} else {"{"} b {"}"}` と書きます。確率を求めるなら `P(c)` です
form-of-range = 範囲は `1..6` と書きます
form-for-middle-dot = 掛け算は `*`、割り算は `/`、リストの区切りは `,` と書きます
form-of-power = 累乗は `x ^ 2` と書きます
form-of-fraction = 分数は `1/2` と書きます
form-of-root = `sqrt(x)` と書きます
form-of-long-line = 演算子やカンマの後と `( )` の中では、何も書かなくても次の行に続きます
quote-closes-nothing = この閉じかぎかっこに対応する開きかぎかっこがありません
form-of-list-or-string = リストは `[1, 2]`、文字列は "あき" と書きます
text-was-garbled = 文字化けしています。元の文章からコピーし直してください
form-of-name = "文字列" と # コメントの外で名前に使えるのは、文字、数字、`_` だけです
command-outside-repl = `:help` などのコマンドは対話モード専用です。`wolf -i` で起動してください
write-or = `or` と書きます
write-not-equal = `!=` と書きます
write-not = `not` と書きます
write-equal-or-not = `==` か `!=` と書きます
names-never-change = 一度つけた名前の値は変えられません。新しい値には新しい名前をつけてください
no-space-in-comparison = `>=`、`<=`、`!=`、`==` は、間に空白を入れずに書きます
write-at-most = `<=` と書きます
form-for-fat-arrow = 比較なら `>=`、関数なら `x -> x + 1` と書きます
form-of-remainder-or-percent = 余りは `10 mod 3` と書きます。百分率は `35%` のように空白を入れません
percent-is-no-remainder = `%` は百分率の記号です
form-of-remainder = 余りは `10 mod 3` と書きます
space-after-leading-operator = 上の行の続きなら、演算子の後に空白を入れてください
give-comparison-both-sides = `x -> x >= 3 and x <= 5` のように、どの比較にも両辺を書いてください
write-equal = 比較は `==` と書きます
let-or-compare = 値に名前をつけるなら `let { $left } = ...`、比較なら `{ $left } == ...` と書きます
fn-or-compare = 関数を定義するなら `fn { $left } = ...`、比較なら `{ $left } == ...` と書きます
single-equals-sign = `=` 1 つで書けるのは `let` と `fn` だけです
range-has-two-dots = 範囲の点は `1..6` のように 2 つです
zero-before-point = `0.5` のように、小数点の前に 0 を書いてください
form-of-index-or-decimal = リストの要素は `xs[1]`、小数は `0.5` と書きます
missing-name = 名前
form-after-dot = `.` の後には、`3d6.count(6)` のように項目名か関数名を書きます
caption-after-command = 見出しは `{ $shown } "見出し": ...` のようにコマンドの後に書きます
command-inside-brackets = `{ $shown }` はコマンドなので、かっこの中には書けません
give-command-a-line = すべてのかっこの外に、1 行で書いてください
form-of-short-fn = `fn 名前(x) = 値` と書きます
leave-return-out = ブロックの最後の行がその値になるので、`return` は要りません
leave-print-out = 式だけの行はそのまま表示されるので、`{ $shown }` は要りません
loop-is-a-function = 繰り返しは、自分自身を呼び出す関数で書きます
form-of-query = `{ $shown }(...)` のように、かっこをつけて書きます
form-of-braced-value = `{ $shown } {"{"} ... {"}"}` と書くか、`let 名前 = { $shown } {"{"} ... {"}"}` のように名前をつけます
line-outside-plan = この行は `plan {"{"} ... {"}"}` の中に書いてください
cannot-start-statement = `{ $shown }` で始まるこのような文は書けません

## The notations of other dice tools

explode-or-compare =
    その出目で{ $method ->
        [explode] ダイスを追加する
       *[compound] 振り足す
    }なら `{ $on_faces }`、合計を比べるなら `{ $on_sum }` と書きます
or-is-not = { $hint }。「等しくない」なら `{ $form }` です
threshold-is-included = { $hint }。Roll20 の `{ $sign }{ $limit }` は { $limit } を含みます
threshold-is-ambiguous = ダイスの後の `{ $marks }` は、複数の意味に読めてしまいます
anydice-keep = `{ $dice }.{ $end }({ $count })` と 1 行で書きます。`output` は要りません
anydice-explode = `{ $dice }!` と書きます
anydice-output = `3d6` や `"見出し": 3d6` のように、式だけの行がそのまま表示されます
anydice-loop = `table n in 1..5 {"{"} (n)d6 {"}"}` のように書きます
anydice-notation = これは AnyDice の記法です。wolf では書き方が違います
give-sides = `{ $count }d6` や `{ $count }d(面数)` のように、面の数を書いてください
form-keep-highest = 大きい順に { $amount } 個残すには `{ $dice }kh{ $amount }` と書きます
form-drop-lowest = 小さい順に { $amount } 個除くには `{ $dice }dl{ $amount }` と書きます
form-reroll = 振り直しは `{ $dice }.reroll({ $amount })` と書きます
form-reroll-once = 1 回だけの振り直しは `{ $dice }.reroll_once({ $amount })` と書きます
form-explode-or-multiply = 最大の目でダイスを追加するなら `{ $dice }!`、掛け算なら `{ $dice } * n` と書きます
form-of-dice-suffix = ダイスの後に書けるのは、`!`、`!!`、`kh`、`kl`、`dh`、`dl` と、`{ $dice }.count(>= 5)` のような関数です
multiply-name = 掛け算は `{ $count } * { $name }` と書きます。名前を数字で始めることはできません
bcdice-successes = BCDice のバラバラダイスのように成功数を数えるには `{ $dice }.count({ $test })` と書きます
bcdice-added-dice = BCDice の個数振り足しダイスは `{ $dice }.explode({ $test }).count({ $test })` と書きます
bcdice-open-ended = BCDice の上方無限ロールは `max({ $dice }!!)` と書きます
form-roll-and-keep = { $count } 個振って { $sides } 個残すには `{ $count }d10!!kh{ $sides }` と書きます
form-of-exponent = `{ $count } * 10^{ $sides }` と書きます
multiply-numbers = 掛け算は `{ $count } * { $sides }` と書きます
form-of-dice = ダイスは `3d6` と書きます。名前を数字で始めることはできません
unknown-number-or-die = `{ $word }` は、数としてもダイスとしても読めません
form-of-keep = 大きい目を残すには `kh{ $count }` と書きます
no-space-in-dice = 空白を入れずに `{ $count }{ $die }` と書きます
count-in-brackets = `(n){ $die }` のように個数をかっこで囲み、後に空白を入れずに書きます

## What the grammar reads but the language does not have

name-like-a-die = `{ $shown }` はダイスと同じつづりなので、名前には使えません
pick-name-unlike-a-die = `my_{ $shown }` など、別の名前にしてください
second-given = ここに書ける `given` は 1 つだけです
join-conditions = `x given a and b` のように、条件を `and` でつないでください
form-of-step = 飛び飛びの数は、`[2 * n for n in 1..5]` のようなリストで書きます
range-with-three-ends = 範囲に書ける端は 2 つだけです
split-comparison = `{ $first } and { $second }` と書きます
name-the-middle = { $hint }。真ん中がダイスなら、1 回だけ振るように先に `let` で名前をつけてください
chained-comparison = 比較を続けて書くことはできません
percent-before-bracket = `%` は百分率の記号です。余りは `10 mod 3`、掛け算は `*` と書きます
multiply-before-bracket = 掛け算なら、かっこの前に `*` を書いてください
form-of-varying-keep = 残す個数を式で書くには、`.highest(n)` か `.lowest(n)` を使います
bracket-after-non-function = 直後に `(` を書けるのは関数だけです
second-else-in-branch = `branch` に書ける `else` は 1 つだけです
else-takes-the-rest = `else` は残りの確率すべてを受け持ちます。ほかの分岐には確率を書いてください

## Notations that wolf spells out

anydice-faces = `dice({ $count }, [{ $faces }])` と書きます
bcdice-notation = これは BCDice の記法です。wolf では書き方が違います
bcdice-power-table = 威力表の出目 2〜12 の値をリスト `row` にして、`fn k() {"{"} let r = sum(2d6); row[r - 1] + if r >= { $critical } {"{"} k() {"}"} else {"{"} 0 {"}"} {"}"}` と書きます
bcdice-double-cross = ダブルクロスの判定は、`fn dx(n) {"{"} let p = (n)d10; let c = p.count(>= { $critical }); if c == 0 {"{"} max(p) {"}"} else {"{"} 10 + dx(c) {"}"} {"}"}` と定義して `dx({ $count })` と書きます
trailing-comma = このカンマの後に続くものがありません

## Text pasted from prose or Markdown

line-is-prose = この行は式ではなく、文章のようです
make-it-a-comment = タイトルや説明、区切り線なら、行の先頭に `#` をつけてください
dashes-are-minus-signs = この線はマイナス記号として読まれ、前後の行が 1 つの式になります
bullet-is-a-minus-sign = この `-` は箇条書きの印ではなく、マイナス記号として読まれます
remove-bullet = 箇条書きの印なら消してください。引き算なら、上の行の末尾に書いてください
read-as-two-numbers = `{ $before },{ $after }` は 2 つの数として読まれます

## Bytes that are no text

file-is-a-document = テキストファイルではなく、書式つきの文書か圧縮ファイルです
file-is-damaged = 文字コードは { $encoding } ですが、{ $line } 行目が壊れているか、別の文字コードです
file-is-not-text = テキストファイルではありません
scenario-is-plain-text = シナリオは、`game.wolf` のような名前のテキストファイルに書きます
save-as-utf8 = UTF-8 のテキストファイルとして保存し直してください
