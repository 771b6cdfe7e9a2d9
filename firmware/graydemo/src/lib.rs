//! Metaballs and sprite effects in four grays.

#![no_std]
#![forbid(unsafe_code)]

pub mod scenes;
