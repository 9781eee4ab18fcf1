//! From sightings to moves and questions. Sees no pixels.
