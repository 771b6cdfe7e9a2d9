//! The types of a generated program, their literals, and the places inside a variable.

use std::fmt;

use super::{Generator, Place};

/// Every type is `Copy`, so any value can be used anywhere, any number of times.
#[derive(Clone, PartialEq)]
pub enum Type {
    Bool,
    Int {
        bits: u32,
        signed: bool,
    },
    Float {
        bits: u32,
    },
    Array(Box<Type>, usize),
    Tuple(Vec<Type>),
    Option(Box<Type>),
    /// An index into the program's declarations.
    Declared(usize),
}

pub const BYTE: Type = Type::Int {
    bits: 8,
    signed: false,
};

#[derive(Clone)]
pub enum Declared {
    Struct {
        fields: Vec<Type>,
        packed: bool,
    },
    /// Variant `Vn` holds one value of the nth type, and `Unit` holds none.
    Enum(Vec<Type>),
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool => write!(f, "bool"),
            Self::Int { bits, signed } => write!(f, "{}{bits}", if *signed { 'i' } else { 'u' }),
            Self::Float { bits } => write!(f, "f{bits}"),
            Self::Array(element, length) => write!(f, "[{element}; {length}]"),
            Self::Tuple(fields) => write!(f, "({})", commas(fields)),
            Self::Option(inner) => write!(f, "Option<{inner}>"),
            Self::Declared(index) => write!(f, "T{index}"),
        }
    }
}

/// Each item and a comma, which suits a tuple of one too.
pub fn commas(items: impl IntoIterator<Item: fmt::Display>) -> String {
    items.into_iter().map(|item| format!("{item}, ")).collect()
}

impl Generator {
    pub(super) fn choose_scalars(&mut self) {
        self.scalars = self.several(3..=4, Self::any_integer);
        if self.chance(25) {
            let bits = self.pick(&[32, 32, 64]);
            self.scalars.push(Type::Float { bits });
        }
    }

    fn any_integer(&mut self) -> Type {
        Type::Int {
            bits: self.pick(&[8, 8, 8, 8, 16, 16, 16, 16, 16, 32, 32, 32, 32, 64, 64, 128]),
            signed: self.chance(50),
        }
    }

    pub(super) fn number_type(&mut self) -> Type {
        self.pick(&self.scalars.clone())
    }

    pub(super) fn integer_type(&mut self) -> Type {
        match self.number_type() {
            Type::Float { .. } => self.any_integer(),
            integer => integer,
        }
    }

    pub(super) fn any_type(&mut self, depth: u8) -> Type {
        if depth == 0 {
            return if self.chance(8) {
                Type::Bool
            } else {
                self.number_type()
            };
        }
        match self.rng.u8(..12) {
            0 => Type::Array(self.any_type(depth - 1).into(), self.rng.usize(1..=4)),
            1 => Type::Array(BYTE.into(), self.pick(&[3, 5, 6, 7, 9, 17])),
            2 => Type::Tuple(self.several(1..=3, |this| this.any_type(depth - 1))),
            3 => Type::Option(self.any_type(depth - 1).into()),
            4..=6 if !self.declared.is_empty() => {
                Type::Declared(self.rng.usize(..self.declared.len()))
            }
            _ => self.any_type(0),
        }
    }

    /// Declares a struct or an enum.
    pub(super) fn declaration(&mut self) -> String {
        let name = Type::Declared(self.declared.len());
        let parts = self.several(2..=3, |this| this.any_type(1));
        let indexes = 0..parts.len();
        let (item, emit);
        if self.chance(65) {
            let repr = self.pick(&["Rust", "Rust", "C", "C, packed", "packed(2)"]);
            item = format!("#[repr({repr})] struct {name}({});", commas(&parts));
            emit = format!(
                "({}).emit()",
                commas(indexes.map(|at| format!("{{ self.{at} }}")))
            );
            let packed = repr.contains("packed");
            self.declared.push(Declared::Struct {
                fields: parts,
                packed,
            });
        } else {
            let variants = commas(indexes.clone().map(|at| format!("V{at}({})", parts[at])));
            let arms = commas(indexes.map(|at| format!("Self::V{at}(v) => ({at}u8, v).emit()")));
            item = format!("enum {name} {{ {variants}Unit }}");
            emit = format!("match self {{ {arms}Self::Unit => 9u8.emit() }}");
            self.declared.push(Declared::Enum(parts));
        }
        format!(
            "#[derive(Clone, Copy, PartialEq)] {item}\n\
             impl Value for {name} {{ #[inline(never)] fn emit(&self) {{ {emit} }} }}\n"
        )
    }

