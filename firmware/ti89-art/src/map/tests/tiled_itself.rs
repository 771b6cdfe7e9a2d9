//! Against the editor: what it draws, and what it saves.

use std::ffi::OsStr;
use std::process::Command;

use super::tiled::{OBJECTS, folder, tmx};
use super::*;

/// False, having said that the test skips, if Tiled is not installed.
fn run(folder: &Folder, program: &str, arguments: &[impl AsRef<OsStr>]) -> bool {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(folder.path(""));
    command.env("QT_QPA_PLATFORM", "offscreen");
    for home in [
        "XDG_CONFIG_HOME",
        "XDG_DATA_HOME",
        "XDG_CACHE_HOME",
        "XDG_RUNTIME_DIR",
    ] {
        command.env(home, folder.path(""));
    }
    let Ok(output) = command.output() else {
        assert!(std::env::var_os("CI").is_none(), "CI needs Debian's tiled");
        eprintln!("skipped: this test needs Debian's tiled");
        return false;
    };
    assert!(output.status.success(), "{output:?}");
    true
}

/// Flipped tiles, tiles larger than a cell, offsets, a group and an image.
fn busy_map(folder: &Folder) -> String {
    let mut seed = 89_u32;
    let mut random = move |limit: u32| {
        seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12_345);
        (seed >> 16) % limit
    };
    let noise = RgbaImage::from_fn(32, 24, |_, _| match random(6) {
        level @ 0..4 => Rgba([85 * level as u8, 85 * level as u8, 85 * level as u8, 255]),
        _ => Rgba([0; 4]),
    });
    noise.save(folder.path("noise.png")).unwrap();
    let mut layer = |attributes: &str, first: u32, count: u32, one_in: u32| {
        let mut cell = |_| {
            if random(one_in) == 0 {
                (first + random(count)) | random(8) << 29
            } else {
                0
            }
        };
        let cells = Vec::from_iter((0..12 * 9).map(|place| cell(place).to_string())).join(",");
        format!(
            r#"<layer {attributes} width="12" height="9"><data encoding="csv">{cells}</data></layer>"#
        )
    };
    let body = [
        r#"<tileset firstgid="10" name="small" tilewidth="8" tileheight="8"><image source="noise.png"/></tileset>
        <tileset firstgid="30" name="tall" tilewidth="16" tileheight="24">
        <tileoffset x="-3" y="2"/><image source="noise.png" trans="ffffff"/></tileset>"#,
        &layer("", 1, 5, 1),
        r#"<imagelayer offsetx="70" offsety="-5"><image source="noise.png"/></imagelayer>"#,
        r#"<group offsetx="2" offsety="-1">"#,
        &layer(r#"offsetx="3""#, 10, 12, 3),
        &layer(r#"visible="0""#, 10, 12, 1),
        "</group>",
        &layer("", 30, 2, 9),
        &OBJECTS.replace("<objectgroup", r#"<objectgroup visible="0""#),
    ];
    tmx(12, 9, &body.concat())
}

#[test]
fn the_ground_is_what_tiled_draws() {
    let folder = folder();
    let text = busy_map(&folder);
    // Layers that stick out make Tiled's picture larger: here by 5 pixels at the top.
    let above = 5;
    folder.write("busy.tmx", &text);
    if run(&folder, "tmxrasterizer", &["busy.tmx", "drawn.png"]) {
        let drawn = image::open(folder.path("drawn.png")).unwrap().into_rgba8();
        let world = folder.read(&text, &Recipe::default()).unwrap();
        for (x, y) in (0..72).flat_map(|y| (0..96).map(move |x| (x, y))) {
            let Rgba([gray, .., alpha]) = drawn[(x as u32, y as u32 + above)];
            let expected = if alpha == 0 { 0 } else { 3 - gray / 85 };
            assert_eq!(
                ground_level(&world, &world.maps[0], x, y),
                expected,
                "({x}, {y})"
            );
        }
    }
}

#[test]
fn what_tiled_saves_as_xml_or_json_is_the_same_map() {
    let folder = folder();
    // Without a project to define them, Tiled drops a class's members and a colour that is not set.
    let is_kept = |line: &&str| !line.contains("stats") && !line.contains("unset");
    let text = Vec::from_iter(busy_map(&folder).lines().filter(is_kept)).join("\n");
    folder.write("busy.tmx", &text);
    let summary = |text: &str| {
        let world = folder.read(text, &Recipe::default()).unwrap();
        let (map, tiles) = (&world.maps[0], &world.opaque);
        format!(
            "{:?}",
            (
                &map.ground,
                &map.objects,
                &tiles.pictures,
                &tiles.flags,
                &tiles.animations
            )
        )
    };
    if run(
        &folder,
        "tiled",
        &["--export-tileset", "json", "cave.tsx", "cave.tsj"],
    ) {
        for (format, name) in [("tmx", "saved.tmx"), ("json", "saved.tmj")] {
            run(
                &folder,
                "tiled",
                &["--export-map", format, "busy.tmx", name],
            );
            let saved = std::fs::read_to_string(folder.path(name)).unwrap();
            assert!(
                summary(&saved.replace("cave.tsx", "cave.tsj")) == summary(&text),
                "{saved}"
            );
        }
    }
}
