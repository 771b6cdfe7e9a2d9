//! `include_map!` and `include_maps!`.

mod arguments;
mod contents;
mod grids;

use proc_macro2::TokenStream;
use quote::quote;
use ti89_art::map::World;

use arguments::Arguments;
use grids::Grids;

/// A slice of maps, or if `is_single` one map.
pub fn expand(input: TokenStream, is_single: bool) -> syn::Result<TokenStream> {
    let Arguments {
        sources,
        recipe,
        is_compressed,
    } = syn::parse2(input)?;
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
    let [grounds, overlays] =
        [(&world.opaque, true), (&world.transparent, false)].map(|(tiles, is_ground)| Grids {
            tiles,
            is_ground,
            is_compressed,
        });
    let mut shared = grounds.shared(paths[0]);
    if !layers.is_empty() {
        shared.extend(overlays.shared(paths[0]));
    }
    let kind = if is_compressed {
        quote!(PackedMap)
    } else {
        quote!(Map)
    };
    let maps = world.maps.iter().map(|map| {
        let (ground, contents) = (grounds.grid(map, &map.ground), contents::contents(map)?);
        let layers = map.layers.iter().map(|cells| overlays.grid(map, cells));
        Ok(quote!(<::ti89::map::#kind>::new(#ground, const { &[#(#layers),*] }, &NAMES, #contents)))
    });
    let maps: Vec<_> = maps
        .collect::<Result<_, String>>()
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
