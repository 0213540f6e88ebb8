//! Any result as JSON.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::{CompactFormatter, Formatter};

use crate::report::rounding::rounded;

/// One line, with the six decimals that every format agrees on.
pub fn encode(result: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    let written = result.serialize(&mut Serializer::with_formatter(&mut bytes, Rounding));
    written.expect("results have only text and numbers as keys");
    bytes.push(b'\n');
    bytes
}

struct Rounding;

impl Formatter for Rounding {
    fn write_f64<W: Write + ?Sized>(&mut self, writer: &mut W, number: f64) -> io::Result<()> {
        CompactFormatter.write_f64(writer, rounded(number))
    }
}
