//! Tiled's objects and properties.

use std::collections::{BTreeMap, HashMap};

use tiled::{ObjectAlignment, ObjectShape, PropertyValue};

use crate::map::objects::{self, Object, Properties, Value};

/// Knows the objects of a map, so that a property can refer to one.
pub struct Objects {
    places: HashMap<u32, usize>,
}

impl Objects {
    pub fn new<'a>(layers: impl Iterator<Item = tiled::Layer<'a>>) -> Self {
        let objects = layers
            .filter_map(tiled::Layer::as_object_layer)
            .flat_map(|layer| layer.objects());
        let places = objects.map(|object| object.id()).zip(0..);
        Self {
            // A property of 0 refers to nothing.
            places: places.filter(|&(id, _)| id != 0).collect(),
        }
    }

    pub fn of_layer(&self, layer: tiled::Layer, offset: (f64, f64)) -> Result<Vec<Object>, String> {
        let objects = layer
            .as_object_layer()
            .into_iter()
            .flat_map(|layer| layer.objects());
        let convert = |object: tiled::Object| {
            (self.object(&object, &layer.name, offset))
                .map_err(|cause| format!("object {}: {cause}", object.id()))
        };
        objects.map(convert).collect()
    }

    fn object(
        &self,
        source: &tiled::Object,
        layer: &str,
        offset: (f64, f64),
    ) -> Result<Object, String> {
        let at = (
            f64::from(source.x) + offset.0,
            f64::from(source.y) + offset.1,
        );
        let (mut kind, mut own) = (source.user_type.clone(), source.properties.clone());
        let mut size = match source.shape {
            ObjectShape::Rect { width, height }
            | ObjectShape::Ellipse { width, height }
            | ObjectShape::Capsule { width, height }
            | ObjectShape::Text { width, height, .. } => (width.into(), height.into()),
            _ => (0.0, 0.0),
        };
        let mut pivot = (0.0, 0.0);
        let mut add = |name: &str, value| _ = own.entry(name.into()).or_insert(value);
        if let Some(tile) = source.get_tile() {
            let set = tile.get_tileset();
            pivot = self::pivot(set.object_alignment);
            if size == (0.0, 0.0) {
                size = (set.tile_width.into(), set.tile_height.into());
            }
            for (name, is_set) in [("mirrored", tile.flip_h), ("upside_down", tile.flip_v)] {
                if is_set {
                    add(name, PropertyValue::BoolValue(true));
                }
            }
            if let Some(data) = tile.get_tile() {
                data.properties
                    .iter()
                    .for_each(|(name, value)| add(name, value.clone()));
                if kind.is_empty() {
                    kind.clone_from(&data.user_type);
                }
            }
        }
        if source.rotation != 0.0 {
            add("rotation", PropertyValue::FloatValue(source.rotation));
        }
        if let ObjectShape::Text { text, .. } = &source.shape {
            add("text", PropertyValue::StringValue(text.clone()));
        }
        let mut properties = self.properties(&own, "")?;
        if let ObjectShape::Polygon { points } | ObjectShape::Polyline { points } = &source.shape {
            for &(x, y) in points {
                properties.push((
                    "points".into(),
                    Value::point(at.0 + f64::from(x), at.1 + f64::from(y))?,
                ));
            }
        }
        Ok(Object {
            name: source.name.clone(),
            kind,
            layer: layer.into(),
            bounds: objects::bounds(at, size, pivot)?,
            properties,
        })
    }

    /// In the order of their names, each with `prefix` before it.
    pub fn properties(
        &self,
        source: &tiled::Properties,
        prefix: &str,
    ) -> Result<Properties, String> {
        let mut properties = Properties::new();
        for (name, value) in BTreeMap::from_iter(source) {
            self.add(&mut properties, &format!("{prefix}{name}"), value)?;
        }
        Ok(properties)
    }

    fn add(&self, list: &mut Properties, name: &str, value: &PropertyValue) -> Result<(), String> {
        let value = match value {
            &PropertyValue::BoolValue(is_set) => Ok(Value::Bool(is_set)),
            &PropertyValue::IntValue(number) => Ok(Value::Int(number)),
            &PropertyValue::FloatValue(number) => Value::number(number.into()),
            PropertyValue::ColorValue(it) => Ok(Value::Int(i32::from_be_bytes([
                0, it.red, it.green, it.blue,
            ]))),
            PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => {
                Ok(Value::Text(text.clone()))
            }
            PropertyValue::ObjectValue(id) => match self.places.get(id) {
                Some(&place) => Value::object(place),
                None => return Ok(()),
            },
            PropertyValue::ListValue(items) => {
                return items.iter().try_for_each(|item| self.add(list, name, item));
            }
            PropertyValue::ClassValue { properties, .. } => {
                list.extend(self.properties(properties, &format!("{name}."))?);
                return Ok(());
            }
        };
        list.push((
            name.into(),
            value.map_err(|cause| format!("property {name:?}: {cause}"))?,
        ));
        Ok(())
    }
}

/// The point of a tile object that its position gives.
fn pivot(alignment: ObjectAlignment) -> (f64, f64) {
    use ObjectAlignment::*;
    match alignment {
        TopLeft => (0.0, 0.0),
        Top => (0.5, 0.0),
        TopRight => (1.0, 0.0),
        Left => (0.0, 0.5),
        Center => (0.5, 0.5),
        Right => (1.0, 0.5),
        BottomLeft | Unspecified => (0.0, 1.0),
        Bottom => (0.5, 1.0),
        BottomRight => (1.0, 1.0),
    }
}
