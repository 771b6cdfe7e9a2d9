//! The grounds or the layers of a macro's maps, and the tiles that they share.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use ti89_art::map::{Map, Tiles};
use ti89_art::{Picture, compress};

use crate::import::{Kind, named, words};

pub struct Grids<'a> {
    pub tiles: &'a Tiles,
    pub is_ground: bool,
    pub is_compressed: bool,
}

impl Grids<'_> {
    /// A module with the statics that each [`grid`](Self::grid) refers to.
    pub fn shared(&self, path: &Path) -> TokenStream {
        let (module, art) = (self.module(), self.art(path));
        let has_flags = self.tiles.flags.iter().rposition(|&flags| flags != 0);
        let flags = &self.tiles.flags[..has_flags.map_or(0, |last| last + 1)];
        let animations = self.tiles.animations.iter().map(|animation| {
            let frames = (animation.frames.iter()).map(|(tile, ticks)| quote!((#tile, #ticks)));
            let tile = animation.tile;
            quote!(::ti89::map::TileAnimation::new(#tile, &[#(#frames),*]))
        });
        quote! {
            mod #module {
                pub static ART: #art;
                pub static FLAGS: &[u16] = &[#(#flags),*];
                pub static ANIMATIONS: &[::ti89::map::TileAnimation] = &[#(#animations),*];
            }
        }
    }

    pub fn grid(&self, map: &Map, cells: &[u8]) -> TokenStream {
        let (module, side, columns) = (self.module(), self.side(), map.columns as i16);
        let grid = if self.is_compressed {
            let (block, count) = (stored(map, &compress::lz4(cells)), cells.len() as u16);
            quote!(raw::packed_grid(&#module::ART, #side, #columns, #block, #count))
        } else if self.is_ground {
            let cells = stored(map, cells);
            quote!(TileMap::new(#module::ART, #columns, #cells))
        } else {
            let cells = stored(map, cells);
            quote!(TileLayer::new(#module::ART, #side, #columns, #cells))
        };
        let mut hasher = DefaultHasher::new();
        (columns, cells).hash(&mut hasher);
        let version = hasher.finish() as u32;
        quote! {
            ::ti89::map::#grid
                .with_flags(#module::FLAGS)
                .with_animations(#module::ANIMATIONS)
                .with_version(#version)
        }
    }

    /// Its type, `=` and its value.
    fn art(&self, path: &Path) -> TokenStream {
        let stacked = [Picture::stacked(&self.tiles.pictures)];
        let (kind, pictures, owner) = match self.is_ground {
            true => (Kind::Tiles, &stacked[..], quote!(::ti89::draw::TileSetBuf)),
            false => (
                Kind::Sheet,
                &self.tiles.pictures[..],
                quote!(::ti89::sprite::SheetBuf),
            ),
        };
        if self.is_compressed {
            let bytes = named(path, &compress::compress(pictures));
            return quote! {
                ::ti89::sprite::Unpacked<#owner> = ::ti89::sprite::Unpacked::new(::ti89::sprite::Packed::new(#bytes))
            };
        }
        let (side, words) = (self.side(), named(path, &words(kind, pictures, false)));
        match self.is_ground {
            true => quote!(::ti89::map::TileSet = ::ti89::map::TileSet::new(#side, #words)),
            false => quote!(&::ti89::sprite::Sheet = ::ti89::sprite::Sheet::from_words(#words)),
        }
    }

    fn module(&self) -> TokenStream {
        if self.is_ground {
            quote!(ground)
        } else {
            quote!(layers)
        }
    }

    fn side(&self) -> i16 {
        self.tiles.pictures[0].width as i16
    }
}

/// In a static named after the map, so that reports of size name it too.
fn stored(map: &Map, bytes: &[u8]) -> TokenStream {
    let name = map.name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let name = format_ident!("MAP_{}", name.to_ascii_uppercase());
    let (length, bytes) = (bytes.len(), Literal::byte_string(bytes));
    quote!({
        static #name: [u8; #length] = *#bytes;
        #name.as_slice()
    })
}
