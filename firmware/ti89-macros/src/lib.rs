//! Macros of the ti89 engine.
