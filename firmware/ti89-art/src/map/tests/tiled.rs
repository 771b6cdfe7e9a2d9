use super::*;
use crate::map::TileAnimation;

pub const TILE_SET: &str = r#"<tileset name="cave" tilewidth="8" tileheight="8" spacing="1" margin="1">
  <image source="tiles.png"/>
  <tile id="0"><animation><frame tileid="0" duration="500"/><frame tileid="4" duration="250"/></animation></tile>
  <tile id="1" type="door"><properties><property name="damage" type="int" value="3"/></properties></tile>
  <tile id="2"><properties>
    <property name="solid" type="bool" value="true"/><property name="wet" type="bool" value="false"/>
  </properties></tile>
</tileset>"#;

pub const OBJECTS: &str = r##"<objectgroup name="things" offsetx="1">
  <object id="1" name="Zoé &amp; &quot;co&quot;" type="guard" x="2" y="3" width="4" height="5"><properties>
    <property name="says">Two
lines</property>
    <property name="speed" type="float" value="1.5"/>
    <property name="guards" type="object" value="7"/>
    <property name="tint" type="color" value="#ff102030"/>
    <property name="unset" type="color" value=""/>
    <property name="stats" type="class"><properties><property name="life" type="int" value="9"/></properties></property>
  </properties></object>
  <object id="7" gid="2" x="0" y="8" width="8" height="8"/>
  <object id="8" x="5" y="5"><polyline points="0,0 4,-2"/></object>
  <object id="9" template="chest.tx" x="6" y="7"/>
</objectgroup>"##;

pub fn tmx(columns: usize, rows: usize, body: &str) -> String {
    format!(
        r#"<map version="1.8" orientation="orthogonal" width="{columns}" height="{rows}" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="cave.tsx"/>{body}</map>"#
    )
}

/// One row of cells.
fn layer(attributes: &str, cells: &str) -> String {
    let width = cells.split(',').count();
    format!(
        r#"<layer {attributes} width="{width}" height="1"><data encoding="csv">{cells}</data></layer>"#
    )
}

pub fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("cave.tsx", TILE_SET);
    folder.write(
        "chest.tx",
        r#"<template><object type="chest" width="3" height="2"/></template>"#,
    );
    folder
}

fn read(text: &str, recipe: &Recipe) -> World {
    folder().read(text, recipe).unwrap()
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let base64 = |compression: &str, text: &str| {
        format!(r#"<data encoding="base64" compression="{compression}">{text}</data>"#)
    };
    let xml = [
        r#"<data><tile gid="2"/><tile/><tile gid="3"/></data>"#.into(),
        "<data encoding=\"csv\">\r\n2,0,\r\n3\r\n</data>".into(),
        base64("", "\n AgAAAAAAAAADAAAA \n"),
        base64("zlib", "eJxjYoAAZiAGAAAwAAY="),
        base64("gzip", "H4sIAAAAAAACA2NigABmIAYAHvdbhQwAAAA="),
        base64("zstd", "KLUv/SAMYQAAAgAAAAAAAAADAAAA"),
    ]
    .map(|data| {
        tmx(
            3,
            1,
            &format!(r#"<layer width="3" height="1">{data}</layer>"#),
        )
    });
    let json = [r#""data": [2, 0, 2.147483651e+09]"#, r#""encoding": "base64", "compression": "zlib", "data": "eJxjYoAAZiAGAAAwAAY=""#].map(|data| {
        format!(
            r#"{{"orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8,
            "layers": [{{"type": "tilelayer", "width": 3, "height": 1, {data}}}],
            "tilesets": [{{"firstgid": 1, "source": ".\\cave.tsx"}}]}}"#
        )
    });
    for text in xml.iter().chain(&json) {
        let world = read(&format!("\u{feff}{text}"), &Recipe::default());
        assert_eq!(ground(&world), [2, 0, 3], "{text}");
    }
}

