## Starting and ending

crash =
    Sorry, wolf has crashed. This is a fault in wolf, not in your script.
    Please report it to wolf's maintainers, with the script and these lines:

    wolf { $version } on { $system }
    { $details }
too-little-memory-to-start = there is too little memory for wolf to start

## Files

page-would-replace-script = the page would take the place of a script, { $file }
name-it-html = give it a name that ends in .html
answers-would-replace-script = the answers would take the place of a script, { $file }
name-it-otherwise = give it another name, such as `answers.txt`
output-not-written = Nothing was written to { $file }. The answers so far are above.
cannot-write-answers = cannot write the answers: { $why }
file-is-a-device = it is a device or a pipe
name-file-in-folder = name a file in it, or run its asserts with `wolf test { $typed }`
run-the-example = for the example that comes with wolf, run `wolf examples { $stem }`
run-source-text = to run source text, write `wolf -e "P(2d6 == 7)"`
no-scripts-in-folder = there are no .wolf files in { $folder }
cannot-write = cannot write { $file }: { $why }

## Commands

files-before-command = files, `-e` and `-i` cannot come before a command such as `test`
put-command-first = put the command first: `wolf test game.wolf`
run-example = Run one with `wolf examples NAME`, or read it with `wolf examples NAME --source`.
files-unfinished = Files that did not run to their end: { $unfinished } of { $all }.
files-checked = { $faulty ->
    [0] No mistakes found. Files checked: { $all }.
   *[other] Files with mistakes: { $faulty } of { $all }.
}
check-unfinished = The check did not reach its end.
lsp-broken = the editor's messages cannot be read: { $why }
lsp-broken-hint = `wolf lsp` is for an editor to start; at a terminal, use `wolf check FILE`
lsp-gave-up = this takes too much work to check while you type; `wolf check` goes on for longer

## Limits and progress

progress-stopping = stopping after this step; Ctrl-C again leaves wolf and its definitions
stopped-by-ctrl-c = stopped by Ctrl-C
time-limit-reached = the time limit of { $seconds } s was reached
allow-more-time = allow more with `--time-limit`, or try a smaller case first
memory-limit-reached = the memory limit of { $size } was reached
allow-more-memory = allow more with `--max-memory`, or try a smaller case first
system-memory-reached = the system's memory limit for this process was reached
raise-system-memory = raise it with `ulimit -v`, or try a smaller case first
progress-working = working
progress-line = [{ $seconds } s] { $doing }

## The terminal

greeting = wolf { $version }. Try `P(2d6 >= 10)`, `:examples` or `:help`. Ctrl-D leaves.
cannot-read-terminal = cannot read from the terminal: { $error }
terminal-not-utf8 = the terminal sent text that is not UTF-8
