//! Annotated pictures and printable cards, as bytes.
