//! The game, exact and in integers. Sees no clock, file, camera or float.
