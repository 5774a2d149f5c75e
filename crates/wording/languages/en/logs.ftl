# One match, ask by ask.

log-warm-up = Warm-up
log-case = Answer { $id }, by { $players }, to the case on line { $line }, whose right answer is { $labels }: { $text }
log-position = Answer { $id }, position { $seed }: { $players } has a regret of { $regret }. Built-in players led up to the position.
log-match = Match { $id }, seed { $seed }: { $players }, { $scores }
log-unfinished = unfinished
log-best = best answer: { $answer }
log-note = note: { $note }
log-not-played = not played
log-failed = failed: { $failure }
log-control = control { $control }
log-plan = { $count } picks
log-picks = picks { $picks }
log-tick = tick { $tick }
log-decision = { $player }, { $channel } { $ask }{ $latency }: { $outcome }
log-state = reward { $reward }, state { $state }
log-request = request (part { $part }, attempt { $attempt }): { $request }
log-reply = reply ({ $facts }): { $reply }
log-no-reply = reply: none was stored
log-providers-failure = the provider's failure
log-answer = { $player }{ $latency }: { $outcome }
