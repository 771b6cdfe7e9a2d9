//! Splits IR text into tokens.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// A keyword, a type, a number or a bare label.
    Word(&'a str),
    /// `%name`, without its quotes but with its escapes.
    Local(&'a str),
    /// `@name`, likewise.
    Global(&'a str),
    /// `!name` or `!12`.
    Metadata(&'a str),
    /// `#12`, or the name of a debug record.
    Hash(&'a str),
    String(&'a str),
    Punctuation(u8),
    LineEnd,
    End,
}

#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a str,
    position: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, position: usize) -> Self {
        Self { text, position }
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn next_token(&mut self) -> Token<'a> {
        let bytes = self.text.as_bytes();
        loop {
            let Some(&byte) = bytes.get(self.position) else {
                return Token::End;
            };
            if is_word_byte(byte) {
                return Token::Word(self.word());
            }
            if byte == b'"' {
                return Token::String(self.name());
            }
            self.position += 1;
            return match byte {
                b' ' | b'\t' | b'\r' => continue,
                b';' => {
                    self.skip_to_line_end();
                    continue;
                }
                b'\n' => Token::LineEnd,
                b'%' => Token::Local(self.name()),
                b'@' => Token::Global(self.name()),
                b'!' => Token::Metadata(self.word()),
                b'#' => Token::Hash(self.word()),
                _ => Token::Punctuation(byte),
            };
        }
    }

    pub fn skip_to_line_end(&mut self) {
        let bytes = self.text.as_bytes();
        while self.position < bytes.len() && bytes[self.position] != b'\n' {
            self.position += 1;
        }
    }

    fn word(&mut self) -> &'a str {
        let (bytes, start) = (self.text.as_bytes(), self.position);
        while self.position < bytes.len() && is_word_byte(bytes[self.position]) {
            self.position += 1;
        }
        &self.text[start..self.position]
    }

    /// A word, or the inside of a string. A string ends with its line at the latest.
    fn name(&mut self) -> &'a str {
        let Some(rest) = self.text[self.position..].strip_prefix('"') else {
            return self.word();
        };
        let length = rest.find(['"', '\n']).unwrap_or(rest.len());
        self.position += 1 + length + usize::from(rest[length..].starts_with('"'));
        &rest[..length]
    }
}

fn is_word_byte(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'.' | b'$' | b'-' | b'+' | 0x80..)
}

/// Undoes the escapes of a string: `\\`, and `\` before two hexadecimal digits.
pub fn unescape(text: &str) -> Vec<u8> {
    let mut pieces = text.split('\\');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    while let Some(piece) = pieces.next() {
        match piece.get(..2).map(|hex| u8::from_str_radix(hex, 16)) {
            Some(Ok(byte)) => {
                bytes.push(byte);
                bytes.extend(piece[2..].bytes());
            }
            _ if piece.is_empty() => {
                bytes.push(b'\\');
                bytes.extend(pieces.next().unwrap_or_default().bytes());
            }
            _ => {
                bytes.push(b'\\');
                bytes.extend(piece.bytes());
            }
        }
    }
    bytes
}

pub fn unescape_text(text: &str) -> String {
    String::from_utf8_lossy(&unescape(text)).into_owned()
}
