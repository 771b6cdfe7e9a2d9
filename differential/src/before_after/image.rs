//! One version of every function, assembled. Each other name gets an address outside the code.

use std::fmt::Write;
use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, ensure};
use object::{Object, ObjectSection};
use ti89_linker::toolchain::Tools;
use ti89_linker::{PassRecord, RecordedFunction, RegisterUse};

pub const CODE: u32 = 0xC0_0000;
const FIRST_SYMBOL: u32 = 0x48_0000;
const SYMBOL_BYTES: u32 = 0x100;
/// It follows each function and each jump table.
const ILLEGAL: [u8; 2] = [0x4A, 0xFC];

pub struct Image<'a> {
    /// It starts with the offset of each function.
    pub code: Vec<u8>,
    symbols: Vec<(&'a String, &'a RegisterUse)>,
}

impl<'a> Image<'a> {
    pub fn assemble(
        record: &'a PassRecord,
        version: fn(&RecordedFunction) -> &str,
    ) -> Result<Self> {
        let mut text = String::new();
        for (name, address) in record
            .symbols
            .keys()
            .zip((FIRST_SYMBOL..).step_by(SYMBOL_BYTES as usize))
        {
            writeln!(text, ".set {name},{address}")?;
        }
        text += ".Lstart:\n";
        for index in 0..record.functions.len() {
            writeln!(text, ".long .Lfunction{index}-.Lstart")?;
        }
        for (index, function) in record.functions.iter().enumerate() {
            writeln!(text, ".Lfunction{index}:")?;
            let mut in_table = false;
            for line in version(function).lines() {
                let is_entry = line.starts_with(".word");
                if std::mem::replace(&mut in_table, is_entry) && !is_entry {
                    text += "illegal\n";
                }
                writeln!(text, "{line}")?;
            }
            text += "illegal\n";
        }
        Ok(Self {
            code: machine_code(&(text + &record.shared))?,
            symbols: record.symbols.iter().collect(),
        })
    }

    pub fn entry(&self, function: usize) -> u32 {
        CODE + u32::from_be_bytes(self.code.as_chunks().0[function])
    }

    pub fn holds(&self, address: u32) -> bool {
        (address.wrapping_sub(CODE) as usize) < self.code.len()
    }

    pub fn is_end_mark(&self, address: u32) -> bool {
        self.code[(address - CODE) as usize..].starts_with(&ILLEGAL)
    }

    pub fn symbol(&self, address: u32) -> Option<(&'a str, &'a RegisterUse)> {
        let index = address.checked_sub(FIRST_SYMBOL)? / SYMBOL_BYTES;
        let (name, registers) = self.symbols.get(index as usize)?;
        Some((name, registers))
    }

    /// The addresses of the jump table that starts here.
    pub fn table(&self, start: u32) -> Range<u32> {
        let (words, _) = self.code[(start - CODE) as usize..].as_chunks();
        let entries = words.iter().take_while(|word| **word != ILLEGAL).count();
        start..start + 2 * entries as u32
    }
}

fn machine_code(assembly: &str) -> Result<Vec<u8>> {
    static TOOLS: LazyLock<Result<Tools, ti89_linker::Error>> =
        LazyLock::new(|| Tools::find(Path::new(env!("CARGO_MANIFEST_DIR"))));
    let dir = tempfile::tempdir()?;
    std::fs::write(dir.path().join("code.s"), assembly)?;
    let mut assembler = TOOLS
        .as_ref()
        .map_err(|error| anyhow!("{error}"))?
        .command("as");
    assembler.current_dir(&dir);
    let done = assembler
        .args(["-m68000", "code.s", "-o", "code.o"])
        .output()?;
    ensure!(
        done.status.success(),
        "{}",
        String::from_utf8_lossy(&done.stderr)
    );

    let object = std::fs::read(dir.path().join("code.o"))?;
    let object = object::File::parse(&*object)?;
    let undefined = object.symbols().find(object::ObjectSymbol::is_undefined);
    ensure!(undefined.is_none(), "the record lacks {undefined:?}");
    let section = object
        .section_by_name(".text")
        .context("there is no code")?;
    let mut code = section.data()?.to_vec();
    // These are jumps of over 32 KB.
    for (at, relocation) in section.relocations() {
        let target = CODE + relocation.addend() as u32;
        code[at as usize..][..4].copy_from_slice(&target.to_be_bytes());
    }
    // The processor fetches ahead.
    code.extend([ILLEGAL; 4].as_flattened());
    Ok(code)
}
