//! The file that a macro names, and how the compiler is told about it.

use std::fmt::Display;
use std::path::PathBuf;

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Error, Expr, ExprLit, Lit, Result, Token};

/// A string, or `concat!` and `env!` of strings, from the package's folder.
pub struct SourcePath {
    pub path: PathBuf,
    written: Expr,
}

impl Parse for SourcePath {
    fn parse(input: ParseStream) -> Result<Self> {
        let written = input.parse()?;
        let package = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
        let path = PathBuf::from(package).join(evaluate(&written)?);
        Ok(Self { path, written })
    }
}

impl SourcePath {
    pub fn error(&self, cause: impl Display) -> Error {
        Error::new(self.written.span(), self.about(cause))
    }

    /// `value` as a constant that warns of `warnings`, and that cargo makes again when this file,
    /// one of `others` or a variable in the path changes.
    pub fn constant(
        &self,
        value: TokenStream,
        others: &[PathBuf],
        warnings: &[String],
    ) -> TokenStream {
        let files = others.iter().chain([&self.path]);
        let files = files.map(|path| path.to_string_lossy());
        let span = self.written.span();
        let warnings = warnings.iter().map(|text| warning(span, &self.about(text)));
        let written = &self.written;
        quote! {
            const {
                const _: &str = #written;
                #(const _: &[u8] = ::core::include_bytes!(#files);)*
                #(#warnings)*
                #value
            }
        }
    }

    fn about(&self, text: impl Display) -> String {
        format!("{}: {text}", self.path.display())
    }
}

/// Stable Rust lets a macro warn in no other way. Cargo repeats it in each build.
fn warning(span: Span, text: &str) -> TokenStream {
    quote_spanned! {span=>
        const _: () = {
            #[deprecated(note = #text)]
            const ART: () = ();
            ART
        };
    }
}

/// A macro gets its arguments before they are expanded.
fn evaluate(expression: &Expr) -> Result<String> {
    let refuse = |message: &str| Error::new(expression.span(), message);
    let unknown = || {
        refuse("give a path, as \"art/ship.png\" or `concat!(env!(\"OUT_DIR\"), \"/ship.png\")`")
    };
    match expression {
        Expr::Lit(ExprLit { lit, .. }) => match lit {
            Lit::Str(text) => Ok(text.value()),
            Lit::Char(letter) => Ok(letter.value().into()),
            Lit::Int(number) => Ok(number.base10_digits().into()),
            _ => Err(unknown()),
        },
        Expr::Group(group) => evaluate(&group.expr),
        Expr::Macro(call) => {
            let name = call.mac.path.segments.last().ok_or_else(unknown)?;
            let arguments =
                (call.mac).parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)?;
            match (&*name.ident.to_string(), arguments.first()) {
                ("concat", _) => arguments.iter().map(evaluate).collect(),
                ("env", Some(variable)) => {
                    let variable = evaluate(variable)?;
                    std::env::var(&variable).map_err(|_| match &*variable {
                        "OUT_DIR" => refuse("`OUT_DIR` is set only in a package with a build.rs"),
                        _ => refuse(&format!("the variable {variable:?} is not set")),
                    })
                }
                _ => Err(unknown()),
            }
        }
        _ => Err(unknown()),
    }
}
