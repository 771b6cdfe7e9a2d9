//! `include_map!` and `include_maps!`.

mod arguments;
mod contents;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use ti89_art::Picture;
use ti89_art::map::{Map, Tiles, World};

use super::{Kind, named, words};
use arguments::Arguments;

/// A slice of maps, or if `is_single` one map.
pub fn expand(input: TokenStream, is_single: bool) -> syn::Result<TokenStream> {
    let Arguments { sources, recipe } = syn::parse2(input)?;
    if let Some(second) = sources.get(1).filter(|_| is_single) {
        return Err(second.error("for several maps, use `include_maps!`"));
    }
    let paths = Vec::from_iter(sources.iter().map(|source| &*source.path));
    let world =
        World::read(&paths, &recipe).map_err(|error| sources[error.file].error(error.cause))?;
    if is_single && world.maps.len() > 1 {
        let names = Vec::from_iter(world.maps.iter().map(|map| &map.name));
        return Err(sources[0].error(format!(
            "it has the levels {names:?}: choose one, as `level = {:?}`, or use `include_maps!`",
            names[0]
        )));
    }

    let (flags, layers, tiles) = (&world.flags, &recipe.layers, &recipe.tiles);
    let mut shared = tile_set(paths[0], &world.opaque);
    if !layers.is_empty() {
        shared.extend(sheet(paths[0], &world.transparent));
    }
    let side = world.opaque.pictures[0].width as i16;
    let maps = world.maps.iter().map(|map| self::map(map, side));
    let maps: Vec<_> = maps
        .collect::<Result<_, _>>()
        .map_err(|cause| sources[0].error(cause))?;
    let value = match is_single {
        true => quote!(#(#maps)*),
        false => quote!(const { &[#(#maps),*] }),
    };
    let value = quote! {
        #shared
        static NAMES: ::ti89::map::raw::Names = ::ti89::map::raw::Names {
            layers: &[#(#layers),*],
            flags: &[#(#flags),*],
            tiles: &[#(#tiles),*],
        };
        #value
    };
    let value = sources[0].constant(value, &world.files, &world.warnings);
    Ok((sources[1..].iter()).fold(value, |value, source| source.constant(value, &[], &[])))
}

fn tile_set(path: &Path, tiles: &Tiles) -> TokenStream {
    let side = tiles.pictures[0].width as i16;
    let words = named(
        path,
        &words(Kind::Tiles, &[Picture::stacked(&tiles.pictures)], false),
    );
    let (flags, animations) = (flags(tiles), animations(tiles));
    quote! {
        const GROUND_TILES: ::ti89::map::TileSet = ::ti89::map::TileSet::new(#side, #words);
        static GROUND_FLAGS: &[u16] = #flags;
        static GROUND_ANIMATIONS: &[::ti89::map::TileAnimation] = #animations;
    }
}

fn sheet(path: &Path, tiles: &Tiles) -> TokenStream {
    let words = named(path, &words(Kind::Sheet, &tiles.pictures, false));
    let (flags, animations) = (flags(tiles), animations(tiles));
    quote! {
        const LAYER_TILES: &::ti89::sprite::Sheet = ::ti89::sprite::Sheet::from_words(#words);
        static LAYER_FLAGS: &[u16] = #flags;
        static LAYER_ANIMATIONS: &[::ti89::map::TileAnimation] = #animations;
    }
}

/// Up to the last tile that has any.
fn flags(tiles: &Tiles) -> TokenStream {
    let count = tiles
        .flags
        .iter()
        .rposition(|&flags| flags != 0)
        .map_or(0, |last| last + 1);
    let flags = &tiles.flags[..count];
    quote!(&[#(#flags),*])
}

fn animations(tiles: &Tiles) -> TokenStream {
    let animations = tiles.animations.iter().map(|animation| {
        let frames = animation
            .frames
            .iter()
            .map(|(tile, ticks)| quote!((#tile, #ticks)));
        let tile = animation.tile;
        quote!(::ti89::map::TileAnimation::new(#tile, &[#(#frames),*]))
    });
    quote!(&[#(#animations),*])
}

fn map(map: &Map, side: i16) -> Result<TokenStream, String> {
    let columns = map.columns as i16;
    let version = |cells: &[u8]| {
        let mut hasher = DefaultHasher::new();
        (columns, cells).hash(&mut hasher);
        hasher.finish() as u32
    };
    // So that reports of size name it.
    let name = (map.name.replace(|c: char| !c.is_ascii_alphanumeric(), "_")).to_ascii_uppercase();
    let cells = |cells: &[u8]| {
        let (name, length, bytes) = (
            format_ident!("MAP_{name}"),
            cells.len(),
            Literal::byte_string(cells),
        );
        quote!({
            static #name: [u8; #length] = *#bytes;
            #name.as_slice()
        })
    };
    let layers = map.layers.iter().map(|layer| {
        let (cells, version) = (cells(layer), version(layer));
        quote! {
            ::ti89::map::TileLayer::new(LAYER_TILES, #side, #columns, #cells)
                .with_flags(LAYER_FLAGS)
                .with_animations(LAYER_ANIMATIONS)
                .with_version(#version)
        }
    });
    let (ground, version) = (cells(&map.ground), version(&map.ground));
    let contents = contents::contents(map)?;
    Ok(quote! {
        <::ti89::map::Map>::new(
            ::ti89::map::TileMap::new(GROUND_TILES, #columns, #ground)
                .with_flags(GROUND_FLAGS)
                .with_animations(GROUND_ANIMATIONS)
                .with_version(#version),
            const { &[#(#layers),*] },
            &NAMES,
            #contents,
        )
    })
}
