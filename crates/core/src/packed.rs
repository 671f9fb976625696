//! Long series of numbers serialised as one run of bytes. Number by number, a large corpus's marks and posteriors would
//! hold up the page that receives them. Only the page and its workers exchange these, so the byte order is the machine's.

use bytemuck::Pod;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;

pub(crate) fn serialize<N: Pod + Serialize, S: Serializer>(numbers: &[N], serializer: S) -> Result<S::Ok, S::Error> {
    if serializer.is_human_readable() {
        return numbers.serialize(serializer);
    }
    serializer.serialize_bytes(bytemuck::cast_slice(numbers))
}

pub(crate) fn deserialize<'de, N: Pod + DeserializeOwned, D: Deserializer<'de>>(from: D) -> Result<Vec<N>, D::Error> {
    if from.is_human_readable() {
        return Vec::deserialize(from);
    }
    Ok(bytemuck::pod_collect_to_vec(&ByteBuf::deserialize(from)?))
}

/// For a series that may be absent.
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
