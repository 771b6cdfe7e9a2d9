//! Every operation on `i64`.

#![no_std]
#![no_main]

cases::integer_cases!(operations: i64);
probe::cases!(operations::all);
