## `--help`. Its examples work in cmd.exe and PowerShell too, so they have no single quotes and no `>`.

usage-wolf = Exact odds for Werewolf villages and tabletop dice
usage-files = Scripts to run, each on its own; `-` is standard input. With none, wolf starts the REPL or reads a pipe
usage-eval = Run this source, with the definitions of the last file
usage-interactive = Stay in the REPL afterwards
usage-test = Run the asserts of files and folders, and count them
usage-test-paths = Scripts, or folders to search for .wolf files
usage-check = Find the mistakes of files and folders without running them
usage-lsp = Serve an editor with errors, completion and help, by the Language Server Protocol
usage-lsp-stdio = Use standard input and output, as it always does
usage-share = Write a scenario and its answers as one HTML page
usage-share-file = The script; `-` is standard input
usage-output = Write the answers to this file, not to standard output
usage-examples = List the scenarios that come with wolf, or run one
usage-examples-name = The example to run
usage-examples-source = Print its text and do not run it
usage-completions = Print the script that makes a shell complete wolf's options
usage-completions-shell = The shell
usage-format = The form of answers
usage-lang = The language of answers and messages [default: ja under a Japanese locale, otherwise en]
usage-color = When to use colour
usage-depth = How far `explain` and `strategy` go before they fold the rest
usage-effort = Multiplies the work of `advise`, `strategy` and `review`; 1 is about ten seconds
usage-seed = Fix the outcomes of `roll` and `simulate`
usage-time-limit = Stop after this long; in the REPL, for each entry
usage-max-memory = Stop past this much memory, such as 500M or 8G
usage-encoding = The encoding of scripts, such as shift_jis or gbk [default: UTF-8, or else a guess]
usage-help = Print help
usage-version = Print version
usage-help-command = Print this message or the help of the given subcommand(s)
usage-heading = Usage
usage-commands = Commands
usage-arguments = Arguments
usage-options = Options
usage-with-default = { $help } [default: { $default }]
usage-with-values = { $help } [possible values: { $values }]
usage-first-steps =
    First steps:
      wolf -e "P(2d6 >= 10)"                              the exact chance of a roll
      wolf -e "odds(village {"{"} roster 4 villager, wolf {"}"})" the town's chance in a village
      wolf examples                                       list the scenarios that come with wolf
      wolf examples gidora --source -o game.wolf          copy one to edit
      wolf game.wolf                                      run it
      wolf                                                try things line by line; :help is there

    Exit status: 0 done, 1 an assert failed, 2 a mistake in the script or the call, 3 a limit was reached.

## A wrong call. In English, clap says these itself.

call-lacks-value = a value is required for `{ $argument }`
call-invalid-value = invalid value `{ $value }` for `{ $argument }`
call-unknown-argument = unexpected argument `{ $argument }`
call-lacks-argument = `{ $argument }` is required
call-repeats-argument = `{ $argument }` cannot be used multiple times
call-unreadable = the arguments cannot be read
call-possible-values = possible values: { $values }
call-try-help = for more information, try `--help`

## The values of options

give-whole-number = give a whole number from 0 up, of at most 19 digits
give-seconds = give a number of seconds above zero, such as 30 or 0.5
give-size = give a size above zero, such as 500M or 8G
give-encoding = give an encoding such as utf-8, utf-16, shift_jis, euc-jp, gbk, big5, euc-kr or windows-1252
