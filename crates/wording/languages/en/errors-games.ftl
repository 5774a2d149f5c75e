# Errors of games, their settings and their replays.

png-not-png = it is not a PNG file
png-too-large = it is over the limit of { $longest_side } pixels a side
game-lacks = { $game } { $capability ->
    [Solver] has no solver, so `cpu` cannot play it and it has no drills
    [Rollouts] cannot value a position, so it has no drills
    [Drawing] has no picture, so it cannot be watched or filmed
    [HumanControl] has no controls, so a person cannot play it
   *[Coaching] has no plan for a coach to revise
}
setting-out-of-range = `{ $key }` ({ $help }) takes a whole number from { $min } to { $max }, not `{ $text }`
replay-other-rules = it was played under { $game } rules version { $stored }, and this build has version { $current }
replay-diverged = its inputs do not fit the game, from input { $input } on
replay-wrong-clock = its inputs did not land when the run's clock would land them, from input { $input } on
tetris-bad-move = `{ $answer }` is not a move from r0x0 to r3x9
hockey-answered-twice = `{ $earlier }` and `{ $id }` answer the same question; keep one
viewer-no-match = there is no match to show
viewer-wrong-seats = { $game } has { $seats } seats, but { $players } players were given
video-no-ffmpeg = video needs ffmpeg, which did not start ({ $why }); install it (apt install ffmpeg, brew install ffmpeg, winget install ffmpeg); a .png needs none
video-no-encoder = the ffmpeg on the PATH has no { $encoder } encoder; install a full build
video-ffmpeg-failed = ffmpeg failed ({ $status }): { $why }
video-no-reason = it gave no reason
video-bad-extension = { $path } must end in .mp4, .gif or .png
video-cannot-write = cannot write { $out }: { $why }
video-stopped = { $why }, so { $out } was not written
colours-bad-file = { $file }: { $why }; write each line as "NAME" = "#d97757"
colours-bad-colour = `{ $hex }` is not a colour
video-no-font = Japanese pictures need a Japanese font, and this system has none; install one, such as Noto Sans CJK (fonts-noto-cjk on Debian), or give --lang en
video-bad-simulator = a video needs a simulator that renders and is repeatable; leave out --record
video-no-matches = drills and cases have single decisions and no matches to film; see them with `shotclock serve` or `report --html`
video-unfinished = { $why }. The run is safe; make the rest of the videos with `{ $again }`
video-no-match = the run has no finished match { $id }; `{ $listing }` lists them
video-bad-folder = cannot write in the folder { $folder }: { $why }
video-exists = { $out } already exists; choose another --out
video-not-solo = only solo matches go side by side; give one { $task } match
video-other-seeds = matches { $first } and { $other } are on different seeds; give one seed's
video-too-many = at most { $most_fields } matches fit; list some from { $first } to { $last }
video-no-goal = there is no goal { $number }: this match has { $goals } { $goals ->
    [one] goal
   *[other] goals
}, counted from 1
video-png-to = a .png is one frame; choose it with --at, and leave out --to
video-too-late = the whole video lasts { $seconds } s; start before that
video-backwards = --to must be later than --from
video-bad-time = give a time such as 2.5s or 1m30s
video-bad-speed = give a number from 0.05 to 1000
video-bad-episode = match { $id } cannot be shown: { $why }
video-no-replay = it has no replay
video-unscheduled = it is not on the run's schedule
