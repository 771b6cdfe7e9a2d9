//! Drawing as the eye sees it, against the reference pictures that the PC's tests use too.

#![no_std]
#![no_main]

use ti89::Calculator;
use ti89_tests::charts;

#[ti89::test]
fn fades(calc: Calculator) {
    charts::assert_fades(&calc);
}

#[ti89::test]
fn one_of_each(calc: Calculator) {
    charts::assert_sampler(&calc);
}
