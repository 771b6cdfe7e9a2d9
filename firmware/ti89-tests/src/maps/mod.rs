//! Maps on a PC, against models that work a pixel at a time.

mod drawing;
mod moving;
