//! What the readers of XML share.

use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;

/// An attribute's value, whatever its namespace.
pub(crate) fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let found = element
        .attributes()
        .with_checks(false)
        .flatten()
        .find(|attribute| attribute.key.local_name().as_ref() == name)?;
    found.normalized_value(XmlVersion::Explicit1_0).ok().map(String::from)
}
