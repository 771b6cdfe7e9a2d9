use serde_json::{Value as Json, json};

use super::*;

fn layer(name: &str, kind: &str, own: Json) -> Json {
    let mut layer = json!({
        "__identifier": name, "__type": kind, "__cWid": 3, "__gridSize": 8, "__opacity": 1,
        "__tilesetDefUid": 5, "layerDefUid": 1, "visible": true,
    });
    layer
        .as_object_mut()
        .unwrap()
        .extend(own.as_object().unwrap().clone());
    layer
}

fn level(name: &str, layers: Json) -> Json {
    json!({"identifier": name, "pxWid": 24, "pxHei": 8, "__bgColor": "#40465B", "layerInstances": layers})
}

fn project(levels: Json) -> String {
    let values = json!([{"value": 1, "identifier": "wall", "color": "#000000"}, {"value": 2, "color": "#ffffff"}]);
    let set = json!({
        "uid": 5, "identifier": "Cave", "relPath": "tiles.png", "tileGridSize": 8, "spacing": 1, "padding": 1,
        "enumTags": [{"enumValueId": "Ice", "tileIds": [0]}], "customData": [{"tileId": 2, "data": "door"}],
    });
    let defs = json!({"layers": [{"uid": 1, "identifier": "Walls", "intGridValues": values}], "tilesets": [set]});
    json!({"jsonVersion": "1.5.3", "defs": defs, "worlds": [{"levels": levels}]}).to_string()
}

#[test]
fn tiles_stack_in_order_and_cells_have_their_flags() {
    let tiles =
        json!([{"px": [0, 0], "t": 0}, {"px": [0, 0], "t": 3, "f": 3}, {"px": [8, 0], "t": 2}]);
    let layers = json!([
        layer(
            "Front",
            "Tiles",
            json!({"gridTiles": [{"px": [0, 0], "t": 4}], "__pxTotalOffsetX": 8})
        ),
        layer(
            "Walls",
            "IntGrid",
            json!({"intGridCsv": [0, 1, 2], "autoLayerTiles": tiles})
        ),
    ]);
    let recipe = Recipe {
        tiles: names(&["door"]),
        ..Recipe::default()
    };
    let world = Folder::new()
        .read(&project(json!([level("One", layers)])), &recipe)
        .unwrap();
    assert_eq!(ground(&world), [1, 0, 2]);
    assert_eq!(ground_level(&world, &world.maps[0], 6, 7), 3);
    assert_eq!(
        (&world.flags, ground_flags(&world)),
        (&names(&["2", "Ice", "wall"]), vec![2, 4, 1])
    );
    assert_eq!(world.opaque.pictures[1].pixels[0], Some(3));
}

#[test]
fn a_level_without_tiles_shows_its_values() {
    let layers = json!([layer("Walls", "IntGrid", json!({"intGridCsv": [0, 1, 2]}))]);
    let world = Folder::new().read(&project(json!([level("One", layers)])), &Recipe::default());
    assert_eq!(ground(&world.unwrap()), [2, 3, 0]);
}

#[test]
fn entities_keep_their_fields_and_a_level_may_have_its_own_file() {
    let field = |name: &str, kind: &str, value: Json| json!({"__identifier": name, "__type": kind, "__value": value});
    let entities = |iid: &str, fields: Json| {
        let entity = json!({
            "__identifier": "Door", "iid": iid, "px": [12, 8], "width": 8, "height": 6, "__pivot": [0.5, 1],
            "fieldInstances": fields,
        });
        json!([layer(
            "Things",
            "Entities",
            json!({"entityInstances": [entity]})
        )])
    };
    let fields = json!([
        field("name", "String", json!("#1")),
        field(
            "path",
            "Array<Point>",
            json!([{"cx": 1, "cy": 0}, null, {"cx": 2, "cy": 0}])
        ),
        field("to", "EntityRef", json!({"entityIid": "a"})),
        field("glow", "Color", json!("#000102")),
        field("delay", "Float", json!(-0.25)),
    ]);
    let folder = Folder::new();
    let separate = folder.write(
        "Two.ldtkl",
        &level("Two", entities("b", fields)).to_string(),
    );
    let mut second = level("Two", Json::Null);
    second["externalRelPath"] = "Two.ldtkl".into();
    let text = project(json!([level("One", entities("a", json!([]))), second]));
    assert_eq!(
        folder.read(&text, &Recipe::default()).unwrap().maps.len(),
        2
    );

    let only = |level: &str| {
        folder.read(
            &text,
            &Recipe {
                level: Some(level.into()),
                ..Recipe::default()
            },
        )
    };
    let world = only("Two").unwrap();
    let door = &world.maps[0].objects[0];
    assert_eq!(
        (&*door.name, &*door.kind, door.bounds),
        ("#1", "Door", [8, 2, 8, 6])
    );
    assert_eq!(
        listed(&door.properties),
        "name = Text(\"#1\"), path = Point(8, 0), path = Point(16, 0), to.level = Text(\"One\"), \
         to = Object(0), glow = Int(258), delay = Number(-16384)"
    );
    assert!(world.files.contains(&separate));
    assert!(
        only("Three")
            .err()
            .unwrap()
            .ends_with(r#"its levels are ["One", "Two"]"#)
    );
}

#[test]
fn an_error_names_the_level_and_the_layer() {
    for (own, cause) in [
        (json!({"__gridSize": 12}), "its grid of 12 pixels"),
        (
            json!({"gridTiles": [{"px": [0, 0], "t": 99}]}),
            "its tile set has no tile 99",
        ),
        (json!({"intGridCsv": [7]}), "its value 7 is not defined"),
    ] {
        let text = project(json!([level("One", json!([layer("Walls", "Tiles", own)]))]));
        let error = Folder::new().read(&text, &Recipe::default()).err().unwrap();
        assert!(
            error.starts_with(&format!(r#"level "One": layer "Walls": {cause}"#)),
            "{error}"
        );
    }
}
