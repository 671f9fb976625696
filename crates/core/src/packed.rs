//! Long series of numbers serialised as one run of bytes. Number by number, a large corpus's posteriors would hold up
//! the page that receives them.

use std::fmt;

use serde::de::{Deserializer, Error, Visitor};
use serde::{Deserialize, Serialize, Serializer};

fn to_bytes(numbers: &[f64]) -> Vec<u8> {
    numbers.iter().map(|number| number.to_le_bytes()).collect::<Vec<_>>().into_flattened()
}

/// Not generic, so that it is compiled here, for speed, whatever the caller is optimised for.
#[inline(never)]
fn from_bytes(bytes: &[u8]) -> Vec<f64> {
    bytes.as_chunks().0.iter().map(|&number| f64::from_le_bytes(number)).collect()
}

struct Numbers;

impl Visitor<'_> for Numbers {
    type Value = Vec<f64>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("numbers as bytes")
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Vec<f64>, E> {
        Ok(from_bytes(bytes))
    }
}

pub(crate) fn serialize<S: Serializer>(numbers: &[f64], serializer: S) -> Result<S::Ok, S::Error> {
    match serializer.is_human_readable() {
        true => numbers.serialize(serializer),
        false => serializer.serialize_bytes(&to_bytes(numbers)),
    }
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<f64>, D::Error> {
    match deserializer.is_human_readable() {
        true => Vec::deserialize(deserializer),
        false => deserializer.deserialize_bytes(Numbers),
    }
}

/// The same for a series that may be absent.
pub(crate) mod optional {
    use super::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize)]
    struct Borrowed<'a>(#[serde(with = "super")] &'a [f64]);

    #[derive(Deserialize)]
    struct Owned(#[serde(with = "super")] Vec<f64>);

    pub(crate) fn serialize<S: Serializer>(numbers: &Option<Vec<f64>>, serializer: S) -> Result<S::Ok, S::Error> {
        numbers.as_deref().map(Borrowed).serialize(serializer)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<f64>>, D::Error> {
        Ok(Option::<Owned>::deserialize(deserializer)?.map(|numbers| numbers.0))
    }
}
