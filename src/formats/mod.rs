//! Scenarios, saves, tables and reports: bytes in, bytes out. Never touches the disk.
