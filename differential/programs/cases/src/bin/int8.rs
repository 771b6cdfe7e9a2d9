//! Every operation on 8-bit integers.

#![no_std]
#![no_main]

cases::integer_cases!(unsigned: u8);
cases::integer_cases!(signed: i8);
probe::cases!(unsigned::all, signed::all);
