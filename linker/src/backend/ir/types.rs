//! Types and their layout on the 68000.

use std::rc::Rc;

/// The layout that [`Type::align`] and [`Type::size`] implement.
pub const DATA_LAYOUT: &str = "E-m:e-p:32:16:32-i8:8:8-i16:16:16-i32:16:32-n8:16:32-a:0:16-S16";

/// The most scalars that one value in registers may have.
const MAX_SCALARS: u64 = 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Void,
    Int(u32),
    Float(u32),
    Pointer,
    Aggregate(Rc<Aggregate>),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Aggregate {
    members: Members,
    size: u32,
    align: u32,
    scalar_count: u64,
}

#[derive(Debug, PartialEq, Eq)]
enum Members {
    Array(Type, u32),
    /// Each field with its offset.
    Struct(Vec<(Type, u32)>),
}

/// A piece of a value that fits one register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    /// 1 to 32 bits.
    Int(u32),
    Pointer,
}

impl Scalar {
    pub fn bits(self) -> u32 {
        match self {
            Scalar::Int(bits) => bits,
            Scalar::Pointer => 32,
        }
    }

    /// The pieces of an integer, least significant first.
    pub fn limbs(bits: u32) -> impl Iterator<Item = Scalar> {
        (0..bits.div_ceil(32)).map(move |limb| Scalar::Int((bits - 32 * limb).min(32)))
    }
}

impl Type {
    /// `None` if it would not fit the address space.
    pub fn array(element: Type, length: u32) -> Option<Type> {
        Some(Type::Aggregate(Rc::new(Aggregate {
            size: element.size().checked_mul(length)?,
            align: element.align(),
            scalar_count: element.scalar_count().max(1).saturating_mul(length.into()),
            members: Members::Array(element, length),
        })))
    }

    /// `None` if it would not fit the address space.
    pub fn structure(fields: Vec<Type>, packed: bool) -> Option<Type> {
        let (mut size, mut align, mut scalar_count) = (0u32, 1, 0u64);
        let mut placed = Vec::new();
        for field in fields {
            let field_align = if packed { 1 } else { field.align() };
            let offset = size.checked_next_multiple_of(field_align)?;
            size = offset.checked_add(field.size())?;
            align = align.max(field_align);
            scalar_count = scalar_count.saturating_add(field.scalar_count().max(1));
            placed.push((field, offset));
        }
        Some(Type::Aggregate(Rc::new(Aggregate {
            members: Members::Struct(placed),
            size: size.checked_next_multiple_of(align)?,
            align,
            scalar_count,
        })))
    }

    /// The width of anything but an aggregate.
    pub fn bits(&self) -> Option<u32> {
        match self {
            Type::Int(bits) | Type::Float(bits) => Some(*bits),
            Type::Pointer => Some(32),
            Type::Void | Type::Aggregate(_) => None,
        }
    }

    pub fn align(&self) -> u32 {
        match self {
            Type::Void | Type::Int(..=8) => 1,
            Type::Int(..=32) | Type::Pointer => 2,
            Type::Int(_) => 4,
            Type::Float(bits) => bits / 8,
            Type::Aggregate(aggregate) => aggregate.align,
        }
    }

    /// The distance between two of these in an array.
    pub fn size(&self) -> u32 {
        match self {
            Type::Aggregate(aggregate) => aggregate.size,
            _ => self.stored_size().next_multiple_of(self.align()),
        }
    }

    /// The bytes that a store writes.
    pub fn stored_size(&self) -> u32 {
        match self {
            Type::Aggregate(aggregate) => aggregate.size,
            _ => self.bits().unwrap_or(0).div_ceil(8),
        }
    }

    /// The element of an array.
    pub fn element(&self) -> Option<&Type> {
        match self {
            Type::Aggregate(aggregate) => match &aggregate.members {
                Members::Array(element, _) => Some(element),
                Members::Struct(_) => None,
            },
            _ => None,
        }
    }

    /// A field or an element, with its offset.
    pub fn member(&self, index: u32) -> Option<(&Type, u32)> {
        let Type::Aggregate(aggregate) = self else {
            return None;
        };
        match &aggregate.members {
            Members::Array(element, length) => {
                (index < *length).then(|| (element, index * element.size()))
            }
            Members::Struct(fields) => fields.get(index as usize).map(|(ty, at)| (ty, *at)),
        }
    }

    pub fn members(&self) -> impl Iterator<Item = (&Type, u32)> {
        (0..).map_while(|index| self.member(index))
    }

    /// An upper bound, in which an empty member counts as one.
    fn scalar_count(&self) -> u64 {
        match self {
            Type::Aggregate(aggregate) => aggregate.scalar_count,
            _ => self.bits().unwrap_or(0).div_ceil(32).into(),
        }
    }

    /// Whether [`Type::scalars`] may be asked for.
    pub fn fits_registers(&self) -> bool {
        self.scalar_count() <= MAX_SCALARS
    }

    /// The pieces of a value, member by member.
    pub fn scalars(&self) -> Vec<Scalar> {
        match self {
            Type::Void => Vec::new(),
            Type::Int(bits) | Type::Float(bits) => Scalar::limbs(*bits).collect(),
            Type::Pointer => vec![Scalar::Pointer],
            Type::Aggregate(_) => self.members().flat_map(|(ty, _)| ty.scalars()).collect(),
        }
    }
}
