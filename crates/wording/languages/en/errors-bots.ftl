# Errors of bots, their files and their sandboxes.

sandbox-unmeasurable = its memory and time cannot be measured on this system
program-open-quote = the command has a missing closing quote
program-curly-quotes = the command has curly quotes, which do not group words; type straight ones
program-empty = give a command, such as `{ $example }`
program-no-folder = cannot use the folder { $folder }: { $why }; give the command from where the run began
program-not-found = cannot find the program `{ $name }`; install it, or give the path of an executable file, such as ./{ $name }
template-cannot-start = cannot start the process that runs { $name }: { $why }
template-memory = { $name } takes over { $megabytes } MB; look for a text or a list that keeps growing
template-time = { $name } runs for over { $seconds } s on one ask
template-crashed = { $name } crashed Jinja; look for very deep nesting, or a value that holds itself
template-ended = the process that runs { $name } was ended from outside
template-too-long = { $name } writes over { $size } MiB
engine-cannot-start = cannot start the engine `{ $engine }`: { $why }
engine-no-deno = it is not on PATH; install Deno 2.8 or later (https://deno.com), or give `--engine quickjs`
engine-ended = a bot's engine was ended from outside: { $words }
bot-memory = it took over { $size } MB
bot-time = one move took over { $time } s
bot-crashed = it crashed the engine: { $words }
bot-endless-log = it logged without end
bot-steps = one move took over { $millions } million steps
bot-wrong-game = a bot plays only { $game }
bot-at = { $place }: { $why }
bot-while-loading = { $why }, while loading
bot-sample-scores-nothing = { $why }; this sample scores 0
bots-and-next = { $first }; and { $next }
bots-unplayable = { $count } { $count ->
    [one] bot
   *[other] bots
} cannot play; fix or leave out { $reasons }
bots-folder-named = a folder takes no name, since each bot is named after its file
bots-folder-unreadable = cannot read { $folder }: { $why }
bots-folder-empty = { $folder } holds no bot; a bot is a .js, .md or .txt file
bot-no-file = give its file, as in `bot:mine.js`
write-bad-prompt = { $name } holds no prompt in UTF-8; save it in that encoding
write-not-chat = it writes no text; use a chat model
write-same-file = two players would write { $path }; rename one
write-not-ours = player `{ $player }`: { $path } was not written by this model and is never overwritten; choose another --out or another name
write-cannot-save = cannot write { $path }: { $why }; the reply is safe in the journal
bot-tampered = it broke the built-ins that host it
host-unshowable = a value that cannot be shown
host-no-function = it defines no function `{ $text }`
host-no-score = it defines no `calculateScore`, and plays without one
host-unsettled = findBestMove returned a promise that never settles
host-no-move = findBestMove returned { $text }, not whole numbers {"{"}x, r{"}"}
bot-misfit = the { $piece } piece does not fit at x={ $x }, r={ $r }
bot-unparsable = it could not be parsed
bot-no-code = it has no JavaScript that defines `{ $main }`
bot-only-thought = it has no JavaScript that defines `{ $main }` outside the model's thinking
bot-too-much-prose = it has too much text that is not code; keep only the code
bot-imports = it imports a module, and a bot has none to import
bot-awaits = it has an `await` outside any function
bot-nested = its brackets nest more than { $max_nesting } deep
