# What the page says in place of the command line's flags.

-flag-clock-paused = the paused clock
-flag-clock-charged = the charged clock
-flag-clock = “Clock”
-flag-deadline = “Deadline”
-flag-delays = “Delays”
-flag-limit = “Number of cases”
-flag-max-calls = “Call cap”
-flag-max-cost = “Spend cap”
-flag-pace = “Pace”
-flag-seeds = “Seeds”
-flag-seed = “First seed”
-flag-until-decided = “until decided”
-flag-label = “Columns with the right answers”
-flag-open = “The models write the value”
-flag-current = “Player in use today”
-flag-parts = “Parts to compare”
-flag-input = “Columns that the models see”
-flag-keep-copies = “Count identical rows as separate cases”
-flag-complete = “Complete the models that were cut short”
-flag-clock-paused-quoted = { -flag-clock-paused }
-flag-clock-charged-quoted = { -flag-clock-charged }
-flag-deadline-quoted = { -flag-deadline }
-flag-pace-quoted = { -flag-pace }

flag-name = { $flag ->
    [limit] { -flag-limit }
    [max-calls] { -flag-max-calls }
    [max-cost] { -flag-max-cost }
   *[seeds] { -flag-seeds }
}
flag-invalid = { $option ->
    [deadline] { -flag-deadline }
    [delays] { -flag-delays }
    [limit] { -flag-limit }
    [max-calls] { -flag-max-calls }
    [max-cost] { -flag-max-cost }
    [pace] { -flag-pace }
    [rate] { -flag-rate }
    [margin] “Margin”
    [require] “Requirements”
    [weight] “Weights”
    [seeds] { -flag-seeds }
    [seed] { -flag-seed }
   *[other] `{ $option }`
}: { $why }

# The page refuses a key for an address of the user's own, so it must not advise one.
key-not-sent = no key goes to a `url` of your own unless you name it: add (on the command line only) `key_env={ $example }`
-flag-columns = “Column names”
-flag-sheet = “Sheet”
-flag-encoding = “Encoding”
-flag-rate = “Cases a second”
key-missing = { $unset }; enter it under “Models” at the top of this page
