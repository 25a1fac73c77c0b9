//! A project: which game runs on which board.

use std::path::{Path, PathBuf};

use crate::merge::without_repeats;
use crate::syntax::toml_file::{self, Content, Item};
use crate::syntax::{BoardNode, Name, check_name, excerpt, toml_board};
use crate::{Diagnostic, SourceId, Spanned};

/// What a `boards.toml` says.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Project {
    /// The folder that holds `boards.toml`.
    pub root: PathBuf,
    /// In file order.
    pub firmwares: Vec<Firmware>,
    /// The names of the project's own boards: its `[board.*]` tables, then those in `boards/`.
    pub boards: Vec<String>,
}

/// One `[firmware.NAME]` table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Firmware {
    /// Safe as a folder's name on every system.
    pub name: Spanned<String>,
    pub board: Spanned<String>,
    pub game: Spanned<GameSource>,
    /// Option and value; numbers and `true`/`false` are given as text.
    pub options: Vec<(Spanned<String>, Spanned<String>)>,
    /// Control and part.
    pub controls: Vec<(Spanned<String>, Spanned<String>)>,
}

/// Where a firmware's game comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameSource {
    Named(String),
    /// A crate's folder, already joined to the project's root.
    Path(PathBuf),
}

/// The newest `version` of `boards.toml` that this tool reads.
const VERSION: u64 = 1;

/// Names that Windows keeps for devices, so that no folder can have them.
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];

/// Reads the boards and firmwares of a TOML file that lies in the folder `root`.
pub(crate) fn parse(
    source: SourceId,
    text: &str,
    root: &Path,
    errors: &mut Vec<Diagnostic>,
) -> (Vec<BoardNode>, Vec<Firmware>) {
    let (mut boards, mut firmwares) = (Vec::new(), Vec::new());
    let entries = toml_file::parse(source, text, errors).unwrap_or_default();
    let entries = without_repeats(entries, |(key, _)| key, errors);
    let (version, entries): (Vec<_>, Vec<_>) = entries
        .into_iter()
        .partition(|(key, _)| key.value.eq_ignore_ascii_case("version"));
    // The keys of a newer version would only add noise to the one message that matters.
    if !version
        .into_iter()
        .all(|(key, item)| version_is_known(&key, item, errors))
    {
        return (boards, firmwares);
    }
    for (key, item) in entries {
        match key.value.to_lowercase().as_str() {
            "board" => {
                let tables = toml_file::entries(&key, item, errors).unwrap_or_default();
                boards.extend(
                    tables
                        .into_iter()
                        .filter_map(|(name, item)| toml_board::lower(name, item, errors)),
                );
            }
            "firmware" => {
                let tables = toml_file::entries(&key, item, errors).unwrap_or_default();
                firmwares.extend(
                    tables
                        .into_iter()
                        .filter_map(|(name, item)| firmware(name, item, root, errors)),
                );
            }
            _ => errors.push(toml_file::unknown_key(
                "the file",
                &key,
                &["version", "firmware", "board"],
            )),
        }
    }
    (boards, firmwares)
}

fn version_is_known(key: &Name, item: Item, errors: &mut Vec<Diagnostic>) -> bool {
    let Some(version) = toml_file::text(key, item, errors) else {
        return false;
    };
    let error = match version.value.trim_end_matches(".0").parse() {
        Ok(1..=VERSION) => return true,
        Ok(newer @ 2..) => Diagnostic::error(format!(
            "this file has version {newer}, and needs a newer Boardsmith"
        ))
        .help(format!(
            "update Boardsmith; this one reads version {VERSION}"
        )),
        _ => Diagnostic::error(format!(
            "`{}` is not a version of this file",
            excerpt(&version.value)
        ))
        .help(format!("write `version = {VERSION}`")),
    };
    errors.push(error.code("version").at(version.span, ""));
    false
}

fn firmware(name: Name, item: Item, root: &Path, errors: &mut Vec<Diagnostic>) -> Option<Firmware> {
    errors.extend(
        check_name("firmware", &name)
            .and_then(|()| check_not_a_device(&name))
            .err(),
    );
    let owner = format!("firmware `{}`", excerpt(&name.value));
    let (mut board, mut game, mut options, mut controls) = (None, None, Vec::new(), Vec::new());
    for (key, item) in toml_file::entries(&name, item, errors)? {
        match key.value.to_lowercase().as_str() {
            "board" => board = Some(toml_file::text(&key, item, errors)),
            "game" => game = Some(game_source(&key, item, root, errors)),
            "options" => options = pairs(&key, item, errors),
            "controls" => controls = pairs(&key, item, errors),
            _ => errors.push(toml_file::unknown_key(
                &owner,
                &key,
                &["board", "game", "options", "controls"],
            )),
        }
    }
    for (key, _) in [("board", board.is_none()), ("game", game.is_none())]
        .iter()
        .filter(|(_, missing)| *missing)
    {
        let error = Diagnostic::error(format!("{owner} has no `{key}`")).code("missing_key");
        errors.push(
            error
                .at(name.span, "")
                .help(format!("add `{key} = \"NAME\"`")),
        );
    }
    Some(Firmware {
        name,
        board: board??,
        game: game??,
        options,
        controls,
    })
}

fn check_not_a_device(name: &Name) -> Result<(), Diagnostic> {
    let lower = name.value.to_lowercase();
    if DEVICES.contains(&lower.as_str())
        || matches!(
            lower.as_bytes(),
            [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
        )
    {
        let error = Diagnostic::error(format!("`{}` cannot be the name of a firmware", name.value))
            .code("name");
        return Err(error
            .at(name.span, "Windows allows no folder of this name")
            .help("choose another name"));
    }
    Ok(())
}

fn game_source(
    key: &Name,
    item: Item,
    root: &Path,
    errors: &mut Vec<Diagnostic>,
) -> Option<Spanned<GameSource>> {
    let span = item.span;
    if !matches!(item.value, Content::Table(_)) {
        return toml_file::text(key, item, errors)
            .map(|name| Spanned::new(GameSource::Named(name.value), span));
    }
    let (mut paths, unknown): (Vec<_>, Vec<_>) = pairs(key, item, errors)
        .into_iter()
        .partition(|(key, _)| key.value.eq_ignore_ascii_case("path"));
    errors.extend(
        unknown
            .iter()
            .map(|(key, _)| toml_file::unknown_key("`game`", key, &["path"])),
    );
    if paths.is_empty() && unknown.is_empty() {
        errors.push(
            Diagnostic::error("`game` has no `path`")
                .code("missing_key")
                .at(span, "")
                .help("write `game = { path = \"games/NAME\" }`"),
        );
    }
    let (_, path) = paths.pop()?;
    Some(Spanned::new(
        GameSource::Path(root.join(path.value.replace('\\', "/"))),
        path.span,
    ))
}

fn pairs(key: &Name, item: Item, errors: &mut Vec<Diagnostic>) -> Vec<(Name, Name)> {
    let entries = toml_file::entries(key, item, errors).unwrap_or_default();
    entries
        .into_iter()
        .filter_map(|(key, item)| toml_file::text(&key, item, errors).map(|value| (key, value)))
        .collect()
}
