//! A scene that panics if a step ever falls where it must not.

use alloc::{boxed::Box, vec::Vec};
use core::{
    hint::black_box,
    sync::atomic::{AtomicBool, AtomicU16, Ordering::Relaxed},
};

use ti89::{Calculator, Display, Step, critical_section, storage::Variable};

const SAVE: Variable = Variable::new("probed", "TEST", 1);

/// Equal outside a critical section.
static TWINS: [AtomicU16; 2] = [const { AtomicU16::new(0) }; 2];
static ADDITIONS: AtomicU16 = AtomicU16::new(0);
static DONE: AtomicBool = AtomicBool::new(false);

/// The callback frees the boxes, and the loop's copy allocates them between the two counts.
#[derive(Clone)]
#[expect(clippy::vec_box)]
struct Game(u16, Vec<Box<u8>>, u16);

fn count_twins() {
    for twin in &TWINS {
        twin.store(black_box(twin).load(Relaxed) + 1, Relaxed);
    }
}

fn step(game: &mut Game, step: &mut Step<Game>) {
    assert!(TWINS[0].load(Relaxed) == TWINS[1].load(Relaxed));
    count_twins();
    ADDITIONS.fetch_add(1, Relaxed);
    game.0 += 1;
    game.1.pop();
    game.2 += 1;
    if DONE.load(Relaxed) {
        step.quit();
    }
}

pub fn play(calc: &Calculator, display: &mut Display) {
    let mut game = Game(0, (0..8).map(Box::new).collect(), 0);
    let mut pictures = 0;
    display.set_period(1);
    display.run(&mut game, step, |game, _, _| {
        assert!(game.0 == game.2);
        critical_section::with(|_| count_twins());
        ADDITIONS.fetch_add(1, Relaxed);
        assert!(SAVE.save(calc, &game.0.to_be_bytes()).is_ok());
        pictures += 1;
        DONE.store(pictures >= 2, Relaxed);
    });
    for count in [&TWINS[0], &TWINS[1], &ADDITIONS] {
        assert!(count.load(Relaxed) == game.0 + pictures);
    }
}
