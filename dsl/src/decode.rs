//! Turns the bytes of a file, as any editor saves them, into text.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use crate::{Diagnostic, limits};

/// What Windows-1252 has at 0x80 to 0x9F; the rest of it is Latin-1.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

pub(crate) fn read(path: &Path) -> Result<String, Diagnostic> {
    let refuse = |why: &str| {
        Diagnostic::error(format!("cannot read `{}`: {why}", path.display())).code("file")
    };
    if path.is_dir() {
        return Err(refuse("it is a folder").help("name a file in it"));
    }
    let mut bytes = Vec::new();
    let most = limits::FILE_BYTES as u64 + 1;
    File::open(path)
        .and_then(|file| file.take(most).read_to_end(&mut bytes))
        .map_err(|error| match error.kind() {
            ErrorKind::NotFound => refuse("there is no such file")
                .help("check the name, and the folder that you are in"),
            _ => refuse(&error.to_string()),
        })?;
    if bytes.len() > limits::FILE_BYTES {
        return Err(limits::file_too_large(&path.display().to_string()));
    }
    decode(&bytes)
        .ok_or_else(|| refuse("it is not a text file").help("save it as plain text, in UTF-8"))
}

/// Decodes UTF-8, UTF-16 or Windows-1252. Gives nothing for bytes that are no text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let zeros_at = |parity| {
        bytes
            .iter()
            .skip(parity)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ if zeros_at(1) > bytes.len() / 4 => utf16(bytes, u16::from_le_bytes)?,
        _ if zeros_at(0) > bytes.len() / 4 => utf16(bytes, u16::from_be_bytes)?,
        _ => utf8_or_windows_1252(bytes),
    };
    (!text.contains('\0')).then(|| normalise(&text))
}

/// Drops byte order marks and DOS's end-of-file mark, and makes every line end in `\n`.
pub(crate) fn normalise(text: &str) -> String {
    let text = text
        .trim_start_matches('\u{FEFF}')
        .trim_end_matches('\u{1A}');
    text.replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, []) = bytes.as_chunks() else {
        return None;
    };
    char::decode_utf16(pairs.iter().copied().map(unit))
        .collect::<Result<_, _>>()
        .ok()
}

/// Decides byte by byte, because a UTF-8 file may have had a Latin-1 comment pasted into it.
fn utf8_or_windows_1252(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| {
            let special = WINDOWS_1252
                .chars()
                .nth(usize::from(byte.wrapping_sub(0x80)));
            special.unwrap_or(char::from(byte))
        }));
    }
    text
}
