//! Every operation on `f64`.

#![no_std]
#![no_main]

cases::float_cases!(f64, u64);
