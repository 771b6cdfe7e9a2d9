//! A TI-89 emulator that is stricter than the hardware.
