//! An index of one file of IR, and the names that all files share.

use std::cell::RefCell;
use std::collections::HashMap;

use super::SymbolId;
use super::lexer::{Lexer, Token, unescape_text};
use super::types::DATA_LAYOUT;
use crate::backend::error::Problem;

/// The number of a node such as `!12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MetadataId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    pub file: String,
    pub line: u32,
    /// The function that holds the line, mangled if its symbol is known.
    pub function: String,
    /// That function's own node.
    pub subprogram: MetadataId,
}

/// Numbers names in the order of first mention, which makes it a work list too.
#[derive(Default)]
pub struct Symbols {
    ids: HashMap<String, SymbolId>,
    names: Vec<String>,
}

impl Symbols {
    pub fn intern(&mut self, name: &str) -> SymbolId {
        self.find(name).unwrap_or_else(|| {
            let id = SymbolId(self.names.len());
            self.names.push(name.to_owned());
            self.ids.insert(name.to_owned(), id);
            id
        })
    }

    pub fn find(&self, name: &str) -> Option<SymbolId> {
        self.ids.get(name).copied()
    }

    pub fn name(&self, id: SymbolId) -> &str {
        &self.names[id.0]
    }

    pub fn count(&self) -> usize {
        self.names.len()
    }
}

/// Where each thing starts in the text.
#[derive(Default)]
pub struct Module<'a> {
    pub(super) text: &'a str,
    /// Added to private names, so that two modules do not collide.
    suffix: &'a str,
    definitions: HashMap<String, usize>,
    /// The name that each alias or private definition goes by.
    renamed: HashMap<String, String>,
    pub(super) types: HashMap<&'a str, usize>,
    pub(super) attribute_groups: HashMap<&'a str, &'a str>,
    pub(super) metadata: HashMap<MetadataId, usize>,
    /// The scopes that have been read so far.
    pub(super) scopes: RefCell<HashMap<MetadataId, Option<SourceLine>>>,
    kept: Vec<String>,
}

impl<'a> Module<'a> {
    pub fn index(text: &'a str, suffix: &'a str) -> Result<Self, Problem> {
        let mut module = Module {
            text,
            suffix,
            ..Module::default()
        };
        let mut aliases = Vec::new();
        let mut start = 0;
        for line in text.split_inclusive('\n') {
            if !line.starts_with([' ', ';', '\n']) {
                module.index_line(line, start, &mut aliases)?;
            }
            start += line.len();
        }
        for (alias, target) in aliases {
            let target = module.renamed.get(&target).cloned().unwrap_or(target);
            module.renamed.insert(alias, target);
        }
        Ok(module)
    }

    fn index_line(
        &mut self,
        line: &'a str,
        start: usize,
        aliases: &mut Vec<(String, String)>,
    ) -> Result<(), Problem> {
        let mut lexer = Lexer::new(line, 0);
        let first = lexer.next_token();
        let mut rest = std::iter::from_fn(|| Some(lexer.next_token()).filter(|t| *t != Token::End));
        let global = |token| match token {
            Token::Global(name) => Some(unescape_text(name)),
            _ => None,
        };
        match first {
            Token::Metadata(number) => {
                if let Ok(number) = number.parse() {
                    self.metadata.insert(MetadataId(number), start);
                }
            }
            Token::Local(name) => {
                self.types.insert(name, start);
            }
            Token::Word("attributes") => {
                if let Some(Token::Hash(number)) = rest.next() {
                    self.attribute_groups.insert(number, line);
                }
            }
            Token::Word("define") => {
                let private =
                    line.starts_with("define internal") || line.starts_with("define priv");
                if let Some(name) = rest.find_map(global) {
                    self.define(name, private, start);
                }
            }
            Token::Global("llvm.used" | "llvm.compiler.used") => {
                self.kept.extend(rest.filter_map(global));
            }
            Token::Global(name) => {
                let (name, mut private) = (unescape_text(name), false);
                while let Some(token) = rest.next() {
                    match token {
                        Token::Word("private" | "internal") => private = true,
                        Token::Word("external" | "extern_weak") => break,
                        Token::Word("alias") => {
                            aliases.extend(rest.find_map(global).map(|target| (name, target)));
                            break;
                        }
                        Token::Word("global" | "constant") => {
                            self.define(name, private, start);
                            break;
                        }
                        _ => {}
                    }
                }
            }
            Token::Word("module") => {
                return Err(Problem::unsupported("`global_asm!` or `naked_asm!`"));
            }
            Token::Word("target") if line.contains("datalayout") && !line.contains(DATA_LAYOUT) => {
                return Err(Problem::unsupported("a data layout other than the 68000's"));
            }
            _ => {}
        }
        Ok(())
    }

    fn define(&mut self, mut name: String, private: bool, start: usize) {
        if private && !self.suffix.is_empty() {
            let unique = format!("{name}{}", self.suffix);
            self.renamed.insert(name, unique.clone());
            name = unique;
        }
        self.definitions.insert(name, start);
    }

    /// The program-wide name of what this module calls `name`.
    pub fn resolve<'n>(&'n self, name: &'n str) -> &'n str {
        self.renamed.get(name).map_or(name, String::as_str)
    }

    pub fn defines(&self, name: &str) -> bool {
        self.definitions.contains_key(name)
    }

    /// The names marked `#[used]`.
    pub fn kept(&self) -> &[String] {
        &self.kept
    }

    /// Where a definition starts in the text.
    pub(super) fn start_of(&self, name: &str) -> Option<usize> {
        self.definitions.get(name).copied()
    }
}
