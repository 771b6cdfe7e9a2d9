//! Random expressions. Most come from templates, in which a `$` and a letter stand for:
//!
//! - `a`: an expression of the wanted type; `k`: a literal of it; `T`: its name;
//! - `x`: an expression of one other number type, the same throughout the template;
//! - `i`: the same for an integer type; `j`: a literal of that type;
//! - `c`: a condition; `n`: a shift count; `s`: a constant one that is in range;
//! - `b`: an `i32` whose bounds the translator may work out; `m`: a positive literal for it.

use super::types::{BYTE, Declared, Type, commas};
use super::{Function, Generator};

#[rustfmt::skip]
const INTEGER: &[&str] = &[
    "$a.wrapping_add($a)", "$a.wrapping_add($a)", "$a.wrapping_add($k)",
    "$a.wrapping_sub($a)", "$a.wrapping_sub($a)", "$k.wrapping_sub($a)",
    "$a.wrapping_mul($a)", "$a.wrapping_mul($k)", "$a.wrapping_neg()",
    "($a & $a)", "($a | $a)", "($a ^ $a)", "($a ^ $a)", "($a & $k)", "($a | $k)", "($a ^ $k)", "(!$a)",
    "($a << $s)", "($a >> $s)", "($a >> $s)", "($a << $s | $a >> $s)",
    "$a.wrapping_shl($n)", "$a.wrapping_shr($n)", "$a.unbounded_shr($n)",
    "$a.rotate_left($n)", "$a.rotate_right($s)",
    "$a.wrapping_div($a | 1)", "$a.wrapping_rem($a | 1)",
    "$a.checked_div($k).unwrap_or($a)", "$a.checked_rem($k).unwrap_or($a)",
    "$a.checked_div($a).unwrap_or($k)", "$a.checked_rem_euclid($a).unwrap_or($k)",
    "$a.saturating_add($a)", "$a.saturating_sub($a)", "$a.saturating_mul($a)",
    "$a.checked_add($a).unwrap_or($a)", "$a.checked_mul($a).unwrap_or($k)",
    "$a.min($a)", "$a.max($a)", "$a.max($k)", "$a.midpoint($a)", "($a.abs_diff($a) as $T)",
    "$a.swap_bytes()", "$a.reverse_bits()", "($a ^ $i.count_ones() as $T)",
    "($a ^ $i.leading_zeros() as $T)", "($a ^ $i.trailing_zeros() as $T)",
    "($x as $T)", "($x as $T)", "($x as $T)", "($x as $T)", "($i as $T)", "(($i >> 3) as $T)",
    "$a.wrapping_add($c as $T)", "$a.wrapping_add($i.cmp(&$i) as $T)", "($c as $T).wrapping_neg()",
    "(($i as i16 as i32 * $i as i16 as i32 >> 7) as $T)",
    "(($i as u16 as u32 * $i as u16 as u32) as $T)",
    "(($i as i8 as i32 * $i as u16 as i32) as $T)",
    "(($i as u32 / ($i as u16 as u32 | 1)) as $T)",
    "(($i as i16 as i32 / ($i as i16 as i32 | 1)) as $T)",
    "$T::try_from($i).unwrap_or($a)", "$T::from_le_bytes($a.to_be_bytes())",
    "[$k, $k, $k, $k][$i as usize & 3]",
    "($b as $T)", "($b as $T)", "($b as $T)", "($b as $T)", "($b as $T)", "($b as $T)",
];

