//! Small functions that are never inlined. In these, one test or one instruction is all that there
//! is to move, so the passes go further than they can in a large function.

use super::types::{Type, commas};
use super::{Function, Generator};

/// An operation that would trap or fault, and the test that keeps it from doing so. Both may use the
/// numbers `a`, `b` and `c`, the slice `items`, and the rest of the parameters below.
struct Hazard {
    tests: &'static [&'static str],
    operations: &'static [&'static str],
    /// The argument for `pointer`, from `good` and from `n`, which is 0 half of the time.
    pointer: &'static str,
}

const THROUGH_POINTER: &[&str] = &[
    "*pointer",
    "*pointer.add(1)",
    "a.wrapping_add(*pointer)",
    "pointer.read_volatile()",
    "pointer.replace(a)",
    "{ pointer.write_volatile(a); c }",
    "{ *pointer ^= c; a }",
];

#[rustfmt::skip]
const HAZARDS: &[Hazard] = &[
    Hazard {
        tests: &["b != 0", "b > 0"],
        operations: &["a / b", "a % b", "a.wrapping_div(b)", "c.wrapping_rem(b)", "a.wrapping_div(b) ^ c"],
        pointer: "good",
    },
    Hazard {
        tests: &["b as u16 != 0", "b as i16 > 0"],
        operations: &[
            "(a as u16 / b as u16) as $T", "(a as u32 / b as u16 as u32) as $T",
            "(a as i16).wrapping_div(b as i16) as $T", "(a as u8 as u16 % b as u16) as $T",
        ],
        pointer: "good",
    },
    Hazard {
        tests: &["!pointer.is_null()"],
        operations: THROUGH_POINTER,
        pointer: "if n == 0 { core::ptr::null_mut() } else { good }",
    },
    // Odd, or where nothing answers.
    Hazard {
        tests: &["n != 0", "n > 0 && n < 0x8000_0000"],
        operations: THROUGH_POINTER,
        pointer: "if n == 0 { (0xA0_0000 + (a as usize & 1)) as _ } else { good }",
    },
    Hazard {
        tests: &["(n as usize) < items.len()", "n < 4", "matches!(n, 1..=3)"],
        operations: &[
            "items[n as usize]", "*items.get_unchecked(n as usize)",
            "items.as_ptr().add(n as usize).read_volatile()", "a ^ *pointer.add(n as usize)",
        ],
        pointer: "good",
    },
];

/// Ways to choose between `OPERATION` and `OTHER` by `TEST`.
const CHOICES: &[&str] = &[
    "if TEST { OPERATION } else { OTHER }",
    "if !(TEST) { OTHER } else { OPERATION }",
    "if !(TEST) { return OTHER; } OPERATION",
    "let mut r = OTHER; if TEST { r = OPERATION; } r",
    "let r = if TEST { OPERATION } else { OTHER }; r ^ $a",
    "if $c && TEST { OPERATION } else { OTHER }",
    "let mut r = OTHER; for _ in 0..c as u8 & 3 { if TEST { r ^= OPERATION; } r = r.rotate_left(1); } r",
];
const CHEAP: &[&str] = &["c", "c.wrapping_add(3)", "!c", "$k", "a ^ c", "$a"];
const INDEXES: &[u32] = &[1, 2, 3, 4, 0x28_0000, 0x7FFF_FFFF];
const BASES: &[u32] = &[
    48,
    0x101,
    0x3041,
    0x7FFE,
    0x8000,
    0xFF61,
    0x1_F600,
    0x4000_0000,
];

impl Generator {
    /// A module whose `run` calls each function with the inputs that it has tests for.
    pub(super) fn small_functions(mut self) -> String {
        self.choose_scalars();
        let (mut items, mut calls) = (String::new(), String::new());
        for kind in [
            Self::plain,
            Self::guarded,
            Self::guarded,
            Self::table,
            Self::choice_in_loop,
        ] {
            if self.chance(70) {
                let (name, ty) = (self.name("g"), self.integer_type());
                let (item, call) = self.scoped(|this| {
                    for number in ["a", "b", "c"] {
                        this.bring_into_scope(number, &ty, false);
                    }
                    kind(this, &name, &ty)
                });
                items += &format!("#[inline(never)] {item}\n");
                calls += &format!(
                    "each(&[{}], |(a, b, c, n)| {{ {call} }});\n",
                    self.inputs(&ty)
                );
            }
        }
        format!(
            "mod small {{\nuse probe::{{each, opaque, out}};\n{items}\
             pub fn run() {{ unsafe {{\n{calls}}} }}\n}}\n"
        )
    }

