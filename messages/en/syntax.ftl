## Where the grammar stopped

line-ends-too-soon = this line ends too soon
does-not-fit = `{ $found }` does not fit here
missing-before = { $what } is missing before `{ $found }`
missing-after = { $what } is missing after `{ $found }`
missing-value = a value
missing-between = something is missing between `{ $left }` and `{ $right }`
put-operator-between = put an operator such as `+` or `*` between them, or { $between }
between-comma = a comma
between-new-line = a new line
string-not-closed = this string has no closing quote
string-ends-on-its-line = a string ends on the line where it starts
bracket-never-closed = this `{ $bracket }` is never closed
add-closing-bracket = add the `{ $bracket }` that ends it
bracket-closes-nothing = this `{ $bracket }` closes nothing
remove-or-open-bracket = remove it, or add the bracket that opens it
bracket-missing-before = a `{ $bracket }` is missing before this `{ $found }`
bracket-still-open = still open
name-inner-parts = give the inner parts names with `let`

## Lines of a role, a village, a plan or a branch

form-of-role-lines = a role is written `role miller {"{"} team town; reads wolf; names "粉屋" {"}"}`, with `;` or a new line between traits
form-between-facts = facts are parted by `;` or a new line, with no comma
form-of-roster = write `roster 3 villager, seer, 2 wolf` or `roster "村3占狼2"`; a count that is worked out goes in brackets: `(n - 1) villager`
form-of-day = write `day 2` or `night 0`; a number that is worked out goes in brackets: `day (n)`
form-of-seats = write `seats "Aki", "Ben"`, with the names in quotes
form-of-rules = write `rules reveal, may_pass`, with commas between the rules
form-of-suspect = write `suspect "Aki" 2` to make that seat twice as likely a wolf
form-of-is = write `"Aki" is seer`, `is wolf or madman`, `is not wolf`, `is dead` or `was bitten`
form-of-claims = write `"Aki" claims seer`, or `3 claim guard or cat` for a joint claim
form-of-finds = write `"Aki" finds "Ben" wolf` or `"Aki" finds "Ben" human`
form-of-was = a seat `was lynched`, `was bitten` or `was protected`; for any other death write `is dead`
form-after-seats = after the seats comes `is`, `claims`, `finds` or `was`
form-of-seat-name = a seat's name takes quotes, `"{ $name }"`; a name made with `let` takes brackets, `({ $name })`
form-of-nobody = `village {"{"} {"}"}` lists only who is dead. A day with no lynch or a peaceful night can be written in a log
order-outside-plan = this is an order: it belongs inside `plan {"{"} ... {"}"}`
form-of-fact = a fact starts with `roster`, `day`, `night`, `seats`, `rules`, `suspect` or a "seat"
cannot-start-fact = `{ $name }` cannot start a fact about a village
form-of-order-condition = the condition goes last: `lynch greys if day == 1`
form-of-order-start = an order starts with one of: { $orders }
not-an-order = `{ $verb }` is not an order
form-between-orders = orders are parted by `;` or a new line, with no comma
form-of-call = write `call seer, medium`, `call guard or cat` or `call nothing`
form-of-fake = write `fake seer by holders(madman)`, `fake guard or cat` or `fake nothing`, one to a line
form-of-report = write `report wolf` or `report human`
form-of-aim = write `{ $verb } targets`, then perhaps `by actors`, then perhaps `if condition`; several seats are a list: `["Aki", "Ben"]`
form-of-arm = an arm is written `1/2 "label" => value` or `else => value`, with a comma or a new line between arms

## Statements and brackets

reserved-word-as-name = `{ $word }` is a reserved word, so it cannot be a name
pick-another-name = pick another name
form-of-if = write `if c {"{"} a {"}"} else if d {"{"} b {"}"} else {"{"} e {"}"}`, each `{"{"}` on the line of its condition
add-else = every `if` gives a value, so add `else {"{"} ... {"}"}`
if-without-else = this `if` has no `else`
missing-brace = a `{"{"}`
else-without-if = this `else` follows no `if`
place-of-definition = a definition goes at top level, or at the start of a `{"{"} ... {"}"}` block
function-is-not-let = a function is written `fn name(x) = value`
form-of-let = write `let name = value`
form-of-fn = write `fn name(a, b) = value`, or `fn name(a, b) {"{"}` with the `{"{"}` on the same line
form-for-loop = write `table n in 1..5 {"{"} ... {"}"}` for a row each, or `[f(n) for n in 1..5]` for a list
form-of-table = write `table n in 1..5 {"{"} "caption": value, value {"}"}`, with the `{"{"}` on the same line
form-of-simulate = write `simulate 3d6 times 10_000`
form-of-use = write `use "other.wolf"`
form-of-role = write `role miller {"{"} team town; reads wolf {"}"}`
form-of-compare = write `compare a, b`, with commas between
form-of-for = write `for n in 1..5`, with one name for each `for`
form-of-with = write `v with {"{"} rules reveal {"}"}`
line-outside-village = this line belongs inside `village {"{"} ... {"}"}`
form-of-caption = a caption takes quotes: `"caption": value`
form-side-by-side = to show values side by side, write `compare a, b`; a list is `[a, b]`
missing-arrow = `->`
form-of-list-or-function = a list is written `[a, b]`, and a function `(a, b) -> a + b`
form-of-list = a list is written `[a, b]`
form-of-comprehension = a list made by `for` takes square brackets: `sum([d6 for n in 1..3])`
form-of-record-or-range = a record is written `{"{"}hits: 2{"}"}`, and a range `1..6`
form-of-record = a record is written `{"{"}hits: 2, crit: false{"}"}`, with commas between the fields
form-of-record-in-block = these braces hold a block; a record needs its own pair inside them: `{"{"} {"{"}hits: 2{"}"} {"}"}`
block-without-value = this block gives no value
end-block-with-value = end it with an expression, as in `{"{"} let a = d6; a * a {"}"}`
form-of-block = a block holds definitions and then one expression, its value; nothing can follow that

