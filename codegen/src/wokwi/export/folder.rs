//! Writes the simulator's files, and overwrites only those that are as an export left them.

use std::fs;
use std::path::Path;

use boardsmith_dsl::Diagnostic;

use crate::failure::Failure;
use crate::files;

/// Has a line with the fingerprint of each file. A build's own record lists what a build replaces,
/// and these files must outlive a build.
const RECORD: &str = ".boardsmith-wokwi";

pub(super) fn write(folder: &Path, contents: &[(&str, &str)]) -> Result<(), Failure> {
    let record = fs::read_to_string(folder.join(RECORD)).unwrap_or_default();
    for (name, text) in contents {
        let path = folder.join(name);
        let is_ours = |old: Vec<u8>| old == text.as_bytes() || record.contains(&line(name, &old));
        if path.symlink_metadata().is_ok()
            && !(path.is_file() && fs::read(&path).is_ok_and(is_ours))
        {
            let message = format!(
                "`{}` is in the way: Boardsmith did not make it, or it has been edited",
                path.display()
            );
            let error = Diagnostic::error(message).code("foreign_file");
            return Err(error
                .help("move it, or choose another folder with `--out`")
                .into());
        }
    }
    let lines: String = contents
        .iter()
        .map(|(name, text)| line(name, text.as_bytes()))
        .collect();
    // The record has both versions while they change, so that an export that is killed disowns none.
    let both = record + &lines;
    let steps = [
        &[(RECORD, both.as_str())],
        contents,
        &[(RECORD, lines.as_str())],
    ]
    .concat();
    let partial = folder.join(format!("{RECORD}-{}", std::process::id()));
    steps
        .iter()
        .try_for_each(|(name, text)| files::replace(&folder.join(name), text.as_bytes(), &partial))
}

/// With the FNV-1a hash, which unlike the standard library's is the same in every release.
fn line(name: &str, bytes: &[u8]) -> String {
    let step = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01B3);
    format!(
        "{:016x} {name}\n",
        bytes.iter().fold(0xCBF2_9CE4_8422_2325, step)
    )
}
