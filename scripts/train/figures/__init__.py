"""Renders tables, games and evenings that nothing was trained on, and scores Driftwink on them."""
