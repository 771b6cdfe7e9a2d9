//! Random keys give no fault and no leak.

use ti89_harness::{Config, Hardware, State};

use super::{demo, press, with_memory};
use crate::support::{play, run};

/// Room for the demo and its display, but for only some scenes.
const LITTLE_MEMORY: u32 = 36_000;

const KEYS: &str = "1 2 3 4 5 6 7 8 9 0 up down left right up:1 down:1 left:1 right:1 plus minus \
                    plus:1 enter f1 f2 f3 diamond+plus diamond+minus esc esc up+left+5 2nd+on";

fn hammer(config: Config, seconds: f64) {
    let keys: Vec<_> = KEYS.split(' ').collect();
    let mut seed = u32::from(config.hardware.version()) + config.free_memory.unwrap_or(0);
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12_345);
        (seed >> 16) as usize % limit
    };
    let mut machine = demo(config);
    let mut may_be_in_menu = false;
    press(&mut machine, "wait:0.5");
    while machine.seconds() < seconds {
        let key = match keys[below(keys.len())] {
            "esc" if may_be_in_menu => continue,
            "2nd+on" => "2nd+on wait:3 on",
            key => key,
        };
        may_be_in_menu = match key {
            "esc" => true,
            "enter" | "1" | "2" | "3" | "4" | "5" | "6" | "7" | "8" => false,
            _ => may_be_in_menu,
        };
        press(&mut machine, &format!("{key} wait:0.{}5", below(6)));
    }
    play(&mut machine, "esc wait:0.2 esc");
    run(&mut machine, 5.0, State::Exited);
    assert!(!machine.panicked());
    let (hardware, heap) = (machine.config().hardware, machine.stats().peak_heap);
    println!(
        "{hardware:?}: {:.0} s, at most {heap} bytes of heap",
        machine.seconds()
    );
    assert!(heap <= 100_000);
}

fn on_every_machine(seconds: f64) {
    for hardware in Hardware::ALL {
        hammer(Config::on(hardware), seconds);
    }
    hammer(with_memory(LITTLE_MEMORY), seconds);
}

#[test]
fn for_half_a_minute() {
    on_every_machine(30.0);
}

#[test]
#[ignore = "five emulated hours"]
fn for_an_hour() {
    on_every_machine(3600.0);
}
