## Lists

list-comma = 、
list-and = と
list-and-last = と
list-or = か
list-or-last = か

## Limits. Each `limit-` entry is what is counted, as `past-limit` takes it.

past-limit = { $what }が上限の { $most } を超えています
limit-source-bytes = ソースのバイト数
limit-nesting = 入れ子の深さ
limit-call-depth = 呼び出しの深さ
limit-digits = 数の桁数
limit-pool-dice = 一度に振るダイスの個数
limit-list-length = リストの長さ
limit-seats = 村の人数
limit-outcomes = 同時に扱う結果の数
limit-value-depth = 値の入れ子の深さ

## Hints that any layer may give

did-you-mean = `{ $word }` の間違いではありませんか？
