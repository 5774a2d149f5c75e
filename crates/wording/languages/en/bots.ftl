# Bots and their contests.
