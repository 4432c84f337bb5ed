## `--help`. Its examples work in cmd.exe and PowerShell too, so they have no single quotes and no `>`.

usage-wolf = 人狼とダイスの確率を厳密に計算します
usage-files = 実行するスクリプト（1 つずつ別々に実行）。`-` は標準入力。省略すると対話モードを始めるか、パイプから読みます
usage-eval = このソースを実行します（最後のファイルの定義を使えます）
usage-interactive = 実行後に対話モードに入ります
usage-test = ファイルやフォルダの assert を実行し、成否を数えます
usage-test-paths = スクリプト、または .wolf ファイルを探すフォルダ
usage-check = ファイルやフォルダの誤りを、実行せずに調べます
usage-lsp = エディタ向けの言語サーバー（LSP）として、エラー表示・補完・ヘルプを提供します
usage-lsp-stdio = 標準入出力を使います（指定しなくても同じです）
usage-share = シナリオと計算結果を 1 枚の HTML ページにします
usage-share-file = スクリプト。`-` は標準入力
usage-output = 結果を標準出力ではなく、このファイルに書き出します
usage-examples = 付属のサンプルを一覧にするか、1 つを実行します
usage-examples-name = 実行するサンプル
usage-examples-source = 実行せずに、中身を表示します
usage-completions = シェルで wolf のオプションを補完するスクリプトを出力します
usage-completions-shell = シェルの種類
usage-format = 結果の形式
usage-lang = 結果とメッセージの言語 [既定値: 日本語環境では ja、それ以外は en]
usage-color = 色をつける条件
usage-depth = `explain` と `手順` をどこまで表示するか
usage-effort = `最善`・`手順`・`振り返り` の計算量の倍率（1 で約10秒）
usage-seed = `roll` と `simulate` の乱数を固定します
usage-time-limit = この秒数で計算を打ち切ります（対話モードでは入力ごと）
usage-max-memory = メモリがこの量を超えたら打ち切ります（500M、8G など）
usage-encoding = スクリプトの文字コード（shift_jis、euc-jp など） [既定値: UTF-8。読めなければ推測]
usage-help = ヘルプを表示します
usage-version = バージョンを表示します
usage-help-command = このヘルプか、指定したコマンドのヘルプを表示します
usage-heading = 使い方
usage-commands = コマンド
usage-arguments = 引数
usage-options = オプション
usage-with-default = { $help } [既定値: { $default }]
usage-with-values = { $help } [選択肢: { $values }]
usage-first-steps =
    はじめの一歩:
      wolf -e "P(2d6 >= 10)"                              ダイスの確率を厳密に求める
      wolf -e "odds(village {"{"} roster 4 村人, 人狼 {"}"})"     村勝率を求める
      wolf examples                                       付属のサンプルを一覧にする
      wolf examples gidora --source -o game.wolf          サンプルをコピーして書き換える
      wolf game.wolf                                      ファイルを実行する
      wolf                                                1 行ずつ試す（:help で説明）

    終了コード: 0 完了、1 assert の失敗、2 スクリプトや呼び出し方の誤り、3 上限に到達。

## A wrong call. In English, clap says these itself.

call-lacks-value = `{ $argument }` には値が必要です
call-invalid-value = `{ $argument }` に `{ $value }` は指定できません
call-unknown-argument = `{ $argument }` という引数はありません
call-lacks-argument = `{ $argument }` の指定が必要です
call-repeats-argument = `{ $argument }` は 1 回しか指定できません
call-unreadable = 引数を読み取れません
call-possible-values = 指定できる値: { $values }
call-try-help = 使い方は `--help` で確認できます

## The values of options

give-whole-number = 0 以上の整数を 19 桁までで指定してください
give-seconds = 30 や 0.5 のように、0 より大きい秒数を指定してください
give-size = 500M や 8G のように、0 より大きい量を指定してください
give-encoding = utf-8、utf-16、shift_jis、euc-jp、gbk、big5、euc-kr、windows-1252 などの文字コードを指定してください
