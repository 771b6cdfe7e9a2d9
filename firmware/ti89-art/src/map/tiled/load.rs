//! Has the `tiled` crate read a map and the files that it refers to. That crate knows only the XML
//! of recent versions, so each file is put into that form on its way in.

use std::io::{self, Cursor, Read};
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::element::Element;
use super::json;
use crate::map::level::{MAX_CELLS, about_layer};
use crate::map::library::Library;

/// An error names the layer that it is in, if any.
pub fn load(path: &Path, text: &str, library: &mut Library) -> Result<tiled::Map, String> {
    let map = parse(text)?;
    if map.name != "map" {
        return Err(format!("it is a {}, not a map", map.name));
    }
    let mut load = |map: &Element| {
        let files = Files { path, map, library };
        (tiled::Loader::with_reader(files).load_tmx_map(path)).map_err(|error| error.to_string())
    };
    load(&map).map_err(|cause| {
        // The crate's errors do not say where, so it is given the layers one at a time.
        let mut bare = map.clone();
        bare.children.retain(|child| !child.is_layer());
        if load(&bare).is_err() {
            return cause;
        }
        let fault = leaves(&map).into_iter().find_map(|layer| {
            let mut alone = bare.clone();
            alone.children.push(layer.clone());
            Some(about_layer(layer.get("name"), load(&alone).err()?))
        });
        fault.unwrap_or(cause)
    })
}

/// The layers, out of their groups.
fn leaves<'a>(parent: &'a Element) -> Vec<&'a Element> {
    let layers = parent.children.iter().filter(|child| child.is_layer());
    let inside = |layer: &'a Element| match &*layer.name {
        "group" => leaves(layer),
        _ => vec![layer],
    };
    layers.flat_map(inside).collect()
}

struct Files<'a> {
    path: &'a Path,
    map: &'a Element,
    library: &'a mut Library,
}

impl tiled::ResourceReader for Files<'_> {
    type Resource = Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Cursor<String>> {
        if path == self.path {
            return Ok(Cursor::new(self.map.to_string()));
        }
        let root = self.library.text(path).and_then(|text| parse(&text));
        Ok(Cursor::new(root.map_err(io::Error::other)?.to_string()))
    }
}

fn parse(text: &str) -> Result<Element, String> {
    let root = match text.chars().next() {
        Some('<') => Element::from_xml(text),
        Some('{') => json::parse(text),
        _ => return Err("it is not a file of Tiled or LDtk".into()),
    };
    let mut root = root.map_err(|cause| format!("it is damaged: {cause}"))?;
    if root.name == "template" {
        // Tiled never nests them, and a ring of them would not end.
        root.children
            .iter_mut()
            .for_each(|object| _ = object.attributes.remove("template"));
    }
    mend(&mut root)?;
    Ok(root)
}

fn mend(element: &mut Element) -> Result<(), String> {
    for path in ["source", "template"] {
        if let Some(path) = element.attributes.get_mut(path) {
            *path = path.replace('\\', "/");
        }
    }
    match &*element.name {
        "map" => element.set("version", "1"),
        // Old files lack these numbers, and they go stale. The image itself tells.
        "image" => ["width", "height"]
            .iter()
            .for_each(|side| element.set(side, 0)),
        "tileset" if element.get("source").is_empty() => {
            ["tilecount", "columns"]
                .iter()
                .for_each(|count| element.set(count, 0));
            element.children.retain(|child| child.name != "wangsets");
        }
        "tileset" => element.text.clear(),
        "tile" => {
            // Of its collision shapes, only whether there are any is used.
            element
                .children
                .retain(|child| child.name != "objectgroup" || !child.children.is_empty());
            let shapes = element
                .children
                .iter_mut()
                .filter(|child| child.name == "objectgroup");
            shapes.for_each(|shapes| *shapes = Element::new("objectgroup"));
        }
        "imagelayer" => element
            .children
            .retain(|child| child.name != "image" || !child.get("source").is_empty()),
        "properties" => element
            .children
            .retain(|it| it.get("type") != "color" || !it.get("value").is_empty()),
        "layer" => mend_cells(element).map_err(|cause| about_layer(element.get("name"), cause))?,
        _ => {}
    }
    element.children.iter_mut().try_for_each(mend)
}

/// The crate does not read cells that are an element each, needs C for Zstandard, and panics if
/// there are too few.
fn mend_cells(layer: &mut Element) -> Result<(), String> {
    let area = |element: &Element| {
        let side = |name| element.get(name).parse::<u32>().map_or(0, u64::from);
        side("width") * side("height")
    };
    let layer_area = area(layer);
    for data in layer
        .children
        .iter_mut()
        .filter(|child| child.name == "data")
    {
        let (encoding, compression) = (
            data.get("encoding").to_owned(),
            data.get("compression").to_owned(),
        );
        let decode = |cells: &mut Element, area: u64| -> Result<(), String> {
            if area > MAX_CELLS as u64 {
                return Err(format!(
                    "it is too large: a map has at most {MAX_CELLS} cells"
                ));
            }
            let numbers = numbers(cells, &encoding, &compression, area)?;
            if numbers.len() as u64 != area {
                return Err(format!("its data is not the {area} cells of its size"));
            }
            cells.text = numbers.join(",");
            cells.children.clear();
            Ok(())
        };
        let is_empty = data.text.trim().is_empty() && data.children.is_empty();
        if data.children.iter().any(|child| child.name == "chunk") {
            data.children
                .iter_mut()
                .try_for_each(|chunk| decode(chunk, area(chunk)))?;
        } else if !is_empty {
            decode(data, layer_area)?;
        }
        data.attributes = [("encoding".into(), "csv".into())].into();
    }
    Ok(())
}

/// Up to one more than `area`.
fn numbers(
    cells: &Element,
    encoding: &str,
    compression: &str,
    area: u64,
) -> Result<Vec<String>, String> {
    let damaged = |error: &dyn std::error::Error| format!("its data is damaged: {error}");
    let gid = |tile: &Element| {
        tile.attributes
            .get("gid")
            .map_or("0", String::as_str)
            .into()
    };
    let packed = match encoding {
        "" => return Ok(cells.children.iter().map(gid).collect()),
        "csv" => {
            return Ok(cells
                .text
                .split(',')
                .take(area as usize + 1)
                .map(Into::into)
                .collect());
        }
        "base64" => BASE64_STANDARD.decode(cells.text.split_whitespace().collect::<String>()),
        _ => return Err(format!("its encoding {encoding:?} is unknown")),
    };
    let packed = &packed.map_err(|error| damaged(&error))?[..];
    let unpacker: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(packed).map_err(|error| damaged(&error))?,
        ),
        _ => return Err(format!("its compression {compression:?} is unknown")),
    };
    let mut bytes = Vec::new();
    (unpacker.take(4 * (area + 1)).read_to_end(&mut bytes)).map_err(|error| damaged(&error))?;
    Ok(bytes
        .as_chunks()
        .0
        .iter()
        .map(|&gid| u32::from_le_bytes(gid).to_string())
        .collect())
}
