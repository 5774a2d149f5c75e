# Labels that games declare and run files store. They are English already.

label = { $text }
ending = { $ending }
title-drill = { $task } drill
title-sweep = { $task } sweep