#[test]
fn layers_are_merged_but_for_those_kept_apart_or_skipped() {
    let body = [
        layer(r#"name="floor""#, "2,2,2,0"),
        layer(r#"name="walls" visible="0""#, "0,3,0,0"),
        layer(r#"name="notes""#, "3,3,3,3"),
        format!(
            r#"<group name="roof">{}</group>"#,
            layer(r#"name="beams""#, "0,0,4,3")
        ),
    ];
    let recipe = Recipe {
        layers: names(&["roof"]),
        skip: names(&["notes"]),
        ..Recipe::default()
    };
    let world = read(&tmx(4, 1, &body.concat()), &recipe);
    assert_eq!(ground(&world), [2, 2, 2, 0]);
    assert_eq!(
        (&world.flags, ground_flags(&world)),
        (&names(&["solid", "wet"]), vec![0, 1, 0, 0])
    );
    assert_eq!(world.maps[0].layers, [[0, 0, 1, 2]]);
    assert_eq!(
        world.transparent.pictures[1].pixels[..3],
        [None, Some(3), None]
    );
    assert_eq!(world.transparent.flags, [0, 0, 1]);
    assert!(world.warnings.is_empty());
}

#[test]
fn listed_flags_may_be_classes_values_and_layers_and_listed_tiles_come_first() {
    let recipe = Recipe {
        flags: Some(names(&["door", "damage=3", "walls", "solid"])),
        tiles: names(&["cave:4", "door"]),
        ..Recipe::default()
    };
    let world = read(
        &tmx(
            3,
            1,
            &[layer("", "2,3,0"), layer(r#"name="walls""#, "0,4,0")].concat(),
        ),
        &recipe,
    );
    assert_eq!(ground_flags(&world), [0b0011, 0b1100, 0]);
    assert_eq!(world.maps[0].ground, [2, 3, 0]);
    assert_eq!(world.opaque.pictures[1].pixels[0], Some(0));
}

#[test]
fn an_animation_shows_through_the_tiles_over_it() {
    let world = read(
        &tmx(3, 1, &[layer("", "1,1,1"), layer("", "0,4,3")].concat()),
        &Recipe::default(),
    );
    assert_eq!(world.maps[0].ground, [1, 2, 4]);
    let expected = [(1, [(1, 128), (0, 64)]), (2, [(2, 128), (3, 64)])];
    assert_eq!(
        world.opaque.animations,
        expected.map(|(tile, frames)| TileAnimation {
            tile,
            frames: frames.into()
        })
    );
    assert_eq!(
        world.opaque.pictures[3].pixels[..3],
        [Some(0), Some(3), Some(0)]
    );
}

#[test]
fn objects_keep_their_names_kinds_and_properties() {
    let folder = folder();
    let world = folder
        .read(&tmx(1, 1, OBJECTS), &Recipe::default())
        .unwrap();
    let objects = world.maps[0].objects.iter();
    let found = objects.map(|it| {
        format!(
            "{}|{}|{}|{:?}|{}",
            it.name,
            it.kind,
            it.layer,
            it.bounds,
            listed(&it.properties)
        )
    });
    assert_eq!(
        Vec::from_iter(found),
        [
            "Zoé & \"co\"|guard|things|[3, 3, 4, 5]|guards = Object(1), says = Text(\"Two\\nlines\"), \
             speed = Number(98304), stats.life = Int(9), tint = Int(1056816)",
            "|door|things|[1, 0, 8, 8]|damage = Int(3)",
            "||things|[6, 5, 0, 0]|points = Point(6, 5), points = Point(10, 3)",
            "|chest|things|[7, 7, 3, 2]|",
        ]
    );
    assert_eq!(
        world.files,
        ["cave.tsx", "chest.tx", "map", "tiles.png"].map(|name| folder.path(name))
    );
}

#[test]
fn json_has_classes_and_lists_too() {
    let text = r#"{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [],
        "properties": [
            {"name": "boss", "type": "class", "value": {"life": 9, "pace": 0.5, "hat": {"is_on": true}}},
            {"name": "waves", "type": "list", "value": [{"type": "int", "value": 1}, {"type": "string", "value": "x"}]}
        ]}"#;
    assert_eq!(
        listed(&read(text, &Recipe::default()).maps[0].properties),
        "boss.hat.is_on = Bool(true), boss.life = Int(9), boss.pace = Number(32768), \
         waves = Int(1), waves = Text(\"x\")"
    );
}

#[test]
fn an_infinite_map_is_cropped_to_its_tiles() {
    let body = r#"<layer width="9" height="9"><data encoding="csv">
        <chunk x="-18" y="-2" width="4" height="1">0,2,0,3</chunk></data></layer>
        <objectgroup><object x="-130" y="-10"/></objectgroup>"#;
    let world = read(
        &tmx(9, 9, body).replace("<map", r#"<map infinite="1""#),
        &Recipe::default(),
    );
    assert_eq!(ground(&world), [2, 0, 3]);
    assert_eq!(world.maps[0].objects[0].bounds, [6, 6, 0, 0]);
}

#[test]
fn maps_share_their_tiles() {
    let folder = folder();
    let [first, second] = [("a.tmx", "2,3"), ("b.tmx", "3,2")]
        .map(|(name, cells)| folder.write(name, &tmx(2, 1, &layer("", cells))));
    let world = World::read(&[&first, &second], &Recipe::default()).unwrap();
    assert_eq!(
        (&*world.maps[1].name, &world.maps[1].ground[..]),
        ("b", &[2, 1][..])
    );
    assert_eq!(world.opaque.pictures.len(), 3);
    let error = World::read(&[&first, &folder.path("c.tmx")], &Recipe::default())
        .err()
        .unwrap();
    assert_eq!(error.file, 1);
}

#[test]
fn what_cannot_be_imported_is_named() {
    let named = |attributes: &str, cells: &str| {
        tmx(2, 1, &layer(&format!(r#"name="sky" {attributes}"#), cells))
    };
    let plain = named("", "1,2");
    let many = (0..9).map(|n| {
        let cells = Vec::from_iter((0..512).map(|cell| if cell >> n & 1 != 0 { "4" } else { "0" }));
        layer(
            &format!(r#"name="{n}" offsetx="{}" offsety="{}""#, n % 3, n / 3),
            &cells.join(","),
        )
    });
    for (text, cause) in [
        (
            named("", "1,9"),
            r#"layer "sky": tile 8 of "cave", at column 1 and row 0, does not exist"#,
        ),
        (named("", "1,x"), r#"layer "sky": "#),
        (named(r#"opacity="half""#, "1,2"), r#"layer "sky": "#),
        (
            named(r#"parallaxx="0.5""#, "1,2"),
            r#"layer "sky": it has parallax"#,
        ),
        (
            named(r#"mode="multiply""#, "1,2"),
            r#"layer "sky": its blend mode"#,
        ),
        (
            plain.replace("1,2", "1"),
            r#"layer "sky": its data is not the 2 cells"#,
        ),
        (
            plain.replace("csv", "base64"),
            r#"layer "sky": its data is damaged"#,
        ),
        (
            tmx(
                1,
                1,
                r#"<objectgroup name="far"><object id="4" x="40000"/></objectgroup>"#,
            ),
            r#"layer "far": object 4"#,
        ),
        (
            tmx(
                1,
                1,
                r#"<objectgroup name="lost"><object template="no.tx"/></objectgroup>"#,
            ),
            r#"layer "lost": "#,
        ),
        (
            tmx(512, 1, &many.collect::<String>()),
            r#""8"]: merged, they need more than 256"#,
        ),
        (plain.replace("cave.tsx", "no.tsx"), "no.tsx"),
        (plain.replace("orthogonal", "isometric"), "it is isometric"),
        (
            plain.replace(r#"tilewidth="8""#, r#"tilewidth="12""#),
            "grid of 12x8",
        ),
        (tmx(256, 256, ""), "at most 65500 cells"),
        (tmx(4096, 1, ""), "32767 pixels on a side"),
        (tmx(0, 0, ""), "no cells"),
        (TILE_SET.into(), "it is a tileset, not a map"),
        ("hello".into(), "not a file of Tiled or LDtk"),
    ] {
        let error = folder().read(&text, &Recipe::default()).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
    let wrong = || names(&["moon"]);
    for (recipe, cause) in [
        (
            Recipe {
                layers: wrong(),
                ..Recipe::default()
            },
            r#"no tile layer "moon"; there are ["sky"]"#,
        ),
        (
            Recipe {
                skip: wrong(),
                ..Recipe::default()
            },
            r#"no layer "moon""#,
        ),
        (
            Recipe {
                tiles: wrong(),
                ..Recipe::default()
            },
            r#"no tile "moon""#,
        ),
        (
            Recipe {
                flags: Some(wrong()),
                ..Recipe::default()
            },
            r#"has the flag "moon""#,
        ),
        (
            Recipe {
                size: Some(16),
                ..Recipe::default()
            },
            "tiles of 16x16",
        ),
    ] {
        let error = folder().read(&plain, &recipe).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_file_with_any_part_missing_never_panics() {
    let (folder, text) = (folder(), tmx(2, 1, &[&layer("", "1,4"), OBJECTS].concat()));
    let is_refused = |&start: &usize| {
        let damaged = text
            .get(..start)
            .zip(text.get(start + 3..))
            .map(|(before, after)| [before, after].concat());
        damaged.is_some_and(|text| folder.read(&text, &Recipe::default()).is_err())
    };
    assert!((0..text.len()).step_by(2).filter(is_refused).count() > 100);
}
