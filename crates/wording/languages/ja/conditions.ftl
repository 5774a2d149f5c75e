# Conditions.
