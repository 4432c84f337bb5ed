## Starting and ending

crash =
    申し訳ありません。wolf が異常終了しました。スクリプトではなく、wolf の不具合です。
    スクリプトと以下の内容を、wolf の開発者にお知らせください。

    wolf { $version }（{ $system }）
    { $details }
too-little-memory-to-start = メモリが足りず、wolf を起動できません

## Files

page-would-replace-script = スクリプト { $file } をページで上書きしてしまいます
name-it-html = 出力先は .html で終わる名前にしてください
answers-would-replace-script = スクリプト { $file } を計算結果で上書きしてしまいます
name-it-otherwise = 出力先は `結果.txt` など、別の名前にしてください
output-not-written = { $file } には書き出していません。ここまでの結果は上のとおりです。
cannot-write-answers = 結果を書き出せません: { $why }
file-is-a-device = ファイルではなく、デバイスかパイプです
name-file-in-folder = 中のファイルを指定してください。assert をまとめて実行するなら `wolf test { $typed }` です
run-the-example = 付属のサンプルなら `wolf examples { $stem }` で実行できます
run-source-text = 式を直接実行するには `wolf -e "P(2d6 == 7)"` と入力します
no-scripts-in-folder = { $folder } には .wolf ファイルがありません
cannot-write = { $file } に書き込めません: { $why }

## Commands

files-before-command = `test` などのコマンドの前に、ファイルや `-e`、`-i` は書けません
put-command-first = `wolf test game.wolf` のように、コマンドを先に書いてください
run-example = `wolf examples 名前` で実行、`wolf examples 名前 --source` で中身を表示できます。
files-unfinished = 最後まで実行できなかったファイル: { $all } 個中 { $unfinished } 個。
files-checked = { $faulty ->
    [0] 誤りは見つかりませんでした（{ $all } ファイル）。
   *[other] 誤りのあるファイル: { $all } 個中 { $faulty } 個。
}
check-unfinished = 最後まで検査できませんでした。
lsp-broken = エディタからのメッセージを読み取れません: { $why }
lsp-broken-hint = `wolf lsp` はエディタから起動するためのコマンドです。端末では `wolf check ファイル` を使ってください
lsp-gave-up = 計算が重いため、入力中の検査を打ち切りました。`wolf check` なら最後まで検査できます

## Limits and progress

progress-stopping = この処理が終わりしだい停止します。もう一度 Ctrl-C を押すと、定義を捨てて wolf を終了します
stopped-by-ctrl-c = Ctrl-C で停止しました
time-limit-reached = 制限時間の { $seconds } 秒に達しました
allow-more-time = `--time-limit` で時間を延ばすか、まず小さい例で試してください
memory-limit-reached = メモリの上限 { $size } に達しました
allow-more-memory = `--max-memory` で上限を上げるか、まず小さい例で試してください
system-memory-reached = システムが定めるメモリの上限に達しました
raise-system-memory = `ulimit -v` で上限を上げるか、まず小さい例で試してください
progress-working = 計算中
progress-line = [{ $seconds } 秒] { $doing }

## The terminal

greeting = wolf { $version } です。`P(2d6 >= 10)`、`:examples`、`:help` を試してみてください。Ctrl-D で終了します。
cannot-read-terminal = 端末から入力を読めません: { $error }
terminal-not-utf8 = 端末から UTF-8 ではない文字が送られました
