# Flags that messages name. In the page, fields.ftl puts the form's fields in their place.

-flag-clock-paused = --clock paused
-flag-clock-charged = --clock charged
-flag-clock = --clock
-flag-deadline = --deadline
-flag-delays = --delays
-flag-limit = --limit
-flag-max-calls = --max-calls
-flag-max-cost = --max-cost
-flag-pace = --pace
-flag-seeds = --seeds
-flag-seed = --seed
-flag-until-decided = --until-decided
-flag-label = --label
-flag-input = --input
-flag-keep-copies = --keep-copies
-flag-complete = --complete
-flag-clock-paused-quoted = `--clock paused`
-flag-clock-charged-quoted = `--clock charged`
-flag-deadline-quoted = `--deadline`
-flag-pace-quoted = `--pace`
flag-name = --{ $flag }
-flag-columns = --columns
-flag-sheet = --sheet
-flag-encoding = --encoding
-flag-rate = --rate
