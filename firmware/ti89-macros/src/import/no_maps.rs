//! What the map macros say without their feature.

use proc_macro2::TokenStream;

pub fn expand(input: TokenStream, _is_single: bool) -> syn::Result<TokenStream> {
    let advice = "importing maps needs the engine's `maps` feature: \
                  in Cargo.toml, add `features = [\"maps\"]` to the line of `ti89`";
    Err(syn::Error::new_spanned(input, advice))
}
