//! A map's objects and properties, as the engine's tables.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::quote;
use ti89_art::map::{Map, Properties, Value};

/// Of objects, and of properties: more than the calculator has memory for.
const MAX_ITEMS: usize = 8192;

pub fn contents(map: &Map) -> Result<TokenStream, String> {
    let counts = map.objects.iter().map(|object| object.properties.len());
    if map
        .objects
        .len()
        .max(counts.sum::<usize>() + map.properties.len())
        > MAX_ITEMS
    {
        return Err(format!(
            "{:?} has over {MAX_ITEMS} objects or properties",
            map.name
        ));
    }
    let (mut texts, mut objects, mut object_properties) =
        (Texts::default(), Vec::new(), Vec::new());
    for object in &map.objects {
        let places = [&object.name, &object.kind, &object.layer].map(|text| texts.place(text));
        let start = object_properties.len() as u16;
        object_properties.extend(texts.properties(&object.properties));
        let (bounds, end) = (object.bounds, object_properties.len() as u16);
        objects.push(quote! {
            ::ti89::map::raw::ObjectRecord {
                texts: [#(#places),*],
                bounds: ::ti89::Rect::new(#(#bounds),*),
                properties: [#start, #end],
            }
        });
    }
    let properties = texts.properties(&map.properties);
    let (name, texts) = (&map.name, texts.list);
    Ok(quote! {
        ::ti89::map::raw::Contents {
            name: #name,
            texts: &[#(#texts),*],
            objects: const { &[#(#objects),*] },
            object_properties: const { &[#(#object_properties),*] },
            properties: const { &[#(#properties),*] },
        }
    })
}

/// Each text once.
#[derive(Default)]
struct Texts<'a> {
    list: Vec<&'a str>,
    places: HashMap<&'a str, u16>,
}

impl<'a> Texts<'a> {
    fn place(&mut self, text: &'a str) -> u16 {
        *self.places.entry(text).or_insert_with(|| {
            self.list.push(text);
            self.list.len() as u16 - 1
        })
    }

    fn properties(&mut self, properties: &'a Properties) -> Vec<TokenStream> {
        let property = |(name, value): &'a (String, Value)| {
            let name = self.place(name);
            let value = match value {
                Value::Bool(is_set) => quote!(Bool(#is_set)),
                Value::Int(number) => quote!(Int(#number)),
                Value::Number(bits) => quote!(Number(::ti89::math::Fixed32::from_bits(#bits))),
                Value::Text(text) => quote!(Text(#text)),
                Value::Point(x, y) => quote!(Point(::ti89::Point::new(#x, #y))),
                Value::Object(place) => quote!(Object(#place)),
            };
            quote!((#name, ::ti89::map::Value::#value))
        };
        properties.iter().map(property).collect()
    }
}