## Habits from other languages and from written mathematics

stray-character = `{ $character }` means nothing in wolf
stray-invisible-character = the character U+{ $code } means nothing in wolf
foreign-comment = comments start with `#`
form-of-comment = write `# comment`; in wolf, `//` divides and rounds down
form-of-thousands = write `{ $before }_{ $after }` for one number, or put a space after the comma for two
form-of-decimal = write `{ $before }.{ $after }` for a decimal
comma-in-number = a comma cannot be part of a number
form-of-string = a string takes double quotes: "Aki"
remove-backticks = remove the backticks around the pasted text
write-and = write `and`
write-or-or-given = write `or`; for a condition, write `P(a given b)`
form-for-question-mark = write `if c {"{"} a {"}"} else {"{"} b {"}"}`; to ask for a chance, write `P(c)`
form-of-range = a range is written `1..6`
form-for-middle-dot = write `*` to multiply, `/` to divide, or `,` between the members of a list
form-of-power = a power is written `x ^ 2`
form-of-fraction = a fraction is written `1/2`
form-of-root = write `sqrt(x)`
form-of-long-line = a line goes on by itself after an operator or a comma, and inside `( )`
quote-closes-nothing = this quote closes no string
form-of-list-or-string = a list is written `[1, 2]`, and a string "Aki"
text-was-garbled = the text was damaged by a change of encoding; copy it again from the original
form-of-name = outside a "string" or a # comment, names are made of letters, digits and `_`
command-outside-repl = commands such as `:help` work only in the REPL: run `wolf -i`
write-or = write `or`
write-not-equal = write `!=`
write-not = write `not`
write-equal-or-not = write `==` or `!=`
names-never-change = a name never changes: give the new value a new name
no-space-in-comparison = write `>=`, `<=`, `!=` and `==` with no space inside
write-at-most = write `<=`
form-for-fat-arrow = write `>=` to compare, or `x -> x + 1` for a function
form-of-remainder-or-percent = for a remainder, write `10 mod 3`; a percentage is written `35%`, with no space
percent-is-no-remainder = `%` makes a percentage
form-of-remainder = for a remainder, write `10 mod 3`
space-after-leading-operator = to go on from the line above, put a space after the operator
give-comparison-both-sides = give each comparison both sides: `x -> x >= 3 and x <= 5`
write-equal = to compare, write `==`
let-or-compare = to name a value, write `let { $left } = ...`; to compare, write `{ $left } == ...`
fn-or-compare = to define a function, write `fn { $left } = ...`; to compare, write `{ $left } == ...`
single-equals-sign = a single `=` belongs only in `let` and `fn`
range-has-two-dots = a range has two dots: `1..6`
zero-before-point = write a zero before the point: `0.5`
form-of-index-or-decimal = write `xs[1]` for a member of a list, or `0.5` for a decimal
missing-name = a name
form-after-dot = after `.` comes a field or a method, as in `3d6.count(6)`
caption-after-command = the caption goes after the command: `{ $shown } "caption": ...`
command-inside-brackets = `{ $shown }` is a command, and commands stand only at top level
give-command-a-line = give it a line of its own, outside all brackets
form-of-short-fn = write `fn name(x) = value`
leave-return-out = a block's value is its last line, so leave `return` out
leave-print-out = an expression on a line of its own is shown, so leave `{ $shown }` out
loop-is-a-function = a loop is a function that calls itself
form-of-query = write `{ $shown }(...)`, with brackets
form-of-braced-value = write `{ $shown } {"{"} ... {"}"}`, or name it: `let name = { $shown } {"{"} ... {"}"}`
line-outside-plan = this line belongs inside `plan {"{"} ... {"}"}`
cannot-start-statement = `{ $shown }` cannot start a statement like this

## The notations of other dice tools

