//! Drawing a sprite that is already shifted.
//!
//! It is stored as a *thread* of *bands*. A band is some rows of one [`Shape`], after a [`Link`]:
//! the address in an unrolled kernel that leaves just those rows to run, and the step to their
//! place on the screen. Each kernel ends by following the next link, so nothing is counted, tested
//! or shifted.

use super::cell::{Cell, Mode};
use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::kernels::plane::ROW;
use crate::kernels::use_assembly;
use crate::{Frame, Point};

/// The words in a row of a band. An edge has a mask, and a plain word needs none.
///
/// A row is stored as its edges' inverted masks, then its light words, then its dark ones.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub enum Shape {
    Plain,
    PlainPair,
    Edge,
    EdgePair,
    /// A plain word between two edges.
    Bridge,
}

impl Shape {
    pub const ALL: [Self; 5] = [
        Self::Plain,
        Self::PlainPair,
        Self::Edge,
        Self::EdgePair,
        Self::Bridge,
    ];

    /// The words of the picture that a row covers.
    #[inline(always)]
    pub const fn columns(self) -> u16 {
        match self {
            Self::Plain | Self::Edge => 1,
            Self::PlainPair | Self::EdgePair => 2,
            Self::Bridge => 3,
        }
    }

    #[inline(always)]
    pub const fn edges(self) -> u16 {
        match self {
            Self::Plain | Self::PlainPair => 0,
            Self::Edge => 1,
            Self::EdgePair | Self::Bridge => 2,
        }
    }

    /// The words that a row is stored in.
    #[inline(always)]
    pub const fn words(self) -> u16 {
        self.edges() + 2 * self.columns()
    }

    /// Where each of its columns is in a stored row.
    #[inline(always)]
    pub fn parts(self) -> &'static [Column] {
        const fn part(shape: Shape, index: u16, mask: Option<i16>) -> Column {
            let light = 2 * (shape.edges() + index) as i16;
            Column {
                mask: if let Some(mask) = mask {
                    2 * mask - light
                } else {
                    0
                },
                dark: 2 * shape.columns() as i16,
                stride: 2 * shape.words() as i16,
            }
        }
        use Shape::*;
        static PARTS: [&[Column]; 5] = [
            &[part(Plain, 0, None)],
            &[part(PlainPair, 0, None), part(PlainPair, 1, None)],
            &[part(Edge, 0, Some(0))],
            &[part(EdgePair, 0, Some(0)), part(EdgePair, 1, Some(1))],
            &[
                part(Bridge, 0, Some(0)),
                part(Bridge, 1, None),
                part(Bridge, 2, Some(1)),
            ],
        ];
        PARTS[self as usize]
    }
}

/// The code for rows of one shape in one mode.
#[derive(Clone, Copy)]
pub struct Kernel {
    code: unsafe extern "C" fn(),
    row_bytes: u16,
    /// The most rows in a band.
    pub rows: u16,
    /// The shape's numbers, ready.
    pub words: u16,
    pub edges: u16,
    pub shape: Shape,
    mode: Mode,
}

/// What comes before each band, and ends a thread.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub struct Link {
    /// An address for the assembly. For the plain body it is the mode, the shape and the rows.
    code: u32,
    /// Bytes from where the last band ended, which is in the row below it, to this one's end. A
    /// bridge's is to its top row instead.
    step: i16,
}

impl Link {
    #[inline(always)]
    pub fn end() -> Self {
        let code = if use_assembly() {
            finish as *const () as u32
        } else {
            0
        };
        Self { code, step: 0 }
    }

    /// `step` is the bytes from where the last band ended to this one's top left word.
    #[inline(always)]
    pub fn new(kernel: &Kernel, rows: u16, step: i16) -> Self {
        let code = match use_assembly() {
            true => {
                kernel.code as usize as u32 + u32::from((kernel.rows - rows) * kernel.row_bytes)
            }
            false => u32::from_be_bytes([0, kernel.mode as u8, kernel.shape as u8, rows as u8]),
        };
        let below = if kernel.shape == Shape::Bridge {
            0
        } else {
            rows * ROW_BYTES as u16
        };
        let step = step.wrapping_add(below as i16);
        Self { code, step }
    }
}

