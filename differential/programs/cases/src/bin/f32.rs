//! Every operation on `f32`.

#![no_std]
#![no_main]

cases::float_cases!(f32, u32);
