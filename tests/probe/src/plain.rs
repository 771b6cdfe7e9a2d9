//! The plain loop.

use ti89::{Calculator, Display, Key, channel, storage::Variable};

use crate::{bars, spin};

pub fn count_steps(display: &mut Display, drawing: u16) {
    let mut steps = 0u16;
    loop {
        for _ in display.steps() {
            steps += 1;
            channel::result(&steps.to_be_bytes());
        }
        display.show(|frame| {
            bars(frame);
            spin(drawing);
        });
    }
}

/// A picture takes about 20 steps.
pub fn log_keys(display: &mut Display) {
    loop {
        display.steps().for_each(crate::log_keys);
        display.show(|_| (0..4).for_each(|_| spin(u16::MAX)));
    }
}

fn menu(display: &mut Display) -> u8 {
    let mut choice = 0;
    loop {
        for keys in display.steps() {
            choice += u8::from(keys.pressed(Key::Down));
            if keys.pressed(Key::Enter) {
                return choice;
            }
        }
    }
}

/// Pictures are slow, so that the menu opens and closes in the middle of a backlog.
pub fn play(calc: &Calculator, display: &mut Display) {
    const SAVE: Variable = Variable::new("probed", "TEST", 1);
    loop {
        for keys in display.steps() {
            if keys.pressed(Key::Enter) {
                let choice = menu(display);
                channel::result(&[choice, SAVE.save(calc, &[choice]).is_ok().into()]);
            }
            if keys.pressed(Key::Escape) {
                return;
            }
        }
        display.show(|frame| {
            bars(frame);
            (0..3).for_each(|_| spin(u16::MAX));
        });
    }
}
