# Errors of the commands and the server.

simulator-flag-unused = --simulator is for a stored run; give a new run "sim:COMMAND" in place of a game
check-one-task = check one game or simulator at a time
check-simulator-failed = the simulator failed the check
html-exists = { $path } exists and is not a Shotclock report; choose another name
page-exists = { $path } already exists; choose another --out
prompt-no-request = built-in players are sent no request; name a model or a program
chart-cannot-save = cannot save a chart in { $folder }: { $why }
server-unknown-key = that is not the name of a provider's key
server-upload-name = give the file's name without a folder
server-upload-size = an upload may have at most { $mebibytes } MiB; give a larger file to `shotclock run`
server-no-token = cannot make a token: { $why }
server-other-address = this server answers only to its own address
server-other-page = this server answers only to its own page
server-needs-token = open the address that `shotclock serve` printed, with its token
server-no-simulators = a simulator is a program
server-one-task = give either `game` or `cases`
server-untrusted = { $need }, which only the command line may allow
server-no-video = cannot make the video: { $why }
server-no-run = there is no such run
server-upload-gone = the server keeps only the last { $max_uploads } uploads; choose the file again
server-not-in-play = match { $id } is not in play
cannot-print = cannot print: { $why }
server-no-match = there is no match { $id }
html-other-positions = this build has other positions than this drill, so it cannot replay them under another deadline; leave out --html or { -flag-deadline }
server-cannot-listen = cannot serve on 127.0.0.1: { $why }; try another --port
verify-faults = { $faults } of { $matches } did not verify
stopped-early = stopped early: { $why }. Go on with { $again }.
go-on-with-cap = { $again } and a higher { $flag }
go-on-adding = `shotclock resume { $path } --add PLAYER` (no player was added)
go-on-dropping = `shotclock resume { $path }`, or without that player by adding `--drop { $name }`
go-on-resuming = `shotclock resume { $path }`
go-on-again = the same command
check-players-failed = { $count } { $count ->
    [one] player
   *[other] players
} failed the check
