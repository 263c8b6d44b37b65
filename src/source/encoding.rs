//! Bytes to text and back, in the encodings that Notepad, Word and spreadsheets write.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8 { bom: bool },
    Utf16 { big_endian: bool, bom: bool },
    Windows1252,
}

/// Why a file has no text to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    TooLarge,
    Pdf,
    Office,
    Binary,
    /// It says that it is UTF-8 or UTF-16, and is not.
    Damaged,
}

impl Encoding {
    pub const PLAIN: Self = Self::Utf8 { bom: false };

    /// `None` if the text holds a character that this encoding cannot write.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let marked = |bom: bool| if bom { format!("\u{feff}{text}") } else { text.to_owned() };
        match self {
            Self::Utf8 { bom } => Some(marked(bom).into_bytes()),
            Self::Utf16 { big_endian, bom } => {
                let bytes_of = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                Some(marked(bom).encode_utf16().flat_map(bytes_of).collect())
            }
            Self::Windows1252 => {
                let (bytes, _, lossy) = WINDOWS_1252.encode(text);
                (!lossy).then(|| bytes.into_owned())
            }
        }
    }
}

pub fn decode(bytes: &[u8]) -> Result<(String, Encoding), Unreadable> {
    match bytes {
        _ if bytes.len() > limits::FILE_BYTES => Err(Unreadable::TooLarge),
        [b'%', b'P', b'D', b'F', b'-', ..] => Err(Unreadable::Pdf),
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] | [b'{', b'\\', b'r', b't', b'f', ..] => {
            Err(Unreadable::Office)
        }
        [0xff, 0xfe, rest @ ..] => utf16(rest, false, true),
        [0xfe, 0xff, rest @ ..] => utf16(rest, true, true),
        [1..=255, 0, 1..=255, 0, ..] => utf16(bytes, false, false),
        [0, 1..=255, 0, 1..=255, ..] => utf16(bytes, true, false),
        _ if bytes.contains(&0) => Err(Unreadable::Binary),
        [0xef, 0xbb, 0xbf, rest @ ..] => match str::from_utf8(rest) {
            Ok(text) => Ok((text.to_owned(), Encoding::Utf8 { bom: true })),
            Err(_) => Err(Unreadable::Damaged),
        },
        _ => Ok(match str::from_utf8(bytes) {
            Ok(text) => (text.to_owned(), Encoding::PLAIN),
            Err(_) => (WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned(), Encoding::Windows1252),
        }),
    }
}

fn utf16(bytes: &[u8], big_endian: bool, bom: bool) -> Result<(String, Encoding), Unreadable> {
    let decoder = if big_endian { UTF_16BE } else { UTF_16LE };
    match decoder.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) if !text.contains('\0') => Ok((text.into_owned(), Encoding::Utf16 { big_endian, bom })),
        None if bom => Err(Unreadable::Damaged),
        _ => Err(Unreadable::Binary),
    }
}