/// Draws a thread whose top left word holds the pixel `at`.
///
/// # Safety
/// It must be whole, and every word that its bands cover be on the screen. They are if it is for the
/// shift of `at`, and its sprite fits there.
#[inline(always)]
pub unsafe fn run(mut thread: *const u16, frame: &mut Frame, at: Point) {
    let (x, y) = (at.x as u16, at.y as u16);
    let words = (y.wrapping_mul(ROW as u16).wrapping_add(x / 16)) as i16;
    let origin = frame.word_at(0, 0);
    if use_assembly() {
        // SAFETY: a thread leads only to kernels and to `finish`, which change these registers.
        return unsafe {
            m68k_asm!(
                "movea.l (%a0)+,%a2",
                "add.w %d0,%d0",
                "add.w (%a0)+,%d0",
                "adda.w %d0,%a1",
                "jsr (%a2)",
                inout("a0") thread => _,
                inout("a1") origin => _,
                inout("d0") words => _,
                out("a2") _,
                out("d1") _,
            )
        };
    }
    let mut to = origin.wrapping_offset(words.into());
    // SAFETY: each link says how many words follow it, and the last is `Link::end`.
    unsafe {
        while let Link {
            code: code @ 1..,
            step,
        } = *thread.cast()
        {
            let [_, mode, shape, rows] = code.to_be_bytes();
            let (shape, rows) = (Shape::ALL[usize::from(shape)], u16::from(rows));
            let height = usize::from(rows) * ROW_BYTES;
            thread = thread.byte_add(size_of::<Link>());
            to = to.wrapping_byte_offset(step.into());
            if shape == Shape::Bridge {
                to = to.wrapping_byte_add(height);
            }
            for (index, column) in shape.parts().iter().enumerate() {
                let top = to.wrapping_byte_sub(height).add(index);
                let light = thread.add(usize::from(shape.edges()) + index);
                column.draw(Mode::from_number(mode), light, top, rows - 1);
            }
            thread = thread.add((rows * shape.words()).into());
        }
    }
}

/// Where a column of a band is stored, in bytes.
#[derive(Clone, Copy)]
pub struct Column {
    /// From its light word to its mask, or 0 if there is none; to its dark word; and to the next row's.
    mask: i16,
    dark: i16,
    pub stride: i16,
}

impl Column {
    /// Draws it from `to` down, in the row whose light word is `light` and `more` after that.
    ///
    /// # Safety
    /// The band and the frame must have those rows.
    #[inline(always)]
    pub unsafe fn draw(&self, mode: Mode, light: *const u16, to: *mut u16, more: u16) {
        // SAFETY: each gets the same rows, and a mask is read only where there is one.
        unsafe {
            match mode {
                _ if self.mask != 0 => self.rows::<{ Mode::Masked as u8 }>(light, to, more),
                Mode::Masked | Mode::Opaque => self.rows::<{ Mode::Opaque as u8 }>(light, to, more),
                Mode::Or => self.rows::<{ Mode::Or as u8 }>(light, to, more),
                Mode::Xor => self.rows::<{ Mode::Xor as u8 }>(light, to, more),
            }
        }
    }

