## Reading files

cannot-read = { $file } を読めません: { $why }
cannot-read-this-file = このファイルを読めません: { $why }
encoding-guessed = { $file } は UTF-8 ではないため、{ $encoding } として読みました
name-the-encoding = 文字化けしていたら `--encoding` で文字コードを指定してください。UTF-8 で保存し直せば、この警告は出ません
file-not-found = そのようなファイルやフォルダはありません
file-is-a-folder = ファイルではなくフォルダです
file-disk-full = ディスクに空きがありません
file-permission-denied = アクセスが許可されていません
file-not-a-folder = パスの途中がフォルダではありません
file-system-read-only = 書き込み禁止のディスクです
file-too-large = ファイルが大きすぎます
no-files-to-use = ここでは、ほかのファイルを `use` できません
paste-definitions = 代わりに、そのファイルの定義をここに貼りつけてください
use-cycle = ファイルの `use` が循環しています: { $files }
move-shared-definitions = 共通の定義を、どのファイルも `use` しない別のファイルに移してください
use-reads-wolf-files = `use` で読めるのは .wolf ファイルだけです。{ $file } は読めません
give-whole-file-name = `use "roles.wolf"` のように、拡張子まで書いてください

## The REPL

command-needs-file = `:{ $word }` にはファイル名が必要です
form-of-file-command = `:{ $word } game.wolf` のように書きます
command-takes-nothing = `:{ $word }` の後には何も書けません
the-commands-are = コマンドは :{ $commands } です
no-such-command = { $command } というコマンドはありません
the-examples-are = サンプルは { $names } です
no-such-example = { $name } というサンプルはありません
nothing-defined = まだ何も定義されていません。`let x = d6` と入力してみてください。
definitions-forgotten = すべての定義を消しました。
run-example-in-repl = `:examples 名前` で実行できます。その後 `:list` で定義を確認できます。
nothing-to-save = 保存するものがまだありません
save-to-replace = 上書きするには `:save! { $typed }` と入力します
file-exists = { $file } はすでにあります
saved-to = { $file } に保存しました。
entry-name = 入力 { $number }
line-goes-on = この行は上の入力の続きとして、あわせて実行し直します。
line-stands-alone = この行は単独の式として読みました。ファイルの中では上の行の続きになります
end-line-with-operator = 次の行に続けるには、演算子を行の末尾に書いてください
no-such-help = { $name } のヘルプはありません
help-lists-topics = `:help` だけを入力すると、項目の一覧が出ます
