# A match on screen. A person who plays in the page is named "you".

match-title = { $title } · seed { $seed } · { $clock } clock
match-with-delay = { $title } · delay { $delay }
match-with-pace = { $title } · pace { $pace }×
match-with-speed = { $title } · speed { $speed }×
match-turn = turn { $turn }
player-name = { $name }

banner-winner = { $name } { $name ->
    [you] win
   *[other] wins
}
banner-hit-limit = Ended by the limit of { $hits } hits
banner-time-limit = Ended by the limit of { $seconds } s
banner-lines = { $lines } lines from { $pieces } pieces
banner-distance = { $percent }% of the way in { $seconds } s
some-of-all = { $some } of { $all }
seconds = { $seconds } s
