"""The small fit that judges a traced rim by its named measurements."""
