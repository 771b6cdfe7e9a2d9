//! Macros of the ti89 engine.

mod entry;

use proc_macro::TokenStream;

/// Marks the function where the program starts.
///
/// It takes the `Calculator`, and returns nothing or `Result<(), OutOfMemory>`. However it ends,
/// even by a panic or a CPU exception, the calculator is left as it was found.
///
/// ```text
/// #![no_std]
/// #![no_main]
///
/// #[ti89::main]
/// fn main(calc: ti89::Calculator) {}
/// ```
#[proc_macro_attribute]
pub fn main(arguments: TokenStream, item: TokenStream) -> TokenStream {
    entry::expand(arguments.into(), item.into())
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}
