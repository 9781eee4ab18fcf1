//! The disk: atomic writes, locks, folders and recordings.
