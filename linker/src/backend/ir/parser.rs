//! The parser's state, and the small things found everywhere: types and attributes.

use std::collections::HashMap;
use std::str::FromStr;

use super::lexer::{Lexer, Token, unescape_text};
use super::{
    Attributes, BlockId, Definition, LocalId, MetadataId, Module, SymbolId, Symbols, Type,
};
use crate::backend::error::Problem;

/// How deep types and constants may nest.
const MAX_DEPTH: u32 = 64;
const MAX_INTEGER_BITS: u32 = 1024;

pub type Parsed<T> = Result<T, Problem>;

pub struct Parser<'a, 's> {
    pub module: &'a Module<'a>,
    symbols: &'s mut Symbols,
    lexer: Lexer<'a>,
    pub token: Token<'a>,
    depth: u32,
    named_types: HashMap<&'a str, Type>,
    pub locals: HashMap<&'a str, LocalId>,
    pub blocks: HashMap<&'a str, BlockId>,
}

/// What follows the operands on a line.
#[derive(Default)]
pub struct Trailer {
    pub align: Option<u32>,
    pub section: Option<String>,
    pub location: Option<MetadataId>,
    pub range: Option<MetadataId>,
    pub ordered: bool,
    pub optimize_for_size: bool,
}

impl Module<'_> {
    /// Parses a definition, if it is here, and adds the names it mentions to `symbols`.
    pub fn read(&self, name: &str, symbols: &mut Symbols) -> Option<Result<Definition, Problem>> {
        let start = self.start_of(name)?;
        let mut parser = Parser::new(self, symbols, start);
        Some(if parser.eat_word("define") {
            parser.function().map(Definition::Function)
        } else {
            parser.static_definition().map(Definition::Static)
        })
    }
}

impl<'a, 's> Parser<'a, 's> {
    pub fn new(module: &'a Module<'a>, symbols: &'s mut Symbols, start: usize) -> Self {
        let mut lexer = Lexer::new(module.text, start);
        Self {
            module,
            symbols,
            token: lexer.next_token(),
            lexer,
            depth: 0,
            named_types: HashMap::new(),
            locals: HashMap::new(),
            blocks: HashMap::new(),
        }
    }

