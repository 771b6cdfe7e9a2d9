use std::vec::Vec;

use ti89::math::Random;

use super::*;
use crate::scenes::aquarium::PAIRS;

fn wait(demo: &mut Demo, steps: u16) {
    for _ in 0..steps {
        assert!(demo.advance(&Keys::NONE, Counts::default()));
    }
}

/// Taps `key`, and waits for any fade. False if that quit.
fn tap(demo: &mut Demo, key: Key) -> bool {
    let goes_on = demo.advance(&Keys::NONE.with_pressed(key), Counts::default());
    wait(demo, 6);
    goes_on
}

fn page(demo: &Demo) -> (Id, bool) {
    (demo.page.scene, demo.page.is_menu)
}

#[test]
fn digits_work_from_every_scene_and_from_the_menu() {
    let mut demo = Demo::default();
    assert_eq!(page(&demo), (Id::Metaballs, false));
    for (from, to) in (1..=COUNT).flat_map(|from| (1..=COUNT).map(move |to| (from, to))) {
        for through_menu in [false, true] {
            tap(&mut demo, Key::DIGITS[from]);
            if through_menu {
                tap(&mut demo, Key::Escape);
            }
            tap(&mut demo, Key::DIGITS[to]);
            assert_eq!(
                (demo.page.scene as usize + 1, demo.page.is_menu),
                (to, false)
            );
        }
    }
    for &spare in Key::DIGITS[COUNT + 1..].iter().chain(&[Key::Digit0]) {
        tap(&mut demo, spare);
    }
    assert_eq!(page(&demo), (IDS[COUNT - 1], false));
}

#[test]
fn the_menu_goes_round_and_turns_no_knob() {
    let mut demo = Demo::default();
    assert!(tap(&mut demo, Key::Escape));
    tap(&mut demo, Key::Up);
    assert_eq!(page(&demo), (IDS[COUNT - 1], true));
    tap(&mut demo, Key::Down);
    tap(&mut demo, Key::Down);
    tap(&mut demo, Key::Enter);
    assert_eq!(page(&demo), (Id::Logos, false));
    assert_eq!(demo.knobs, DEFAULT_KNOBS);
}

#[test]
fn a_second_escape_quits_even_during_the_fade() {
    let mut demo = Demo::default();
    let escape = Keys::NONE.with_pressed(Key::Escape);
    assert!(demo.advance(&escape, Counts::default()));
    assert!(!demo.advance(&escape, Counts::default()));
}

#[test]
fn the_scene_changes_only_when_the_screen_is_black() {
    let mut demo = Demo::default();
    demo.advance(&Keys::NONE.with_pressed(Key::Digit5), Counts::default());
    let mut fades = Vec::new();
    while demo.page.scene == Id::Metaballs {
        fades.push(demo.fade);
        wait(&mut demo, 1);
    }
    assert_eq!(fades, [4, 8, 12, 16]);
}

#[test]
fn only_an_idle_menu_starts_the_tour_and_any_key_stops_it() {
    let mut demo = Demo::default();
    wait(&mut demo, 2 * TOUR_STEPS);
    assert_eq!(page(&demo), (Id::Metaballs, false));
    tap(&mut demo, Key::Escape);
    for place in 0..COUNT + 2 {
        wait(&mut demo, TOUR_STEPS);
        assert_eq!(page(&demo), (IDS[place % COUNT], false));
    }
    tap(&mut demo, Key::Clear);
    wait(&mut demo, 2 * TOUR_STEPS);
    assert_eq!(page(&demo), (Id::Logos, false));
}

#[test]
fn a_pause_holds_the_scene_until_it_is_left() {
    let mut demo = Demo::default();
    tap(&mut demo, Key::F3);
    assert!(!demo.has_started);
    tap(&mut demo, Key::F3);
    assert!(demo.has_started);
    tap(&mut demo, Key::F3);
    tap(&mut demo, Key::Digit2);
    assert!(!demo.is_paused);
}

#[test]
fn keys_turn_only_the_knobs_of_the_scene_and_stop_at_the_ends() {
    let mut demo = Demo::default();
    tap(&mut demo, Key::Up);
    tap(&mut demo, Key::Down);
    tap(&mut demo, Key::Digit5);
    for _ in 0..30 {
        tap(&mut demo, Key::Down);
    }
    let mut expected = DEFAULT_KNOBS;
    expected[Id::Metaballs as usize][0] = 39;
    expected[Id::Aquarium as usize][PAIRS] = 1;
    assert_eq!(demo.knobs, expected);
}

#[test]
fn wild_settings_and_random_keys_overflow_nothing() {
    use Key::*;
    let keys = [
        Up, Down, Left, Right, Plus, Minus, Enter, Escape, F1, F2, F3,
    ];
    let keys = [&keys[..], &keys, &Key::DIGITS].concat();
    for wild in [i8::MIN, i8::MAX] {
        let (mut demo, mut random) = (Demo::default(), Random::new(wild as u16));
        demo.knobs.fill([wild; 3]);
        for _ in 0..20_000 {
            let key = keys[usize::from(random.below(keys.len() as u16))];
            demo.advance(&Keys::NONE.with_pressed(key), Counts::default());
            wait(&mut demo, random.below(4));
        }
        assert!((1..=20).contains(&demo.knobs[Id::Aquarium as usize][PAIRS]));
    }
}
