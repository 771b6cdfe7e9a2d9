//! Every operation on 32-bit integers.

#![no_std]
#![no_main]

cases::integer_cases!(unsigned: u32);
cases::integer_cases!(signed: i32);
probe::cases!(unsigned::all, signed::all);
