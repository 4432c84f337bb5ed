## Reading files

cannot-read = cannot read { $file }: { $why }
cannot-read-this-file = cannot read this file: { $why }
encoding-guessed = { $file } is not in UTF-8, and was read as { $encoding }
name-the-encoding = if names look garbled, give the right encoding with `--encoding`; or save the file as UTF-8
file-not-found = there is no such file or folder
file-is-a-folder = it is a folder
file-disk-full = the disk is full
file-permission-denied = permission denied
file-not-a-folder = not a directory
file-system-read-only = read-only file system
file-too-large = file too large
no-files-to-use = there are no other files here to `use`
paste-definitions = paste that file's definitions in its place
use-cycle = these files use each other in a cycle: { $files }
move-shared-definitions = move the definitions that they share into a file that uses none of them
use-reads-wolf-files = `use` reads only .wolf files, and { $file } is not one
give-whole-file-name = give the file's whole name, as in `use "roles.wolf"`

## The REPL

command-needs-file = `:{ $word }` needs a file
form-of-file-command = write `:{ $word } game.wolf`
command-takes-nothing = `:{ $word }` takes nothing after it
the-commands-are = the commands are :{ $commands }
no-such-command = there is no command { $command }
the-examples-are = the examples are { $names }
no-such-example = there is no example called { $name }
nothing-defined = Nothing is defined yet. Try `let x = d6`.
definitions-forgotten = All definitions are forgotten.
run-example-in-repl = Run one with `:examples NAME`; then `:list` shows what it defined.
nothing-to-save = there is nothing to save yet
save-to-replace = to replace it, write `:save! { $typed }`
file-exists = { $file } is there already
saved-to = Saved to { $file }.
entry-name = entry { $number }
line-goes-on = This line goes on from the entry above, which is run again with it.
line-stands-alone = this line is read on its own; in a file it would go on from the line above
end-line-with-operator = to go on to the next line, end a line with the operator
no-such-help = there is no help on { $name }
help-lists-topics = `:help` alone lists the topics
