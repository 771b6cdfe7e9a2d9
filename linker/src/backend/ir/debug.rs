//! Reads metadata: places in the source, and ranges of values.

use super::lexer::{Lexer, Token, unescape_text};
use super::module::{MetadataId, Module, SourceLine};

/// How many inlined calls are followed.
const MAX_INLINING: usize = 256;

impl<'a> Module<'a> {
    fn node(&self, id: MetadataId) -> Option<&'a str> {
        self.text[*self.metadata.get(&id)?..].lines().next()
    }

    fn field(&self, id: MetadataId, name: &str) -> Option<Token<'a>> {
        let mut lexer = Lexer::new(self.node(id)?, 0);
        loop {
            match lexer.next_token() {
                Token::End => return None,
                Token::Word(word) if word == name => {
                    lexer.next_token();
                    return Some(lexer.next_token());
                }
                _ => {}
            }
        }
    }

    fn link(&self, id: MetadataId, name: &str) -> Option<MetadataId> {
        match self.field(id, name)? {
            Token::Metadata(number) => number.parse().ok().map(MetadataId),
            _ => None,
        }
    }

    fn text_field(&self, id: MetadataId, name: &str) -> Option<String> {
        match self.field(id, name)? {
            Token::String(text) | Token::Word(text) => Some(unescape_text(text)),
            _ => None,
        }
    }

    /// The place of an instruction, a function or a static, then those of the calls that it was
    /// inlined through.
    pub fn source_lines(&self, id: MetadataId) -> Vec<SourceLine> {
        let id = self.link(id, "var").unwrap_or(id);
        std::iter::successors(Some(id), |id| self.link(*id, "inlinedAt"))
            .take(MAX_INLINING)
            .filter_map(|id| self.source_line(id))
            .collect()
    }

    fn source_line(&self, id: MetadataId) -> Option<SourceLine> {
        // A place within a function has no file of its own, and shares its scope with many others.
        let scope = match self.link(id, "file") {
            Some(_) => id,
            None => self.link(id, "scope")?,
        };
        let mut known = self.scopes.borrow_mut();
        let found = known.entry(scope).or_insert_with(|| self.scope(scope));
        let line = self.text_field(id, "line")?.parse().ok()?;
        Some(SourceLine {
            line,
            ..found.clone()?
        })
    }

    /// All but the line.
    fn scope(&self, id: MetadataId) -> Option<SourceLine> {
        let scopes =
            || std::iter::successors(Some(id), |id| self.link(*id, "scope")).take(MAX_INLINING);
        let file = scopes().find_map(|scope| self.link(scope, "file"))?;
        let named = scopes().find_map(|scope| {
            let name = self.text_field(scope, "linkageName");
            Some((name.or_else(|| self.text_field(scope, "name"))?, scope))
        });
        let (function, subprogram) = named.unwrap_or((String::new(), id));
        // Each dependency's paths start from its own folder.
        let folder = self.text_field(file, "directory").unwrap_or_default();
        let file = std::path::Path::new(&folder).join(self.text_field(file, "filename")?);
        Some(SourceLine {
            file: file.to_string_lossy().into_owned(),
            line: 0,
            function,
            subprogram,
        })
    }

    /// The names of a function's crate and modules, then its own.
    pub fn function_path(&self, subprogram: MetadataId) -> Vec<String> {
        let scopes = std::iter::successors(Some(subprogram), |id| self.link(*id, "scope"));
        let names = scopes
            .take(MAX_INLINING)
            .filter_map(|id| self.text_field(id, "name"));
        let mut path: Vec<_> = names.collect();
        path.reverse();
        path
    }

    /// `!{i16 0, i16 160}`.
    pub(super) fn range(&self, id: MetadataId) -> Option<(i128, i128)> {
        let (_, inside) = self.node(id)?.strip_suffix('}')?.split_once('{')?;
        match inside.split([' ', ',']).collect::<Vec<_>>()[..] {
            [_, start, _, _, end] => start.parse().ok().zip(end.parse().ok()),
            _ => None,
        }
    }
}
