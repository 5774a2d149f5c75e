# Simulators.

condition-tick = { $time } a tick
caution-not-repeatable = The simulator is not repeatable: one seed and the same actions gave different episodes. So players did not meet the same luck on a seed, and it takes more seeds to tell them apart. `resume` starts an unfinished episode afresh and pays for it again, and `verify` and `video` cannot reproduce an episode.
caution-slow-simulator = The simulator could not keep real time, so the clock stood still for { $share } of it. That counted against no player.
caution-sweep-timeouts = Some of { $player }'s answers timed out, which lowers its result at every delay and so counts as poor judgement. Raise its `timeout=` for a fair split.

sweep-keeps-up-to = { $player } keeps { $share } of its lead over random up to a delay of { $delay }, but not at { $lost }.
sweep-keeps-throughout = { $player } keeps { $share } of its lead over random at every delay tried, up to { $delay }.
sweep-limit-uncertain = With this many seeds, the limit for { $player } could be anywhere from { $low } to { $high }.
sweep-no-lead = { $player } is not shown to beat random even at the shortest delay, so it has no lead to keep.
