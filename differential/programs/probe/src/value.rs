//! Values that can be reported: each number becomes one big-endian record.

use core::cmp::Ordering;

use crate::side::record;

/// Something that [`out`](crate::out) can report.
pub trait Value {
    /// Sends the value's records.
    fn emit(&self);
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Value for $integer {
            #[inline(always)]
            fn emit(&self) {
                #[inline(never)]
                fn send(value: $integer) {
                    record(&value.to_be_bytes());
                }
                send(*self);
            }
        }
    )*};
}
integers!(u8, i8, u16, i16, u32, i32, u64, i64, u128, i128);

macro_rules! through {
    ($($from:ty: $value:ident => $to:expr;)*) => {$(
        impl Value for $from {
            #[inline]
            fn emit(&self) {
                let $value = *self;
                $to.emit();
            }
        }
    )*};
}
through! {
    bool: value => value as u8;
    char: value => value as u32;
    usize: value => value as u32;
    isize: value => value as i32;
    Ordering: value => value as i8;
    // Rust leaves the bits of a computed NaN open.
    f32: value => if value.is_nan() { u32::MAX } else { value.to_bits() };
    f64: value => if value.is_nan() { u64::MAX } else { value.to_bits() };
}

impl Value for () {
    fn emit(&self) {}
}

impl Value for str {
    fn emit(&self) {
        self.len().emit();
        self.as_bytes().chunks(256).for_each(record);
    }
}

impl<T: Value + ?Sized> Value for &T {
    fn emit(&self) {
        (**self).emit();
    }
}

impl<T: Value> Value for [T] {
    fn emit(&self) {
        self.len().emit();
        self.iter().for_each(T::emit);
    }
}

impl<T: Value, const N: usize> Value for [T; N] {
    fn emit(&self) {
        self.iter().for_each(T::emit);
    }
}

impl<T: Value> Value for Option<T> {
    fn emit(&self) {
        self.is_some().emit();
        self.iter().for_each(T::emit);
    }
}

impl<T: Value, E: Value> Value for Result<T, E> {
    fn emit(&self) {
        match self {
            Ok(value) => (true, value).emit(),
            Err(error) => (false, error).emit(),
        }
    }
}

macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        #[allow(non_snake_case)]
        impl<$first: Value, $($rest: Value),*> Value for ($first, $($rest),*) {
            #[inline]
            fn emit(&self) {
                let ($first, $($rest),*) = self;
                $first.emit();
                $($rest.emit();)*
            }
        }
        tuples!($($rest)*);
    };
}
tuples!(A B C D E F G H);
