# Why each player won or lost.
