//! Tiled's JSON as the tree of its XML, which is the form that the library reads.

use serde_json::Value as Json;

use super::element::Element;

pub fn parse(text: &str) -> Result<Element, String> {
    let root: Json = serde_json::from_str(text).map_err(|error| error.to_string())?;
    let name = match root["type"].as_str() {
        Some(name @ ("map" | "tileset" | "template")) => name,
        _ if root["layers"].is_array() => "map",
        _ => "tileset",
    };
    Ok(element(name, &root))
}

fn element(name: &str, json: &Json) -> Element {
    let mut element = Element::new(name);
    for (key, value) in json.as_object().into_iter().flatten() {
        let items = value.as_array().into_iter().flatten();
        let each = |name| items.clone().map(move |item| self::element(name, item));
        let children = &mut element.children;
        match &**key {
            "type" if !matches!(name, "tile" | "object") => {}
            // Before the layers, which refer to them.
            "tilesets" => _ = children.splice(..0, each("tileset")),
            "tileset" => children.insert(0, self::element(key, value)),
            "layers" => children.extend(items.map(layer)),
            "tiles" => children.extend(each("tile")),
            "objects" => children.extend(each("object")),
            "animation" => children.push(parent(key, each("frame"))),
            "object" | "objectgroup" | "tileoffset" => children.push(self::element(key, value)),
            "properties" => children.push(properties(value)),
            "image" if value != "" => children.push(image(json)),
            "data" | "chunks" if name == "layer" => children.push(data(json)),
            "data" => element.text = cells(value),
            "ellipse" | "capsule" | "point" if value == true => children.push(Element::new(key)),
            "polygon" | "polyline" => children.push(outline(key, items)),
            "text" => children.push(Element {
                text: plain(&value["text"]),
                ..Element::new(key)
            }),
            _ if key.chars().all(|letter| letter.is_ascii_alphabetic()) && !key.is_empty() => {
                match value {
                    &Json::Bool(is_set) => element.set(key, u8::from(is_set)),
                    Json::Number(_) | Json::String(_) => element.set(key, plain(value)),
                    _ => {}
                }
            }
            _ => {}
        }
    }
    element
}

/// A value without quotes. Some versions of Tiled write a flipped tile as `2.147483649e+09`.
fn plain(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        Json::Null => String::new(),
        _ => value
            .as_f64()
            .map_or_else(|| value.to_string(), |number| number.to_string()),
    }
}

fn parent(name: &str, children: impl Iterator<Item = Element>) -> Element {
    Element {
        children: children.collect(),
        ..Element::new(name)
    }
}

/// An element with some of `json`'s values, each under a name of its own.
fn picked(name: &str, json: &Json, keys: &[(&str, &str)]) -> Element {
    let mut element = Element::new(name);
    for (key, attribute) in keys.iter().filter(|(key, _)| !plain(&json[key]).is_empty()) {
        element.set(attribute, plain(&json[key]));
    }
    element
}

fn layer(json: &Json) -> Element {
    match json["type"].as_str() {
        Some(name @ ("objectgroup" | "imagelayer" | "group")) => element(name, json),
        _ => element("layer", json),
    }
}

fn image(json: &Json) -> Element {
    picked(
        "image",
        json,
        &[("image", "source"), ("transparentcolor", "trans")],
    )
}

fn data(layer: &Json) -> Element {
    let mut data = picked("data", layer, &[("compression", "compression")]);
    data.set("encoding", layer["encoding"].as_str().unwrap_or("csv"));
    data.text = cells(&layer["data"]);
    let chunks = layer["chunks"].as_array().into_iter().flatten();
    data.children
        .extend(chunks.map(|chunk| element("chunk", chunk)));
    data
}

fn cells(json: &Json) -> String {
    match json.as_array() {
        Some(numbers) => Vec::from_iter(numbers.iter().map(plain)).join(","),
        None => plain(json),
    }
}

fn outline<'a>(name: &str, points: impl Iterator<Item = &'a Json>) -> Element {
    let points = points.map(|point| format!("{},{}", plain(&point["x"]), plain(&point["y"])));
    let mut outline = Element::new(name);
    outline.set("points", Vec::from_iter(points).join(" "));
    outline
}

/// From a list of typed values, or from a class's members, which have no types.
fn properties(json: &Json) -> Element {
    let typed = (json.as_array().into_iter().flatten())
        .map(|it| (plain(&it["name"]), it["type"].as_str(), &it["value"]));
    let members =
        (json.as_object().into_iter().flatten()).map(|(name, value)| (name.clone(), None, value));
    let named = typed.chain(members).map(|(name, kind, value)| {
        let mut property = property("property", kind, value);
        property.set("name", name);
        property
    });
    parent("properties", named)
}

fn property(name: &str, kind: Option<&str>, value: &Json) -> Element {
    let mut element = Element::new(name);
    let usual_kind = match value {
        Json::Object(_) => "class",
        Json::Array(_) => "list",
        Json::Bool(_) => "bool",
        Json::Number(number) if number.is_f64() => "float",
        Json::Number(_) => "int",
        _ => "string",
    };
    element.set("type", kind.unwrap_or(usual_kind));
    match value {
        Json::Object(_) => element.children.push(properties(value)),
        Json::Array(items) => {
            let item = |item: &Json| property("item", item["type"].as_str(), &item["value"]);
            element.children.extend(items.iter().map(item));
        }
        _ => element.set("value", plain(value)),
    }
    element
}
