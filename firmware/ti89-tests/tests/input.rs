//! Menus and typing, from the key matrix to the screen.

#![no_std]
#![no_main]

use ti89::input::{LineEditor, Menu};
use ti89::test::assert_picture;
use ti89::{Calculator, Frame, Rect, Shade};

fn typed(calc: &Calculator, expected: &str) {
    let mut editor = LineEditor::<50>::new();
    assert_eq!(editor.run(&mut calc.display(), |_| ()), Some(expected));
}

#[ti89::test(
    seconds = 30,
    keys = "wait:0.5 = ( ) , / | 7 8 9 * ee 4 5 6 - sto 1 2 3 t plus 0 . x y z negate shift = \
            shift+( alpha 0 1 2 3 4 5 6 7 8 9 9 backspace enter"
)]
fn a_ti89_types_what_its_keys_say(calc: Calculator) {
    typed(&calc, "abcdefghijklmnopqrstuvwxyz AB0123456789");
}

#[ti89::test(
    seconds = 30,
    keys = "wait:0.5 a b c d e f g h i j k l m n o p q r s t u v w x y z space shift a \
            shift+b 0 1 2 3 4 5 6 7 8 9 9 backspace f8 sin theta enter"
)]
#[ignore = "needs --model v200"]
fn a_qwerty_model_types_what_its_keys_say(calc: Calculator) {
    typed(&calc, "abcdefghijklmnopqrstuvwxyz AB0123456789");
}

#[ti89::test(keys = "wait:0.5 down down 2nd down:1.5 enter esc")]
fn a_menu_returns_each_choice(calc: Calculator) {
    let (mut menu, mut display) = (Menu::new(&["item"; 12]), calc.display());
    let choices = [(); 3].map(|()| menu.run(&mut display, |_| ()));
    assert_eq!(choices, [Some(2), Some(11), None]);
}

#[ti89::test]
fn dialogs_scroll_inside_their_boxes(calc: Calculator) {
    assert_picture(&calc, "tests/pictures/dialogs.png", |frame: &mut Frame| {
        frame.clear(Shade::Light);
        Menu::new(&["Yes", "No"]).with_title("Sure?").draw(frame);
        let items = ["One", "Two", "Three is too long", "Four", "Five"];
        let menu = Menu::new(&items).with_selected(3);
        menu.with_rect(Rect::new(3, 3, 52, 32)).draw(frame);
        let editor = LineEditor::<60>::new().with_text("The start of this line is out of view");
        editor.with_rect(Rect::new(9, 80, 131, 12)).draw(frame);
    });
}
