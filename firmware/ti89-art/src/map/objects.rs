//! Objects and properties, in the engine's numbers.

/// A thing that is placed in a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// Empty if it has none.
    pub name: String,
    /// Its class in Tiled, or its entity in LDtk.
    pub kind: String,
    /// The name of its layer.
    pub layer: String,
    /// Left, top, width and height.
    pub bounds: [i16; 4],
    /// Its properties or fields.
    pub properties: Properties,
}

/// A list has its name once for each item.
pub type Properties = Vec<(String, Value)>;

/// The value of a property.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number, or a colour as 0xRRGGBB.
    Int(i32),
    /// A fraction, in 65,536ths.
    Number(i32),
    /// A string, a file's name or the value of an enum.
    Text(String),
    /// A pixel of the map.
    Point(i16, i16),
    /// An object's place in its map's list.
    Object(u16),
}

impl Value {
    pub(super) fn number(value: f64) -> Result<Self, String> {
        let bits = (value * 65_536.0).round();
        if f64::from(value as i32) == value {
            Ok(Self::Int(value as i32))
        } else if f64::from(bits as i32) == bits {
            Ok(Self::Number(bits as i32))
        } else {
            Err(format!(
                "the number {value} is out of range: a fraction is within ±32,768"
            ))
        }
    }

    pub(super) fn point(x: f64, y: f64) -> Result<Self, String> {
        Ok(Self::Point(pixel(x)?, pixel(y)?))
    }

    pub(super) fn object(place: usize) -> Result<Self, String> {
        let place = place.try_into().map_err(|_| "there are too many objects")?;
        Ok(Self::Object(place))
    }
}

/// The box whose pivot lies at `at`. A pivot is from (0, 0) at the top left to (1, 1).
pub fn bounds(at: (f64, f64), size: (f64, f64), pivot: (f64, f64)) -> Result<[i16; 4], String> {
    let (x, y) = (at.0 - size.0 * pivot.0, at.1 - size.1 * pivot.1);
    Ok([pixel(x)?, pixel(y)?, pixel(size.0)?, pixel(size.1)?])
}

fn pixel(value: f64) -> Result<i16, String> {
    match value.round() {
        rounded @ -32_768.0..=32_767.0 => Ok(rounded as i16),
        _ => Err(format!(
            "{value} pixels is out of range: a position is within ±32,767"
        )),
    }
}
