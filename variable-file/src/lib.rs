//! Reads and writes TI-89 variable files.
