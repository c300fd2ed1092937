//! The bytes in which a stage's result waits for the next build.

use crate::{CheckedScene, Classes, Declared, Methods, ParsedCpp, ScriptIds, Sources};

/// A value that one build of the tool writes and reads back.
///
/// The methods are not generic, so that they are compiled in this crate, which is optimised.
pub trait Stored: Sized {
    /// The same value always gives the same bytes.
    fn to_bytes(&self) -> Vec<u8>;

    /// The inverse of [`Stored::to_bytes`].
    fn from_bytes(bytes: &[u8]) -> anyhow::Result<Self>;
}

macro_rules! stored {
    ($($type:ty),*) => {$(
        impl Stored for $type {
            fn to_bytes(&self) -> Vec<u8> {
                postcard::to_stdvec(self).expect("every sequence in it knows its length")
            }

            fn from_bytes(bytes: &[u8]) -> anyhow::Result<Self> {
                Ok(postcard::from_bytes(bytes)?)
            }
        }
    )*};
}
stored!(Sources, ScriptIds, ParsedCpp, Declared, Classes, Methods, CheckedScene);
