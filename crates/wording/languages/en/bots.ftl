# Bots and their contests.

bots-slow-engine = Up to { $moves } bot moves may take minutes on QuickJS. { $advice }
bots-choose-deno = `--engine deno` is many times faster.
bots-install-deno = Deno is many times faster, and is used if version 2.8 or later is on PATH: see https://deno.com, or `pip install "shotclock[deno]"`.
bots-forfeits = { $bot } forfeited { $forfeits } of { $games } { $games ->
    [one] game
   *[other] games
} ({ $causes }), and keeps the points that it had by then.
bots-no-champion = There is no champion, since every bot forfeited every game before it scored.
bots-causes = { $first }, { $next }
bots-cause = { $failure ->
    [illegal_move] illegal move
    [threw] error
    [unplayable] cannot play
    [step_limit] step limit
    [time_limit] time limit
    [memory_limit] memory limit
    [stack_limit] stack limit
   *[output_limit] output limit
}
