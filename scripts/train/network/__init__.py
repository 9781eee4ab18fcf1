"""The network that finds ships, terrain and arms, and gives a second opinion on counters."""
