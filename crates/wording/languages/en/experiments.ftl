# What was measured, and with which prompt.
