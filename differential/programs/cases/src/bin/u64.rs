//! Every operation on `u64`.

#![no_std]
#![no_main]

cases::integer_cases!(operations: u64);
probe::cases!(operations::all);
