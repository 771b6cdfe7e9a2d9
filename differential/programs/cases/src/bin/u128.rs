//! Every operation on `u128`.

#![no_std]
#![no_main]

cases::integer_cases!(operations: u128);
probe::cases!(operations::all);
