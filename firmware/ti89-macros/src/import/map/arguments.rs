//! The arguments of `include_map!` and `include_maps!`.

use syn::parse::{Parse, ParseStream};
use syn::{LitStr, Result, Token, bracketed};
use ti89_art::map::Recipe;

use crate::import::options::{each_option, items, set_colours, tile_size};
use crate::import::source::SourcePath;

const KNOWN: [&str; 10] = [
    "level",
    "layers",
    "skip",
    "flags",
    "tiles",
    "size",
    "key",
    "shades",
    "dithered",
    "compressed",
];

pub struct Arguments {
    /// At least one.
    pub sources: Vec<SourcePath>,
    pub recipe: Recipe,
    pub is_compressed: bool,
}

impl Parse for Arguments {
    fn parse(input: ParseStream) -> Result<Self> {
        let mut sources = vec![input.parse()?];
        while input.peek(Token![,]) && (input.peek2(LitStr) || input.peek3(Token![!])) {
            input.parse::<Token![,]>()?;
            sources.push(input.parse()?);
        }
        let mut recipe = Recipe::default();
        let given = each_option(input, &KNOWN, |name| {
            if name == "compressed" || set_colours(&mut recipe.colours, name, input)? {
                return Ok(());
            }
            input.parse::<Token![=]>()?;
            match &*name.to_string() {
                "level" => recipe.level = Some(text(input)?),
                "layers" => recipe.layers = texts(input)?,
                "skip" => recipe.skip = texts(input)?,
                "flags" => recipe.flags = Some(texts(input)?),
                "tiles" => recipe.tiles = texts(input)?,
                _ => recipe.size = Some(tile_size(input)?),
            }
            Ok(())
        })?;
        let is_compressed = given.iter().any(|name| name == "compressed");
        Ok(Self {
            sources,
            recipe,
            is_compressed,
        })
    }
}

fn text(input: ParseStream) -> Result<String> {
    Ok(input.parse::<LitStr>()?.value())
}

fn texts(input: ParseStream) -> Result<Vec<String>> {
    let list;
    bracketed!(list in input);
    items(&list, text)
}
