//! The things that are placed in a map, and their properties.

use core::slice;

use crate::geometry::{Point, Rect};
use crate::math::Fixed32;

/// A Tiled object or an LDtk entity.
#[derive(Clone, Copy, Debug, defmt::Format)]
pub struct Object {
    /// In LDtk, its field `name`. Empty if it has none.
    pub name: &'static str,
    /// Its class in Tiled, or its entity in LDtk.
    pub kind: &'static str,
    /// The name of its layer.
    pub layer: &'static str,
    /// Its pixels in the map, before any rotation. A point or a polygon has no size.
    pub bounds: Rect,
    /// Its properties or fields.
    pub properties: Properties,
}

/// The value of a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq, defmt::Format)]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number, or a colour as 0xRRGGBB.
    Int(i32),
    /// A number that is not whole.
    Number(Fixed32),
    /// A string, a file's name or the value of an enum.
    Text(&'static str),
    /// A pixel of the map.
    Point(Point),
    /// Another object, by its place among [`Map::objects`](super::Map::objects).
    Object(u16),
}

/// Values by name. Each getter gives `None` if there is no such value, or it is of another type.
#[derive(Clone, Copy, Debug, defmt::Format)]
pub struct Properties {
    pub(super) texts: &'static [&'static str],
    /// Each name is a place in `texts`.
    pub(super) list: &'static [(u16, Value)],
}

impl Properties {
    /// Every name and value.
    pub fn iter(self) -> impl Iterator<Item = (&'static str, Value)> {
        self.list
            .iter()
            .map(|&(name, value)| (self.texts[usize::from(name)], value))
    }

    /// The items of a list, or the `"points"` of a polygon.
    pub fn all(self, name: &str) -> impl Iterator<Item = Value> {
        self.iter()
            .filter(move |&(own, _)| own == name)
            .map(|(_, value)| value)
    }

    /// The value of that name, or a list's first item.
    #[inline(never)]
    #[must_use]
    pub fn get(self, name: &str) -> Option<Value> {
        self.all(name).next()
    }

    /// Whether it is there, and true.
    #[must_use]
    pub fn is(self, name: &str) -> bool {
        matches!(self.get(name), Some(Value::Bool(true)))
    }

    /// A whole number.
    #[must_use]
    pub fn int(self, name: &str) -> Option<i32> {
        match self.get(name)? {
            Value::Int(number) => Some(number),
            _ => None,
        }
    }

    /// A number, whole or not, that is within ±32,768.
    #[must_use]
    pub fn number(self, name: &str) -> Option<Fixed32> {
        match self.get(name)? {
            Value::Int(number @ -32_768..32_768) => Some(Fixed32::from_int(number)),
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    /// A string, or the value of an enum.
    #[must_use]
    pub fn text(self, name: &str) -> Option<&'static str> {
        match self.get(name)? {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }
}

/// An [`Object`] in a third of the bytes. Its name, kind and layer are places among the texts.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct ObjectRecord {
    pub texts: [u16; 3],
    pub bounds: Rect,
    /// Where its own start and end among the map's.
    pub properties: [u16; 2],
}

/// A map's objects, layer by layer from the back.
#[derive(Clone, Debug)]
pub struct Objects {
    pub(super) records: slice::Iter<'static, ObjectRecord>,
    /// Those of all of them.
    pub(super) properties: Properties,
}

impl Iterator for Objects {
    type Item = Object;

    fn next(&mut self) -> Option<Object> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Object> {
        let (record, Properties { texts, list }) = (self.records.nth(skipped)?, self.properties);
        let [name, kind, layer] = record.texts.map(|place| texts[usize::from(place)]);
        let [start, end] = record.properties.map(usize::from);
        let list = &list[start..end];
        Some(Object {
            name,
            kind,
            layer,
            bounds: record.bounds,
            properties: Properties { texts, list },
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.records.size_hint()
    }
}

impl ExactSizeIterator for Objects {}