/// What `$b` starts from, and what it may then go through.
#[rustfmt::skip]
const BOUNDED: [&[&str]; 2] = [
    &[
        "($i as u8 as i32)", "($i as i8 as i32)", "($i as u16 as i32)", "($i as i16 as i32)",
        "($i as i32).clamp(-$m, $m)", "(($i as u32 % $m) as i32)", "($i as i32 & $m)",
    ],
    &[
        "$b.wrapping_add($b)", "$b.wrapping_sub($b)", "$b.wrapping_sub($m)", "$b.wrapping_mul($b)",
        "$b.wrapping_mul($m)", "$b.wrapping_mul(-$m)", "($b / $m)", "($b % $m)", "($b / -$m)",
        "(($b as u32 / $m) as i32)", "$b.checked_div($b).unwrap_or($m)", "$b.wrapping_rem($b | 1)",
        "($b >> 3)", "($b << 4)", "(($b as u32 >> ($b & 15)) as i32)", "($b >> ($b & 31))",
        "($b & $b)", "($b | $b)", "($b ^ $b)", "$b.wrapping_abs()", "$b.min($b)", "$b.max($b)",
        "(($b < $b) as i32)", "((($b as u32) < $b as u32) as i32)", "(($b == $b) as i32)",
        "(match $b { t if t < $m => opaque(t.wrapping_mul($m)), t => opaque(t / $m) })",
        "(match $b { t if (-$m..$m).contains(&t) => opaque(t / 3), t => opaque(t >> 1) })",
        "(match ($b, $b) { (t, u) if t > u && t != $m => opaque(t % 7), (t, u) => t ^ u })",
    ],
];
const MODEST: &[u32] = &[
    1, 2, 3, 7, 8, 10, 20, 30, 100, 127, 128, 255, 256, 1000, 32767, 32768, 65535, 65536,
];

/// These often panic, which ends one input's run, so they are rare.
#[rustfmt::skip]
const RISKY_INTEGER: &[&str] = &["($a + $a)", "($a - $a)", "($a * $k)", "($a / $a)", "($a % $a)", "($a << $n)"];

/// Nothing here shows a NaN's sign or picks between zeros, since Rust leaves those open.
#[rustfmt::skip]
const FLOAT: &[&str] = &[
    "($a + $a)", "($a - $a)", "($a * $a)", "($a * $k)", "($a / $a)", "($a + $k)", "($a % $k)",
    "(-$a)", "$a.abs()", "($x as $T)", "($x as $T)", "($a as f32 as $T)", "(($a as f64 * 0.1) as $T)",
];

#[rustfmt::skip]
const CONDITION: &[&str] = &[
    "($x < $x)", "($x <= $x)", "($x > $x)", "($x >= $x)", "($x == $x)", "($x != $x)",
    "($i < $j)", "($i > $j)", "($i >= $j)", "($i == $j)", "($i != 0)", "($i > 0)", "($i <= 0)",
    "($i & $j == 0)", "($i & 1 == 1)", "($i >> 5 & 1 != 0)", "(($i as i8) < 0)", "(($i as i16) < 0)",
    "($i.wrapping_sub($i) > 0)", "($i.wrapping_add($i) < $i)", "($j..=$j).contains(&$i)",
    "$i.overflowing_add($i).1", "$i.overflowing_sub($i).1", "$i.overflowing_mul($i).1",
    "matches!($i as u8 % 16, 1 | 4..=6 | 11)",
    "($c && $c)", "($c || $c)", "($c & $c)", "($c ^ $c)", "(!$c)",
];

impl Generator {
    pub(super) fn expression(&mut self, ty: &Type, depth: u8) -> String {
        if depth == 0 || self.chance(12) {
            return self.leaf(ty);
        }
        let depth = depth - 1;
        let special = match self.rng.u8(..40) {
            0..=2 => Some(self.expand("(if $c { $a } else { $a })", ty, depth)),
            3 => Some(self.expand("opaque($a)", ty, depth)),
            4 => Some(self.number_match(|this| this.expression(ty, depth.min(1)))),
            5 | 6 => self.variant_match(|this| this.expression(ty, depth)),
            7 => Some(self.closure(ty, depth)),
            8..=10 => self.call_giving(ty, depth),
            11..=13 => self.read_of_array(ty, depth),
            _ => None,
        };
        special.unwrap_or_else(|| {
            let templates = match ty {
                Type::Int { .. } if self.chance(2) => RISKY_INTEGER,
                Type::Int { .. } => INTEGER,
                Type::Float { .. } => FLOAT,
                Type::Bool if self.chance(8) => {
                    let compared = self.any_type(1);
                    return self.expand("($a == $a)", &compared, 0);
                }
                Type::Bool => CONDITION,
                Type::Option(inner) if matches!(**inner, Type::Int { .. }) && self.chance(50) => {
                    let template = self.pick(&["$a.checked_sub($a)", "$c.then_some($a)"]);
                    return self.expand(template, inner, depth);
                }
                _ => return self.aggregate(ty, |this, part| this.expression(part, depth.min(1))),
            };
            let template = self.pick(templates);
            self.expand(template, ty, depth)
        })
    }

