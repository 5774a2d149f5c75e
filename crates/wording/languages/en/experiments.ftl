# What was measured, and with which prompt.

conditions-origin = Begun on { $date } with Shotclock { $version }
difference-is-prompt = { $players } are one model with the same options, so the difference between them is the prompt.
difference-is-reason = { $players } are one model with one prompt, so the difference between them is giving a reason first.
difference-is-day = { $players } are one model with the same options, called on different days, so any difference that is more than chance is drift.
caution-different-days = The players' latencies were measured on different days ({ $days }), so they met different loads.
newcomer-incomplete = { $player } is incomplete: it has finished { $finished } of { $seeds }, and joins the standings when it has caught up.

table-measured = What was measured
table-incomplete = Incomplete
column-asked-for = Asked for
column-options = Options
column-prompt = Prompt
column-measured-on = Measured on
column-finished = Finished
cell-too-late = (late)
