//! Serialisation: serde, with postcard and serde-json-core.

#![no_std]
#![no_main]

use probe::{bytes, each, opaque, out};
use serde::{Deserialize, Serialize};

probe::cases!(binary, json);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Item {
    Key,
    Coins(u32),
    Potion { strength: i8, stale: bool },
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Save<'a> {
    name: &'a str,
    score: i64,
    place: (i16, i16),
    items: [Option<Item>; 4],
}

fn save() -> Save<'static> {
    let items = [
        Some(Item::Coins(70_000)),
        None,
        Some(Item::Potion {
            strength: -3,
            stale: true,
        }),
        Some(Item::Key),
    ];
    opaque(Save {
        name: "gräy",
        score: -5_000_000_000,
        place: (159, -1),
        items,
    })
}

fn binary() {
    each(&[0, 1], |at: usize| {
        let mut buffer = [0; 60];
        let written = postcard::to_slice(&(save(), opaque(0.1f64)), &mut buffer[at..]).unwrap();
        bytes(written);
        for length in [written.len(), 9] {
            let read = postcard::from_bytes::<(Save<'_>, f64)>(&written[..length]);
            out(read.ok().map(|(read, x)| (read == save(), read.score, x)));
        }
    });
}

fn json() {
    let mut buffer = [0; 200];
    let length = serde_json_core::to_slice(&save(), &mut buffer).unwrap();
    bytes(&buffer[..length]);
    each(&[length, length - 1, 20], |length| {
        let read = serde_json_core::from_slice::<Save<'_>>(&buffer[..length]);
        out(read
            .ok()
            .map(|(read, used)| (read == save(), read.name, used)));
    });
}
