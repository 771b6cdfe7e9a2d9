//! Macros of the ti89 engine.

mod entry;
mod test;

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

/// Marks a test that `cargo ti89 test` runs on an emulated calculator, a fresh one each time.
///
/// It may take the `Calculator`. It passes if it returns in time, with no panic and no fault.
/// `#[should_panic]` and `#[ignore]` work as usual.
///
/// | Option | Meaning |
/// |---|---|
/// | `seconds = 60` | The limit in emulated seconds; 10 by default |
/// | `keys = "wait:1 right:0.5 esc"` | A key script, played from the start |
///
/// ```text
/// #[ti89::test(keys = "wait:1 esc")]
/// fn escape_quits(calc: ti89::Calculator) {
///     play(&calc);
/// }
/// ```
#[proc_macro_attribute]
pub fn test(options: TokenStream, item: TokenStream) -> TokenStream {
    test::expand(options.into(), item.into())
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}
