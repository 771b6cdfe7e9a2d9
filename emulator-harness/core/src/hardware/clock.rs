//! Times finer than a cycle, for oscillators that are not the processor's.

use super::Hardware;

/// A time or a period, in 2^-32 of a cycle.
pub(super) type Fine = u128;

pub(super) fn fine(cycle: u64) -> Fine {
    Fine::from(cycle) << 32
}

/// The first cycle at or after `time`.
pub(super) fn cycle(time: Fine) -> u64 {
    time.div_ceil(1 << 32) as u64
}

/// The period of an oscillator.
pub(super) fn period(hardware: Hardware, hz: f64) -> Fine {
    (f64::from(hardware.clock_hz()) / hz * fine(1) as f64) as Fine
}
