//! A file of Tiled's as a tree, which can be mended and written out as XML.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

#[derive(Clone, Default)]
pub struct Element {
    pub name: String,
    pub attributes: BTreeMap<String, String>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            ..Self::default()
        }
    }

    pub fn from_xml(text: &str) -> Result<Self, String> {
        let options = roxmltree::ParsingOptions {
            allow_dtd: true,
            ..Default::default()
        };
        let document = roxmltree::Document::parse_with_options(text, options);
        Self::from_node(
            document.map_err(|error| error.to_string())?.root_element(),
            0,
        )
    }

    fn from_node(node: roxmltree::Node, depth: u8) -> Result<Self, String> {
        if depth > 64 {
            return Err("it is nested too deeply".into());
        }
        let children = node.children().filter(roxmltree::Node::is_element);
        let texts = node.children().filter(roxmltree::Node::is_text);
        Ok(Self {
            name: node.tag_name().name().into(),
            attributes: node
                .attributes()
                .map(|it| (it.name().into(), it.value().into()))
                .collect(),
            children: children
                .map(|child| Self::from_node(child, depth + 1))
                .collect::<Result<_, _>>()?,
            text: texts.filter_map(|text| text.text()).collect(),
        })
    }

    /// Empty if it has no such attribute.
    pub fn get(&self, attribute: &str) -> &str {
        self.attributes.get(attribute).map_or("", String::as_str)
    }

    pub fn set(&mut self, attribute: &str, value: impl ToString) {
        self.attributes.insert(attribute.into(), value.to_string());
    }

    pub fn is_layer(&self) -> bool {
        matches!(
            &*self.name,
            "layer" | "objectgroup" | "imagelayer" | "group"
        )
    }
}

impl Display for Element {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let escaped = |text: &str| {
            text.replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;")
                .replace('"', "&quot;")
        };
        write!(out, "<{}", self.name)?;
        for (name, value) in &self.attributes {
            write!(out, " {name}=\"{}\"", escaped(value))?;
        }
        // The library stops reading after a reference to a tile set that has an end tag.
        if self.children.is_empty() && self.text.is_empty() {
            return write!(out, "/>");
        }
        write!(out, ">{}", escaped(&self.text))?;
        self.children.iter().try_for_each(|child| child.fmt(out))?;
        write!(out, "</{}>", self.name)
    }
}
