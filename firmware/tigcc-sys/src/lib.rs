//! Raw ROM calls of the TI-89's operating system.

#![no_std]
