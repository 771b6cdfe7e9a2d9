//! `include_font!`.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Error, Ident, LitChar, LitInt, LitStr, Result, Token, bracketed, parenthesized};
use ti89_art::Grid;
use ti89_art::font::{Font, FontRecipe, LONGEST_SIDE, MOST_FILE_BYTES};

use super::options::{each_option, gap, items, set_colours};
use super::source::SourcePath;

const OPTIONS: [&str; 9] = [
    "characters",
    "size",
    "frame",
    "spacing",
    "margin",
    "cells",
    "proportional",
    "key",
    "line_height",
];

pub fn expand(input: TokenStream) -> Result<TokenStream> {
    let (source, recipe) = parse.parse2(input)?;
    let read = || match std::fs::metadata(&source.path)?.len() {
        ..=MOST_FILE_BYTES => std::fs::read(&source.path),
        _ => Err(std::io::Error::other(format!(
            "it is over {} MB",
            MOST_FILE_BYTES >> 20
        ))),
    };
    let file = read().map_err(|error| source.error(format!("cannot read it: {error}")))?;
    let font = Font::read(&file, &recipe).map_err(|cause| source.error(cause))?;
    let runs = (font.runs.iter()).map(|(first, number)| quote!((#first, #number)));
    let glyphs = (font.glyphs.iter()).map(|(start, advance, top)| quote!((#start, #advance, #top)));
    let (bytes, line_height) = (Literal::byte_string(&font.bytes), font.line_height);
    let font = quote!(::ti89::draw::Font::from_parts(&[#(#runs),*], &[#(#glyphs),*], #bytes, #line_height));
    Ok(source.constant(font, &[], &[]))
}

fn parse(input: ParseStream) -> Result<(SourcePath, FontRecipe)> {
    let (source, mut recipe) = (input.parse()?, FontRecipe::default());
    let (mut frame, mut spacing, mut margin) = (None, (0, 0), (0, 0));
    let given = each_option(input, &OPTIONS, |name: &Ident| {
        if name == "proportional" {
            recipe.proportional = true;
        } else if !set_colours(&mut recipe.colours, name, input)? {
            input.parse::<Token![=]>()?;
            match &*name.to_string() {
                "characters" => {
                    let characters = characters(input)?.into_iter();
                    recipe.characters = Some(characters.filter(|it| !it.is_control()).collect());
                }
                "cells" => recipe.cells = Some(characters(input)?),
                "size" => recipe.size = Some(side(input)?),
                "line_height" => recipe.line_height = Some(side(input)?),
                "spacing" => spacing = gap(input)?,
                "margin" => margin = gap(input)?,
                _ => {
                    let list;
                    parenthesized!(list in input);
                    let [width, height] = items(&list, side)?[..] else {
                        let message = "give a width and a height, as `frame = (8, 11)`";
                        return Err(Error::new(name.span(), message));
                    };
                    frame = Some((width.into(), height.into()));
                }
            }
        }
        Ok(())
    })?;
    let of_grid = ["spacing", "margin", "key"];
    let of_grid = (given.iter()).find(|&name| of_grid.iter().any(|it| name == it));
    if let (Some(name), None) = (of_grid, frame) {
        let message =
            format!("`{name}` is for an image, with its cells' size as `frame = (8, 11)`");
        return Err(Error::new(name.span(), message));
    }
    recipe.grid = frame.map(|frame| Grid {
        frame,
        spacing,
        margin,
    });
    Ok((source, recipe))
}

/// A string, a range of characters, or a list of those.
fn characters(input: ParseStream) -> Result<Vec<char>> {
    if input.peek(syn::token::Bracket) {
        let list;
        bracketed!(list in input);
        return Ok(items(&list, characters)?.concat());
    }
    if input.peek(LitStr) {
        return Ok(input.parse::<LitStr>()?.value().chars().collect());
    }
    let range = || {
        let first = input.parse::<LitChar>()?.value();
        input.parse::<Token![..=]>()?;
        Ok((first..=input.parse::<LitChar>()?.value()).collect())
    };
    let message = "give characters as \"abc\", as 'a'..='z', or as a list of those in brackets";
    range().map_err(|error: Error| Error::new(error.span(), message))
}

fn side(input: ParseStream) -> Result<u8> {
    let literal: LitInt = input.parse()?;
    let side = literal
        .base10_parse()
        .ok()
        .filter(|side| (1..=LONGEST_SIDE).contains(side));
    side.ok_or_else(|| Error::new(literal.span(), format!("give 1 to {LONGEST_SIDE} pixels")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn characters_are_strings_ranges_and_lists() {
        let (_, recipe) = (parse.parse2(quote!("f", characters = ['a'..='c', "é\nb"]))).unwrap();
        assert_eq!(String::from_iter(recipe.characters.unwrap()), "abcé");
    }

    #[test]
    fn misuse_is_explained() {
        for (input, message) in [
            (quote!("nowhere.bdf"), "nowhere.bdf: cannot read it"),
            (
                quote!("Cargo.toml"),
                "Cargo.toml: it is not a BDF, TrueType",
            ),
            (quote!("f", size = 128), "1 to 127 pixels"),
            (quote!("f", characters = 5), "give characters as"),
            (quote!("f", frame = (8)), "a width and a height"),
            (quote!("f", margin = 1), "`margin` is for an image"),
            (quote!("f", bold), "unknown option"),
        ] {
            let error = expand(input).unwrap_err().to_string();
            assert!(error.contains(message), "{error}");
        }
    }
}
