//! OS images: `.tib` files, `.89u`, `.9xu` and `.v2u` upgrades, and `.rom` dumps.

use std::fmt;
use std::sync::Arc;

use ti89_file::Model;

use crate::error::Error;
use crate::hardware::flash::{hardware_id, write_parameter_block};
use crate::hardware::{Hardware, Spec, calculator_name};

/// Where the OS lies in flash.
const OS_OFFSET: usize = 0x1_2000;
/// Where the OS's vector table lies in it.
const VECTORS: usize = 0x88;
const TIB_SIGNATURE: &[u8] = b"\x80\x0F";
const UPGRADE_SIGNATURE: &[u8] = b"**TIFL**";
const UPGRADE_HEADER_BYTES: usize = 78;
pub(crate) const MAX_BYTES: usize = 4 << 20;

/// An operating system for [`Config::os`](crate::Config::os).
#[derive(Clone)]
pub struct OsImage {
    name: String,
    /// The start of flash.
    flash: Arc<[u8]>,
    /// Where the OS ends in flash.
    pub(crate) end: u32,
    model: Model,
    hardware: Hardware,
}

impl OsImage {
    /// Reads an image of any of these formats. Errors call it `name`.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        Self::parse(name, bytes).map_err(|cause| Error::Os {
            image: name.into(),
            cause,
        })
    }

    /// The model that it is for.
    pub fn model(&self) -> Model {
        self.model
    }

    /// HW3 for a Titanium's OS, and HW2 for any other.
    pub fn default_hardware(&self) -> Hardware {
        self.hardware
    }

    fn parse(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let is_dump = [2 << 20, MAX_BYTES].contains(&bytes.len())
            && bytes[OS_OFFSET..].starts_with(TIB_SIGNATURE);
        let flash = if is_dump {
            bytes.to_vec()
        } else if bytes.starts_with(UPGRADE_SIGNATURE) {
            [&[0xFF; OS_OFFSET], upgrade_contents(bytes)?].concat()
        } else {
            [&[0xFF; OS_OFFSET], bytes].concat()
        };
        let os = &flash[OS_OFFSET..];
        if !os.starts_with(TIB_SIGNATURE) {
            return Err("this is not an OS image (.tib, .89u, .9xu, .v2u or .rom)".into());
        }
        let declared = os[2..].first_chunk().map_or(0, |n| u32::from_be_bytes(*n));
        let needed = (declared as usize).max(VECTORS + 0x100);
        if os.len() < needed {
            let length = os.len();
            return Err(format!(
                "the OS is cut off: it has {length} of {needed} bytes"
            ));
        }
        let calculators = Model::ALL.map(|model| (model, Hardware::Hw2));
        let (model, hardware) = (calculators.into_iter())
            .chain([(Model::Ti89, Hardware::Hw3)])
            .find(|&(model, hardware)| hardware_id(model, hardware) == os[8])
            .ok_or_else(|| format!("this OS is for an unknown calculator, number {}", os[8]))?;
        Ok(Self {
            name: name.into(),
            end: (OS_OFFSET + needed) as u32,
            flash: flash.into(),
            model,
            hardware,
        })
    }

    pub(crate) fn error(&self, cause: impl Into<String>) -> Error {
        Error::Os {
            image: self.name.clone(),
            cause: cause.into(),
        }
    }

    /// All of flash, and the stack pointer and program counter to start with.
    pub(crate) fn install(&self, spec: Spec) -> Result<(Vec<u8>, [u32; 2]), Error> {
        let own = calculator_name(self.model, self.hardware);
        let wanted = calculator_name(spec.model, spec.hardware);
        if own != wanted {
            let hardware = spec.hardware;
            return Err(self.error(format!(
                "this OS is for the {own}, not a {wanted} ({hardware})"
            )));
        }
        if self.flash.len() > spec.flash_bytes() {
            return Err(self.error(format!("this OS is larger than the {own}'s flash")));
        }
        let mut flash = self.flash.to_vec();
        flash.resize(spec.flash_bytes(), 0xFF);
        flash.copy_within(OS_OFFSET + VECTORS..OS_OFFSET + VECTORS + 0x100, 0);
        write_parameter_block(&mut flash, spec);
        let start = [0, 1].map(|n| u32::from_be_bytes(flash.as_chunks().0[n]));
        Ok((flash, start))
    }
}

/// The OS in an upgrade file, which may have a licence or a certificate before it.
fn upgrade_contents(mut rest: &[u8]) -> Result<&[u8], String> {
    const OS_KIND: u8 = 0x23;
    const CUT_OFF: &str = "the file is cut off";
    while !rest.is_empty() {
        let (header, body) = (rest.split_first_chunk::<UPGRADE_HEADER_BYTES>()).ok_or(CUT_OFF)?;
        let [.., a, b, c, d] = *header;
        let length = u32::from_le_bytes([a, b, c, d]) as usize;
        let (contents, after) = body.split_at_checked(length).ok_or(CUT_OFF)?;
        match (header[0x30], header[0x31]) {
            (0x88 | 0x98, OS_KIND) => return Ok(contents),
            (_, OS_KIND) => return Err("this OS is for another calculator".into()),
            _ => rest = after,
        }
    }
    Err("this is a flash application or a certificate, not an OS".into())
}

impl fmt::Debug for OsImage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("OsImage").field(&self.name).finish()
    }
}
