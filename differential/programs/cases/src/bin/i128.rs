//! Every operation on `i128`.

#![no_std]
#![no_main]

cases::integer_cases!(operations: i128);
probe::cases!(operations::all);