    pub(super) fn expand(&mut self, template: &str, ty: &Type, depth: u8) -> String {
        let (number, integer) = (self.number_type(), self.integer_type());
        let mut pieces = template.split('$');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (letter, rest) = piece.split_at(1);
            text += &match (letter, ty) {
                ("a", _) => self.expression(ty, depth),
                ("k", _) => self.literal(ty),
                ("T", _) => ty.to_string(),
                ("x", _) => self.expression(&number, depth),
                ("i", _) => self.expression(&integer, depth),
                ("j", _) => self.literal(&integer),
                ("b", _) => self.bounded(ty, 3),
                ("m", _) => self.pick(MODEST).to_string(),
                ("c", _) => self.expression(&Type::Bool, depth),
                ("n", _) => format!(
                    "({} as u32 & {})",
                    self.leaf(&integer),
                    self.pick(&[7, 31, 255])
                ),
                ("s", Type::Int { bits, .. }) => self.rng.u32(1..*bits).to_string(),
                _ => unreachable!("{template} is not a template for {ty}"),
            };
            text += rest;
        }
        text
    }

    fn bounded(&mut self, ty: &Type, depth: u8) -> String {
        let goes_on = depth > 0 && self.chance(70);
        let mut pieces = self.pick(BOUNDED[usize::from(goes_on)]).split("$b");
        let first = self.expand(pieces.next().unwrap_or_default(), ty, 0);
        pieces.fold(first, |text, piece| {
            text + &self.bounded(ty, depth - 1) + &self.expand(piece, ty, 0)
        })
    }

    fn leaf(&mut self, ty: &Type) -> String {
        if self.chance(6) {
            return self.literal(ty);
        }
        if let Some(place) = self.place(|place| place.ty == *ty) {
            // The braces copy a value that must not be borrowed where it lies.
            return format!("({{ {} }})", place.text);
        }
        let number = self.place(|place| matches!(place.ty, Type::Int { .. } | Type::Float { .. }));
        match (ty, number) {
            (Type::Int { .. } | Type::Float { .. }, Some(number)) => {
                format!("({} as {ty})", number.text)
            }
            (Type::Bool, Some(number)) => format!("({} as u8 & 2 == 0)", number.text),
            (Type::Int { .. } | Type::Float { .. } | Type::Bool, None) => {
                format!("opaque({})", self.literal(ty))
            }
            _ => self.aggregate(ty, Self::leaf),
        }
    }

    /// A dense or sparse `match` on an integer.
    pub(super) fn number_match(&mut self, mut arm: impl FnMut(&mut Self) -> String) -> String {
        let ty = self.integer_type();
        let mut subject = self.expression(&ty, 1);
        let patterns = if self.chance(65) {
            subject += " & 7";
            self.several(3..=6, |this| this.rng.u8(..8).to_string())
        } else {
            self.several(2..=4, |this| this.literal(&ty))
        };
        let arms = commas((patterns.iter()).map(|pattern| format!("{pattern} => {}", arm(self))));
        format!("(match {subject} {{ {arms}_ => {} }})", arm(self))
    }

    /// A `match` on an enum or an `Option` that is in scope, if there is one.
    pub(super) fn variant_match(
        &mut self,
        mut arm: impl FnMut(&mut Self) -> String,
    ) -> Option<String> {
        let declared = self.declared.clone();
        let variants = |ty: &Type| match ty {
            Type::Option(inner) => vec![("Some".to_owned(), (**inner).clone())],
            Type::Declared(index) => match &declared[*index] {
                Declared::Enum(types) => (types.iter().enumerate())
                    .map(|(at, inner)| (format!("{ty}::V{at}"), inner.clone()))
                    .collect(),
                Declared::Struct { .. } => Vec::new(),
            },
            _ => Vec::new(),
        };
        let place = self.place(|place| !variants(&place.ty).is_empty())?;
        let arms = commas(variants(&place.ty).into_iter().map(|(variant, inner)| {
            self.scoped(|this| {
                format!(
                    "{variant}({}) => {}",
                    this.variable(&inner, false),
                    arm(this)
                )
            })
        }));
        Some(format!(
            "(match {{ {} }} {{ {arms}_ => {} }})",
            place.text,
            arm(self)
        ))
    }

    fn closure(&mut self, ty: &Type, depth: u8) -> String {
        let input = self.any_type(1);
        let argument = self.leaf(&input);
        self.scoped(|this| {
            let (name, body) = (this.variable(&input, false), this.expression(ty, depth));
            format!("opaque::<&dyn Fn({input}) -> {ty}>(&|{name}: {input}| {body})({argument})")
        })
    }

    fn call_giving(&mut self, ty: &Type, depth: u8) -> Option<String> {
        let fits = |function: &&Function| function.result == *ty && function.borrowed.is_none();
        let function = self
            .rng
            .choice(self.functions.iter().filter(fits).collect::<Vec<_>>())?
            .clone();
        self.call(&function, depth.min(1))
    }

    /// A call, direct or through a pointer. Calls stay out of inner loops, to bound the time.
    pub(super) fn call(&mut self, function: &Function, depth: u8) -> Option<String> {
        if self.loops.len() > 1 {
            return None;
        }
        let Function {
            name,
            abi,
            parameters,
            borrowed,
            result,
        } = function;
        let mut arguments = commas(parameters.iter().map(|ty| self.expression(ty, depth)));
        let mut types = commas(parameters);
        if let Some(ty) = borrowed {
            let place = self.place(|place| place.ty == *ty && place.borrowable);
            let lent = place.map_or_else(|| self.leaf(ty), |place| place.text);
            arguments += &format!("&mut {lent}");
            types += &format!("&mut {ty}");
        }
        Some(if self.chance(20) {
            format!("opaque::<{abi}fn({types}) -> {result}>({name})({arguments})")
        } else {
            format!("{name}({arguments})")
        })
    }

    /// An integer out of a byte array at any offset, or a fold over any array.
    fn read_of_array(&mut self, ty: &Type, depth: u8) -> Option<String> {
        let array = self.place(|place| matches!(place.ty, Type::Array(..)))?;
        let Type::Array(element, length) = &array.ty else {
            return None;
        };
        let source = if array.borrowable {
            array.text
        } else {
            format!("({{ {} }})", array.text)
        };
        if let Type::Int { bits, .. } = *ty
            && let Some(spare) = length.checked_sub(bits as usize / 8)
            && **element == BYTE
        {
            let (order, at) = (self.pick(&["be", "le"]), self.index());
            let bytes = format!("*{source}[{at} % {}..].first_chunk().unwrap()", spare + 1);
            return Some(format!("{ty}::from_{order}_bytes({bytes})"));
        }
        let (start, skip) = (self.leaf(ty), self.index());
        let order = self.pick(&["", ".rev()"]);
        Some(self.scoped(|this| {
            let (total, item) = (this.variable(ty, false), this.variable(element, false));
            let body = this.expression(ty, depth.max(1));
            format!(
                "{source}.iter(){order}.skip({skip} % 2).fold({start}, |{total}, &{item}| {body})"
            )
        }))
    }
}
