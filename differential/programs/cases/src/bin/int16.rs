//! Every operation on 16-bit integers.

#![no_std]
#![no_main]

cases::integer_cases!(unsigned: u16);
cases::integer_cases!(signed: i16);
probe::cases!(unsigned::all, signed::all);
