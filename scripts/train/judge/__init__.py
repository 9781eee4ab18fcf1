"""The small fits that judge a rim, a disc or a ship by its named measurements."""