    pub fn advance(&mut self) -> Token<'a> {
        std::mem::replace(&mut self.token, self.lexer.next_token())
    }

    pub fn peek_second(&self) -> Token<'a> {
        self.lexer.clone().next_token()
    }

    pub fn skip_line(&mut self) {
        self.lexer.skip_to_line_end();
        self.advance();
    }

    pub fn at_line_end(&self) -> bool {
        matches!(self.token, Token::LineEnd | Token::End)
    }

    pub fn expected<T>(&self, what: &str) -> Parsed<T> {
        let before = &self.module.text.as_bytes()[..self.lexer.position().saturating_sub(1)];
        let line = 1 + before.iter().filter(|byte| **byte == b'\n').count();
        Err(Problem::Malformed(format!(
            "expected {what} on line {line}"
        )))
    }

    fn eat_token(&mut self, token: Token<'_>) -> bool {
        let found = self.token == token;
        if found {
            self.advance();
        }
        found
    }

    pub fn eat(&mut self, punctuation: u8) -> bool {
        self.eat_token(Token::Punctuation(punctuation))
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        self.eat_token(Token::Word(word))
    }

    pub fn skip_line_ends(&mut self) {
        while self.eat_token(Token::LineEnd) {}
    }

    pub fn expect(&mut self, punctuation: u8) -> Parsed<()> {
        if self.eat(punctuation) {
            return Ok(());
        }
        self.expected(&format!("`{}`", char::from(punctuation)))
    }

    pub fn expect_word(&mut self, word: &str) -> Parsed<()> {
        if self.eat_word(word) {
            return Ok(());
        }
        self.expected(&format!("`{word}`"))
    }

    pub fn word(&mut self) -> Parsed<&'a str> {
        match self.advance() {
            Token::Word(word) => Ok(word),
            _ => self.expected("a keyword"),
        }
    }

    pub fn string(&mut self) -> Parsed<String> {
        match self.advance() {
            Token::String(text) => Ok(unescape_text(text)),
            _ => self.expected("a string"),
        }
    }

    pub fn number<T: FromStr>(&mut self) -> Parsed<T> {
        self.word()?.parse().or_else(|_| self.expected("a number"))
    }

    /// Eats a comma, unless it starts the line's trailer.
    pub fn more_operands(&mut self) -> bool {
        !matches!(
            self.peek_second(),
            Token::Metadata(_) | Token::Word("align")
        ) && self.eat(b',')
    }

    /// Items between commas, up to and including `close`.
    pub fn list<T>(
        &mut self,
        close: u8,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() {
                self.expect(b',')?;
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_DEPTH {
            return Err(Problem::unsupported(format!(
                "nesting deeper than {MAX_DEPTH}"
            )));
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    pub fn symbol(&mut self, name: &str) -> SymbolId {
        self.symbols
            .intern(self.module.resolve(&unescape_text(name)))
    }

    pub fn local(&mut self, name: &'a str) -> LocalId {
        let next = LocalId(self.locals.len());
        *self.locals.entry(name).or_insert(next)
    }

    pub fn block(&mut self, name: &'a str) -> BlockId {
        let next = self.blocks.len();
        *self.blocks.entry(name).or_insert(next)
    }

    /// The type of a value that lives in registers.
    pub fn value_type(&mut self) -> Parsed<Type> {
        let ty = self.ty()?;
        if !ty.fits_registers() {
            return Err(Problem::unsupported("a value this large outside memory"));
        }
        Ok(ty)
    }

    pub fn ty(&mut self) -> Parsed<Type> {
        let ty = match self.advance() {
            Token::Word(word) => primitive_type(word),
            Token::Local(name) => Some(self.named_type(name)?),
            Token::Punctuation(b'[') => {
                let length = self.number()?;
                self.expect_word("x")?;
                let element = self.nested(Self::ty)?;
                self.expect(b']')?;
                Type::array(element, length)
            }
            Token::Punctuation(b'{') => Type::structure(self.fields()?, false),
            Token::Punctuation(b'<') if self.eat(b'{') => {
                let fields = self.fields()?;
                self.expect(b'>')?;
                Type::structure(fields, true)
            }
            Token::Punctuation(b'<') => return Err(Problem::unsupported("a SIMD vector")),
            _ => None,
        };
        ty.map_or_else(|| self.expected("a type that fits the 68000"), Ok)
    }

    fn fields(&mut self) -> Parsed<Vec<Type>> {
        self.nested(|parser| parser.list(b'}', Self::ty))
    }

    fn named_type(&mut self, name: &'a str) -> Parsed<Type> {
        if let Some(ty) = self.named_types.get(name) {
            return Ok(ty.clone());
        }
        let Some(&start) = self.module.types.get(name) else {
            return self.expected("a type that is defined");
        };
        let resume = (self.lexer.clone(), self.token);
        self.lexer = Lexer::new(self.module.text, start);
        self.advance();
        self.advance();
        self.expect(b'=')?;
        self.expect_word("type")?;
        let ty = self.nested(Self::ty)?;
        (self.lexer, self.token) = resume;
        self.named_types.insert(name, ty.clone());
        Ok(ty)
    }

    /// Reads keywords up to the next type or value.
    pub fn attributes(&mut self) -> Parsed<Attributes> {
        let mut attributes = Attributes::default();
        loop {
            let word = match self.token {
                Token::Word(word) if !starts_type_or_value(word) => word,
                Token::String(_) | Token::Punctuation(b'=') => "",
                _ => return Ok(attributes),
            };
            self.advance();
            match word {
                "align" => attributes.align = Some(self.alignment()?),
                "signext" => attributes.sign_extend = true,
                "byval" => {
                    self.expect(b'(')?;
                    attributes.by_value = Some(self.ty()?.size());
                    self.expect(b')')?;
                }
                "range" => {
                    self.expect(b'(')?;
                    self.ty()?;
                    let start = self.word()?.parse().ok();
                    self.expect(b',')?;
                    attributes.range = start.zip(self.word()?.parse().ok());
                    self.expect(b')')?;
                }
                _ => {
                    if word == "captures" && self.peek_second() == Token::Word("none") {
                        attributes.uncaptured = true;
                    }
                    self.skip_parentheses();
                }
            }
        }
    }

    pub fn skip_parentheses(&mut self) {
        let mut depth = usize::from(self.eat(b'('));
        while depth > 0 && !self.at_line_end() {
            match self.advance() {
                Token::Punctuation(b'(') => depth += 1,
                Token::Punctuation(b')') => depth -= 1,
                _ => {}
            }
        }
    }

    fn alignment(&mut self) -> Parsed<u32> {
        match self.number::<u32>()? {
            align if align.is_power_of_two() => Ok(align),
            _ => self.expected("a power of two"),
        }
    }

    pub fn trailer(&mut self) -> Parsed<Trailer> {
        let mut trailer = Trailer::default();
        while !self.at_line_end() {
            match (self.advance(), self.token) {
                (Token::Word("align"), _) => trailer.align = Some(self.alignment()?),
                (Token::Word("section"), _) => trailer.section = Some(self.string()?),
                (Token::Word("acquire" | "release" | "acq_rel" | "seq_cst"), _) => {
                    trailer.ordered = true;
                }
                (Token::Metadata("dbg"), Token::Metadata(number)) => {
                    trailer.location = number.parse().ok().map(MetadataId);
                }
                (Token::Metadata("range"), Token::Metadata(number)) => {
                    trailer.range = number.parse().ok().map(MetadataId);
                }
                (Token::Hash(group), _) => {
                    let group = self.module.attribute_groups.get(group).unwrap_or(&"");
                    trailer.optimize_for_size |=
                        group.contains(" optsize ") || group.contains(" minsize ");
                }
                _ => {}
            }
        }
        Ok(trailer)
    }
}

fn primitive_type(word: &str) -> Option<Type> {
    Some(match word {
        "void" => Type::Void,
        "ptr" => Type::Pointer,
        "half" => Type::Float(16),
        "float" => Type::Float(32),
        "double" => Type::Float(64),
        "fp128" => Type::Float(128),
        _ => {
            let bits = word.strip_prefix('i')?.parse().ok();
            Type::Int(bits.filter(|bits| (1..=MAX_INTEGER_BITS).contains(bits))?)
        }
    })
}

fn starts_type_or_value(word: &str) -> bool {
    #[rustfmt::skip]
    const VALUES: &[&str] = &[
        "true", "false", "null", "undef", "poison", "zeroinitializer", "c", "getelementptr",
        "inttoptr", "ptrtoint", "ptrtoaddr", "bitcast", "trunc", "add", "sub", "xor", "asm",
        "metadata", "...",
    ];
    word.starts_with(|first: char| first.is_ascii_digit() || first == '-')
        || primitive_type(word).is_some()
        || VALUES.contains(&word)
}
