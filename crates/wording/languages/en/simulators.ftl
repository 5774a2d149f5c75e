# Simulators.
