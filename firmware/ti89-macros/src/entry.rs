//! `#[ti89::main]`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{Error, ItemFn, Result, spanned::Spanned};

pub fn expand(arguments: TokenStream, item: TokenStream) -> Result<TokenStream> {
    if !arguments.is_empty() {
        return Err(Error::new_spanned(
            arguments,
            "`#[ti89::main]` takes no arguments",
        ));
    }
    let function: ItemFn = syn::parse2(item)?;
    let signature = &function.sig;
    if signature.inputs.len() != 1
        || signature.asyncness.is_some()
        || matches!(signature.safety, syn::Safety::Unsafe(_))
    {
        return Err(Error::new_spanned(
            signature,
            "the entry point must look like `fn main(calc: ti89::Calculator)`",
        ));
    }
    let name = &signature.ident;
    let call = quote_spanned!(signature.span()=> ::ti89::Termination::finish(#name(calc)));
    // Unit tests bring their own entry. Benchmarks have `cfg(test)` too, but need this one: cargo
    // sets the variable only for them and for integration tests.
    let unit_tests = match std::env::var_os("CARGO_TARGET_TMPDIR") {
        Some(_) => quote!(false),
        None => quote!(test),
    };
    Ok(quote! {
        #function

        #[allow(dead_code)]
        const _: () = {
            #[cfg_attr(all(target_arch = "m68k", not(#unit_tests)), unsafe(export_name = "__ti89_main"))]
            fn entry(calc: ::ti89::Calculator) {
                #call
            }
            let _ = entry;

            #[cfg(not(target_arch = "m68k"))]
            #[unsafe(export_name = "main")]
            extern "C" fn main_on_pc() -> i32 {
                ::ti89::__main_on_pc(cfg!(test))
            }
        };
    })
}
