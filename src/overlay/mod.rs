//! What is drawn over the table, as plain shapes in table space. Knows nothing of egui.
