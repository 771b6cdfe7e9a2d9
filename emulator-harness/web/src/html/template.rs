//! Fills in an HTML file.

/// The text of a file in `page`.
macro_rules! page_file {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/page/", $name))
    };
}
pub(super) use page_file;

/// Replaces each `{{name}}`. It goes through the template once, so values are never looked into.
pub(super) fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut parts = template.split("{{");
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, rest) = part
            .split_once("}}")
            .expect("the template closes its braces");
        let value = values.iter().find(|(known, _)| *known == name);
        filled.extend([value.expect("the template's names have values").1, rest]);
    }
    filled
}

/// Text that stays text, in an element or in an attribute.
pub(super) fn escape(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(text).into()
}

/// The icon of the browser's tab.
pub(super) fn icon() -> String {
    let svg = data_encoding::BASE64.encode(page_file!("icon.svg").as_bytes());
    format!("data:image/svg+xml;base64,{svg}")
}
