//! One evening's state and its threads. Knows nothing of egui.
