"""Renders tables strewn with labelled things, and photographs them as cameras would."""