    pub(super) fn literal(&mut self, ty: &Type) -> String {
        match *ty {
            Type::Bool => self.rng.bool().to_string(),
            Type::Int { bits, signed } => {
                let value = match self.rng.u8(..5) {
                    0 => self.rng.i128(-3..12),
                    1 => (1i128 << self.rng.u32(..bits)).wrapping_add(self.rng.i128(-1..=1)),
                    2 => (1i128 << (bits - 1)).wrapping_add(self.rng.i128(-1..=1)),
                    3 => self.rng.i128(..) >> (128 - self.rng.u32(1..=bits)),
                    _ => self.rng.i128(..),
                } << (128 - bits);
                if signed {
                    format!("({}{ty})", value >> (128 - bits))
                } else {
                    format!("{}{ty}", value as u128 >> (128 - bits))
                }
            }
            Type::Float { .. } if self.chance(12) => {
                format!(
                    "{ty}::{}",
                    self.pick(&["NAN", "INFINITY", "MIN", "MIN_POSITIVE"])
                )
            }
            Type::Float { .. } => {
                let scale = self.pick(&[0.0, 1e-40, 1.0, 1.0, 300.0, 7e4, 1e10, 1e20]);
                format!("({:e}{ty})", (self.rng.f64() * 2.0 - 1.0) * scale)
            }
            _ => self.aggregate(ty, Self::literal),
        }
    }

    /// Builds a value that is not a scalar, with `part` for each value inside it.
    pub(super) fn aggregate(
        &mut self,
        ty: &Type,
        mut part: impl FnMut(&mut Self, &Type) -> String,
    ) -> String {
        match ty {
            Type::Array(element, length) => {
                format!("[{}]", commas((0..*length).map(|_| part(self, element))))
            }
            Type::Tuple(fields) => format!("({})", commas(fields.iter().map(|ty| part(self, ty)))),
            Type::Option(inner) if self.chance(25) => format!("None::<{inner}>"),
            Type::Option(inner) => format!("Some({})", part(self, inner)),
            Type::Declared(index) => match self.declared[*index].clone() {
                Declared::Struct { fields, .. } => {
                    format!("{ty}({})", commas(fields.iter().map(|ty| part(self, ty))))
                }
                Declared::Enum(variants) => {
                    let at = self.rng.usize(..=variants.len());
                    let holding = |inner| format!("{ty}::V{at}({})", part(self, inner));
                    variants.get(at).map_or(format!("{ty}::Unit"), holding)
                }
            },
            scalar => part(self, scalar),
        }
    }

    /// A random place that is `wanted`, among the variables in scope and their parts.
    pub(super) fn place(&mut self, wanted: impl Fn(&Place) -> bool) -> Option<Place> {
        let mut places = self.scope.clone();
        let mut next = 0;
        while let Some(whole) = places.get(next).cloned() {
            let part = |text: String, ty: &Type, packed: bool| Place {
                text: format!("{}{text}", whole.text),
                ty: ty.clone(),
                writable: whole.writable,
                borrowable: whole.borrowable && !packed,
            };
            let fields = |fields: &[Type], packed| -> Vec<_> {
                (fields.iter().enumerate())
                    .map(|(at, ty)| part(format!(".{at}"), ty, packed))
                    .collect()
            };
            places.extend(match &whole.ty {
                Type::Array(element, length) => {
                    vec![part(format!("[? % {length}]"), element, false)]
                }
                Type::Tuple(types) => fields(types, false),
                Type::Declared(index) => match &self.declared[*index] {
                    Declared::Struct {
                        fields: types,
                        packed,
                    } => fields(types, *packed),
                    Declared::Enum(_) => Vec::new(),
                },
                _ => Vec::new(),
            });
            next += 1;
        }
        places.retain(wanted);
        let mut place = self.rng.choice(places)?;
        while place.text.contains('?') {
            place.text = place.text.replacen('?', &self.index(), 1);
        }
        Some(place)
    }

    /// A `usize` below 256, which is the same on both machines.
    pub(super) fn index(&mut self) -> String {
        let integers = self
            .scope
            .iter()
            .filter(|place| matches!(place.ty, Type::Int { .. }));
        match self.rng.choice(integers.collect::<Vec<_>>()).cloned() {
            Some(place) if self.chance(70) => format!("({} as u8 as usize)", place.text),
            _ => format!("{}usize", self.rng.u8(..20)),
        }
    }
}
