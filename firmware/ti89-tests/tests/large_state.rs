//! A program of its own, since all of a program's callbacks share the largest stack.

#![no_std]
#![no_main]

use core::hint::black_box;

use ti89::{Calculator, Step};

#[derive(Clone)]
struct Game([u8; 3072]);

fn new_game(seed: u8) -> Game {
    let mut game = Game([0; _]);
    (game.0.iter_mut().step_by(7)).for_each(|cell| *cell = seed);
    game
}

#[ti89::test]
fn a_step_can_replace_a_state_of_3_kb(calc: Calculator) {
    let restart = |game: &mut Game, step: &mut Step<Game>| {
        *game = black_box(new_game(game.0[0] + 1));
        step.quit();
    };
    let mut game = Game([0; _]);
    calc.display().run(&mut game, restart, |_, _, _| {});
    assert_eq!(game.0[6..8], [0, 1]);
}