    /// # Safety
    /// As for [`draw`](Self::draw). Only a column with a mask may be drawn masked.
    #[inline(always)]
    unsafe fn rows<const MODE: u8>(&self, mut light: *const u16, mut to: *mut u16, more: u16) {
        let mode = Mode::from_number(MODE);
        if use_assembly() {
            // SAFETY: for each row it reads the words that the offsets lead to, and changes one
            // word of each plane.
            return unsafe {
                m68k_asm!(
                    ".macro plain from,place",
                    ".if {mode} == {opaque}",
                    r"move.w \from,\place",
                    ".else",
                    r"move.w \from,{word}",
                    ".if {mode} == {or}",
                    r"or.w {word},\place",
                    ".else",
                    r"eor.w {word},\place",
                    ".endif",
                    ".endif",
                    ".endm",
                    ".Lrow:",
                    ".if {mode} == {masked}",
                    "move.w ({light},{mask}.w),{kept}",
                    "move.w {kept},{word}",
                    "and.w ({to}),{word}",
                    "or.w ({light}),{word}",
                    "move.w {word},({to})",
                    "and.w {plane}({to}),{kept}",
                    "or.w ({light},{dark}.w),{kept}",
                    "move.w {kept},{plane}({to})",
                    ".else",
                    "plain ({light}),({to})",
                    "plain \"({light},{dark}.w)\",{plane}({to})",
                    ".endif",
                    "adda.w {stride},{light}",
                    "lea {row}({to}),{to}",
                    "dbra {more},.Lrow",
                    ".purgem plain",
                    row = const ROW_BYTES,
                    plane = const PLANE_BYTES,
                    mode = const MODE,
                    masked = const Mode::Masked as u8,
                    opaque = const Mode::Opaque as u8,
                    or = const Mode::Or as u8,
                    light = inout(reg_addr) light => _,
                    to = inout(reg_addr) to => _,
                    more = inout(reg_data) more => _,
                    mask = in(reg_data) self.mask,
                    dark = in(reg_data) self.dark,
                    stride = in(reg_addr) self.stride,
                    kept = out(reg_data) _,
                    word = out(reg_data) _,
                    options(nostack),
                )
            };
        }
        for _ in 0..=more {
            // SAFETY: the offsets lead to words of this row of the band.
            unsafe {
                let word = |offset: i16| *light.byte_offset(offset.into());
                let cell = Cell {
                    light: word(0),
                    dark: word(self.dark),
                    mask: !if mode == Mode::Masked {
                        word(self.mask)
                    } else {
                        0
                    },
                };
                cell.paint(mode, to);
            }
            light = light.wrapping_byte_offset(self.stride.into());
            to = to.wrapping_byte_add(ROW_BYTES);
        }
    }
}

/// Where every thread ends.
#[inline(never)]
unsafe extern "C" fn finish() {
    // SAFETY: only a link leads here, with the address that `run` pushed on top of the stack.
    unsafe { m68k_asm!("rts", options(noreturn)) }
}

impl Kernel {
    /// The kernel that draws up to `ROWS` rows of `SHAPE` in `MODE`.
    pub const fn new<const ROWS: u16, const SHAPE: u8, const MODE: u8>() -> Self {
        let (shape, mode) = (Shape::ALL[SHAPE as usize], Mode::from_number(MODE));
        Self {
            code: rows::<ROWS, SHAPE, MODE>,
            row_bytes: row_bytes(shape, mode),
            rows: ROWS,
            words: shape.words(),
            edges: shape.edges(),
            shape,
            mode,
        }
    }
}

/// The bytes of code for a row. The assembler checks them.
const fn row_bytes(shape: Shape, mode: Mode) -> u16 {
    match shape {
        Shape::Plain | Shape::PlainPair if mode.replaces() => 8,
        Shape::Plain | Shape::PlainPair => 12,
        Shape::Edge | Shape::EdgePair => 24,
        Shape::Bridge => 46,
    }
}

