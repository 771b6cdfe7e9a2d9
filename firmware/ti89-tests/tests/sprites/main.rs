//! Every sprite routine against a plain per-pixel model.

#![no_std]
#![no_main]

mod collision;
mod drawing;
mod editing;
mod model;
