# Names that games declare and run files store, and what a game's questions and options say. They are English already.

label = { $text }
failure = { $key ->
    [off_menu] off menu
    [illegal_move] illegal move
    [step_limit] step limit
    [time_limit] time limit
    [memory_limit] memory limit
    [stack_limit] stack limit
    [output_limit] output limit
   *[other] { $key }
}
ending = { $ending }
title-drill = { $task } drill
title-sweep = { $task } sweep
question-text = { $text }
option-text = { $text }