/// A kernel, which a link enters at any row.
///
/// | Register | Holds |
/// |---|---|
/// | `a0` | The thread's next word |
/// | `a1` | The light plane in the row below the band, from which `.LLight` and `.LDark` count back |
/// | `d0`, `d1` | A word or two of each plane, and at first their mask |
/// | `a2` | A bridge's right mask, and then the next kernel |
#[inline(never)]
unsafe extern "C" fn rows<const ROWS: u16, const SHAPE: u8, const MODE: u8>() {
    // SAFETY: only a link leads here. Each row takes the words that its shape is stored in.
    unsafe {
        m68k_asm!(
            ".macro plain size,place",
            ".if {replaces}",
            r"move\size (%a0)+,\place",
            ".else",
            r"move\size (%a0)+,%d0",
            ".if {ors}",
            r"or\size %d0,\place",
            ".else",
            r"eor\size %d0,\place",
            ".endif",
            ".endif",
            ".endm",
            ".macro edge size,mask,place,onward",
            r"and\size \place,\mask",
            r"or\size (%a0)+,\mask",
            r"move\size \mask,\place\onward",
            ".endm",
            ".macro one_row size",
            ".if {edges} == 0",
            r"plain \size,.LLight(%a1)",
            r"plain \size,.LDark(%a1)",
            ".else",
            r"move\size (%a0)+,%d1",
            r"move\size %d1,%d0",
            r"edge \size,%d0,.LLight(%a1)",
            r"edge \size,%d1,.LDark(%a1)",
            ".endif",
            ".endm",
            // With five accesses to each plane, walking from the top row is quicker than offsets.
            ".macro bridge left,onward",
            r"edge .w,\left,(%a1),+",
            "plain .w,(%a1)+",
            "move.w %a2,%d0",
            "edge .w,%d0,(%a1)",
            r"lea \onward-4(%a1),%a1",
            ".endm",
            ".set .LLight,-{rows}*{row}",
            ".Lfirst_row:",
            ".rept {rows}",
            ".set .LDark,.LLight+{dark}",
            ".if {columns} == 1",
            "one_row .w",
            ".elseif {columns} == 2",
            "one_row .l",
            ".else",
            "move.w (%a0)+,%d0",
            "move.w %d0,%d1",
            "movea.w (%a0)+,%a2",
            "bridge %d0,{dark}",
            "bridge %d1,{row}-{dark}",
            ".endif",
            ".set .LLight,.LLight+{row}",
            ".endr",
            ".if .-.Lfirst_row != {rows}*{row_bytes}",
            ".error \"`row_bytes` is wrong\"",
            ".endif",
            "movea.l (%a0)+,%a2",
            "adda.w (%a0)+,%a1",
            "jmp (%a2)",
            ".irp name,plain,edge,one_row,bridge",
            r".purgem \name",
            ".endr",
            rows = const ROWS,
            columns = const Shape::ALL[SHAPE as usize].columns(),
            edges = const Shape::ALL[SHAPE as usize].edges(),
            row_bytes = const row_bytes(Shape::ALL[SHAPE as usize], Mode::from_number(MODE)),
            replaces = const Mode::from_number(MODE).replaces() as u8,
            ors = const (MODE == Mode::Or as u8) as u8,
            row = const ROW_BYTES,
            dark = const PLANE_BYTES,
            options(noreturn),
        )
    }
}

/// Moves the bits of the words one place on, as if they were one row of pixels.
#[inline(always)]
pub fn shift_right(words: &mut [[u16; 8]]) {
    if use_assembly() {
        // SAFETY: it changes eight words for each count, of which a block of the heap has under
        // 65,536.
        return unsafe {
            m68k_asm!(
                "and.b #0,%ccr",
                "bra.s .Lany_more",
                ".Leight:",
                ".rept 8",
                "roxr.w ({words})+",
                ".endr",
                ".Lany_more:",
                "dbra {count},.Leight",
                count = inout(reg_data) words.len() as u16 => _,
                words = inout(reg_addr) words.as_mut_ptr() => _,
                options(nostack),
            )
        };
    }
    let mut carry = 0;
    for word in words.as_flattened_mut() {
        (*word, carry) = (*word >> 1 | carry, *word << 15);
    }
}