explode-or-compare = to { $method } on those faces, write `{ $on_faces }`; to compare the sum, write `{ $on_sum }`
or-is-not = { $hint }; for "is not", write `{ $form }`
threshold-is-included = { $hint }. Roll20's `{ $sign }{ $limit }` includes { $limit }
threshold-is-ambiguous = `{ $marks }` after a die can be read in more than one way
anydice-keep = write `{ $dice }.{ $end }({ $count })` on a line of its own; no `output` is needed
anydice-explode = write `{ $dice }!`
anydice-output = an expression on a line of its own is shown: `3d6`, or `"caption": 3d6`
anydice-loop = write `table n in 1..5 {"{"} (n)d6 {"}"}`
anydice-notation = this is AnyDice's notation, which wolf spells differently
give-sides = give the number of sides: `{ $count }d6`, or `{ $count }d(sides)`
form-keep-highest = to keep the highest { $amount }, write `{ $dice }kh{ $amount }`
form-drop-lowest = to drop the lowest { $amount }, write `{ $dice }dl{ $amount }`
form-reroll = write `{ $dice }.reroll({ $amount })`
form-reroll-once = write `{ $dice }.reroll_once({ $amount })`
form-explode-or-multiply = to explode, write `{ $dice }!`; to multiply, write `{ $dice } * n`
form-of-dice-suffix = dice take `!`, `!!`, `kh`, `kl`, `dh` and `dl`, or methods such as `{ $dice }.count(>= 5)`
multiply-name = to multiply, write `{ $count } * { $name }`; a name cannot start with a digit
bcdice-successes = to count the dice that succeed, as BCDice does, write `{ $dice }.count({ $test })`
bcdice-added-dice = for BCDice's added dice, write `{ $dice }.explode({ $test }).count({ $test })`
bcdice-open-ended = for BCDice's open-ended dice, write `max({ $dice }!!)`
form-roll-and-keep = to roll { $count } and keep { $sides }, write `{ $count }d10!!kh{ $sides }`
form-of-exponent = write `{ $count } * 10^{ $sides }`
multiply-numbers = to multiply, write `{ $count } * { $sides }`
form-of-dice = dice are written `3d6`, and a name cannot start with a digit
unknown-number-or-die = `{ $word }` is not a number or a die that wolf knows
form-of-keep = to keep the highest dice, write `kh{ $count }`
no-space-in-dice = write `{ $count }{ $die }`, with no space
count-in-brackets = put the count in brackets, with no space after them: `(n){ $die }`

## What the grammar reads but the language does not have

name-like-a-die = `{ $shown }` is spelled like a die, so it cannot be a name
pick-name-unlike-a-die = pick another name, such as `my_{ $shown }`
second-given = there can be only one `given` here
join-conditions = join the conditions: `x given a and b`
form-of-step = for a step, write a list such as `[2 * n for n in 1..5]`
range-with-three-ends = a range has only two ends
split-comparison = write `{ $first } and { $second }`
name-the-middle = { $hint }; if the middle is a roll, name it with `let` first, so that it is rolled once
chained-comparison = comparisons cannot be chained
percent-before-bracket = `%` makes a percentage; for a remainder write `10 mod 3`, and to multiply write `*`
multiply-before-bracket = to multiply, write `*` before the bracket
form-of-varying-keep = to keep a number of dice that varies, write `.highest(n)` or `.lowest(n)`
bracket-after-non-function = only a function can be followed by `(`
second-else-in-branch = a `branch` can have only one `else`
else-takes-the-rest = `else` takes all the chance that is left; give the other arms weights

## Notations that wolf spells out

anydice-faces = write `dice({ $count }, [{ $faces }])`
bcdice-notation = this is BCDice's notation, which wolf spells differently
bcdice-power-table = write the power table's row for 2 to 12 as a list `row`, then `fn k() {"{"} let r = sum(2d6); row[r - 1] + if r >= { $critical } {"{"} k() {"}"} else {"{"} 0 {"}"} {"}"}`
bcdice-double-cross = for Double Cross, write `fn dx(n) {"{"} let p = (n)d10; let c = p.count(>= { $critical }); if c == 0 {"{"} max(p) {"}"} else {"{"} 10 + dx(c) {"}"} {"}"}`, then `dx({ $count })`
trailing-comma = this comma has nothing after it

## Text pasted from prose or Markdown

line-is-prose = this line reads as prose, not as wolf
make-it-a-comment = if it is only there for the reader, start it with `#`
dashes-are-minus-signs = these dashes are read as minus signs, which join the lines around them
bullet-is-a-minus-sign = this `-` is read as a minus sign, not as a bullet
remove-bullet = remove it if it is a bullet; to subtract, put it at the end of the line above
read-as-two-numbers = `{ $before },{ $after }` is read as two numbers

## Bytes that are no text

file-is-a-document = it is a formatted document or an archive, not plain text
file-is-damaged = it is { $encoding }, but line { $line } is damaged or in another encoding
file-is-not-text = it is not a text file
scenario-is-plain-text = a scenario is plain text, in a file such as `game.wolf`
save-as-utf8 = save it again as plain text in UTF-8