    /// `b` and `n` are 0 in every other input.
    fn inputs(&mut self, ty: &Type) -> String {
        commas((0..6).map(|turn| {
            let [a, b, c] = [(); 3].map(|()| self.literal(ty));
            match turn % 2 {
                0 => format!("({a}, 0{ty}, {c}, 0u32)"),
                _ => format!("({a}, {b}, {c}, {}u32)", self.pick(INDEXES)),
            }
        }))
    }

    fn plain(&mut self, name: &str, ty: &Type) -> (String, String) {
        let body = self.expression(ty, 2);
        self.functions.push(Function {
            name: name.into(),
            abi: "",
            parameters: vec![ty.clone(); 3],
            borrowed: None,
            result: ty.clone(),
        });
        (
            format!("fn {name}(a: {ty}, b: {ty}, c: {ty}) -> {ty} {{ {body} }}"),
            format!("out({name}(a, b, c));"),
        )
    }

    fn guarded(&mut self, name: &str, ty: &Type) -> (String, String) {
        let hazard = &HAZARDS[self.rng.usize(..HAZARDS.len())];
        let template = (self.pick(CHOICES).replace("TEST", self.pick(hazard.tests)))
            .replace("OPERATION", self.pick(hazard.operations))
            .replace("OTHER", self.pick(CHEAP));
        let body = self.expand(&template, ty, 1);
        let numbers = format!("a: {ty}, b: {ty}, c: {ty}, n: u32");
        (
            format!(
                "unsafe fn {name}({numbers}, pointer: *mut {ty}, items: &[{ty}]) -> {ty} {{ {body} }}"
            ),
            format!(
                "let mut cells = [c, a, b, !a]; let good = cells.as_mut_ptr();\n\
                 out({name}(a, b, c, n, opaque({}), opaque(&[b, c, a, !c]))); out(cells[0]);",
                hazard.pointer
            ),
        )
    }

    /// A table whose first entry stands for a large number.
    fn table(&mut self, name: &str, ty: &Type) -> (String, String) {
        let base = self.pick(BASES);
        let key = self.pick(if base > 0xFFF0 {
            &["u32", "i32"][..]
        } else {
            &["u16", "u32", "i32"]
        });
        let index = self.pick(&[
            "code as usize - BASE as usize",
            "(code - BASE) as usize",
            "BASE as usize + 4 - code as usize",
        ]);
        let (keyword, change) = self.pick(&[("static", ""), ("static mut", "TABLE[at] ^= a; ")]);
        let entries = commas(self.several(5..=5, |this| this.literal(ty)));
        let other = self.pick(CHEAP);
        let other = self.expand(other, ty, 0);
        (
            format!(
                "unsafe fn {name}(a: {ty}, b: {ty}, c: {ty}, code: {key}) -> {ty} {{\n\
                 const BASE: {key} = {base}; {keyword} TABLE: [{ty}; 5] = [{entries}];\n\
                 match code {{ BASE..={} => {{ let at = {index}; {change}TABLE[at] }} _ => {other} }} }}",
                base + 4
            ),
            format!("out({name}(a, b, c, (n + {}) as {key}));", base - 1),
        )
    }

    /// A dense `match` in a loop, on a value that the loop mostly leaves alone.
    fn choice_in_loop(&mut self, name: &str, ty: &Type) -> (String, String) {
        let cells = Type::Array(ty.clone().into(), 4);
        self.bring_into_scope("(*cells)", &cells, true);
        self.loops = vec!["'turn".into(); 2];
        let before = self.several(0..=4, Self::block_of_one).join("\n");
        let arms = self.several(5..=7, Self::block_of_one);
        let arms = commas(
            (0..)
                .zip(arms)
                .map(|(case, arm)| format!("{case} => {arm}")),
        );
        self.loops.clear();
        let subject = self.pick(&["mode", "mode", "mode & 7", "mode ^ turn"]);
        (
            format!(
                "fn {name}(a: {ty}, b: {ty}, c: {ty}, mode: u8, cells: &mut {cells}) {{\n\
                 for turn in 0..opaque(3u8) {{ {before}\nmatch {subject} {{ {arms}_ => {{}} }} }} }}"
            ),
            format!(
                "let mut cells = [c, a, b, !a];\n\
                 {name}(a, b, c, (a as u8 ^ n as u8) & 7, &mut cells); out(cells);"
            ),
        )
    }
}
