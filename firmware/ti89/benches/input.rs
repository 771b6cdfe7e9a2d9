//! A step and a picture of a menu and of a line editor, small and large.

#![no_std]
#![no_main]

mod call;

use call::time;
use ti89::heap::{Buffer, OutOfMemory};
use ti89::input::{LineEditor, Menu};
use ti89::{Calculator, Frame, Key, Keys};

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let frame = &mut *Buffer::<Frame>::zeroed(&calc)?;
    let items = ["Potion of healing"; 200];
    for (count, step, draw) in [
        (3, "menu-step/small", "menu-draw/small"),
        (200, "menu-step/large", "menu-draw/large"),
    ] {
        let mut menu = Menu::new(&items[..count]).with_title("Shop");
        for _ in 0..16 {
            let down = Keys::NONE.with_pressed(Key::Down);
            time(step, &mut menu, down, Menu::step);
            time(draw, frame, menu, |frame, menu| menu.draw(frame));
        }
    }
    type_in::<8>(frame, "editor-step/small", "editor-draw/small");
    type_in::<80>(frame, "editor-step/large", "editor-draw/large");
    Ok(())
}

fn type_in<const N: usize>(frame: &mut Frame, step: &str, draw: &str) {
    let mut editor = LineEditor::<N>::new().with_title("Name");
    for _ in 0..N {
        let letter = Keys::NONE.with_pressed(Key::Digit7);
        time(step, &mut editor, letter, LineEditor::step);
        time(draw, frame, editor, |frame, editor| editor.draw(frame));
    }
}
