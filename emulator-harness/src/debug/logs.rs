//! Decodes the defmt stream.

use std::collections::HashMap;
use std::ffi::CStr;

use defmt_decoder::{DecodeError, Encoding, Frame, Table};

use super::SourceLine;

/// No frame is larger than the calculator's RAM, so a stream that far behind is damaged.
const LONGEST_FRAME: usize = 256 * 1024;
const SHORT_FRAME: usize = 128;

/// A program's format strings, and the lines that use them.
pub(crate) struct LogTable {
    strings: Table,
    lines: HashMap<u64, SourceLine>,
}

impl LogTable {
    /// `line_records` holds a string's index, a line number and a zero-terminated path for each
    /// log statement. defmt's own lookup needs DWARF that only rustc's code generator writes.
    pub(super) fn parse(
        elf: &[u8],
        mut line_records: &[u8],
    ) -> Result<Option<Self>, Box<dyn std::error::Error>> {
        let Some(strings) = Table::parse(elf)? else {
            return Ok(None);
        };
        let mut lines = HashMap::new();
        while let Some((index, rest)) = line_records.split_first_chunk()
            && let Some((line, rest)) = rest.split_first_chunk()
        {
            let file = CStr::from_bytes_until_nul(rest)?;
            let source = SourceLine {
                file: file.to_str()?.into(),
                line: u32::from_be_bytes(*line),
            };
            lines.insert(u32::from_be_bytes(*index).into(), source);
            line_records = &rest[file.count_bytes() + 1..];
        }
        Ok(Some(Self { strings, lines }))
    }

    fn record(&self, frame: &Frame) -> LogRecord {
        LogRecord {
            level: frame.level().map(|level| level.as_str()),
            timestamp: frame.display_timestamp().map(|time| time.to_string()),
            message: frame.display_message().to_string(),
            source: self.lines.get(&frame.index()).cloned(),
        }
    }
}

/// One use of a defmt macro.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogRecord {
    /// `"trace"`, `"debug"`, `"info"`, `"warn"` or `"error"`. `println!` has none.
    pub level: Option<&'static str>,
    /// As the program's `defmt::timestamp!` formats it.
    pub timestamp: Option<String>,
    /// The formatted text.
    pub message: String,
    /// Where the macro was used.
    pub source: Option<SourceLine>,
}

/// Why a part of the log is missing.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum LogError {
    #[error(
        "the program logs with defmt, but its strings are in its ELF file: name that with --elf"
    )]
    NoStrings,
    #[error("some of the program's defmt log is damaged and was skipped")]
    Damaged,
}

/// Gathers the stream's parts into records.
#[derive(Default)]
pub(crate) struct LogDecoder {
    pending: Vec<u8>,
    /// How much of that was found not to be a whole frame.
    tried: usize,
}

impl LogDecoder {
    /// Takes the next part of the stream, and says whether to decode now. Each try starts from the
    /// frame's first byte, so a long frame is tried only as it doubles.
    pub(crate) fn push(&mut self, bytes: &[u8]) -> bool {
        self.pending.extend_from_slice(bytes);
        self.tried < SHORT_FRAME || self.pending.len() >= 2 * self.tried
    }

    /// The records that are complete.
    pub(crate) fn decode(&mut self, table: Option<&LogTable>) -> Vec<Result<LogRecord, LogError>> {
        if self.pending.len() == self.tried {
            return Vec::new();
        }
        let Some(table) = table else {
            self.pending.clear();
            return vec![Err(LogError::NoStrings)];
        };
        let (mut records, mut used) = (Vec::new(), 0);
        while let Some((record, length)) = first_frame(table, &self.pending[used..]) {
            records.push(record);
            used += length;
        }
        self.pending.drain(..used);
        self.tried = self.pending.len();
        records
    }
}

/// The first frame and its length, if it is all there.
fn first_frame(table: &LogTable, stream: &[u8]) -> Option<(Result<LogRecord, LogError>, usize)> {
    let damaged = Some((Err(LogError::Damaged), stream.len()));
    if stream.len() > LONGEST_FRAME {
        return damaged;
    }
    if table.strings.encoding() == Encoding::Raw {
        return match table.strings.decode(stream) {
            Ok((frame, length)) => Some((Ok(table.record(&frame)), length)),
            Err(DecodeError::UnexpectedEof) => None,
            Err(DecodeError::Malformed) => damaged,
        };
    }
    // rzCOBS: zeros separate the frames.
    let start = stream.iter().position(|&byte| byte != 0)?;
    let end = start + stream[start..].iter().position(|&byte| byte == 0)?;
    let mut decoder = table.strings.new_stream_decoder();
    decoder.received(&stream[start..=end]);
    let record = decoder.decode().map(|frame| table.record(&frame));
    Some((record.map_err(|_| LogError::Damaged), end + 1))
}
