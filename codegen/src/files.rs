//! A tree of files held in memory.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use crate::failure::{Context, Failure};

/// File contents by relative path, with `/` between folders.
#[derive(Clone, Debug, Default, Hash)]
pub struct Files(BTreeMap<String, Cow<'static, [u8]>>);

impl Files {
    /// Reads everything under `folder` except hidden files, which editors leave there.
    pub(crate) fn read(folder: &Path) -> Result<Self, Failure> {
        let mut files = Self::default();
        for entry in fs::read_dir(folder).reading(folder)? {
            let path = entry.reading(folder)?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.starts_with('.') {
                continue;
            }
            if path.is_dir() {
                files.nest(&name, &Self::read(&path)?);
            } else {
                files.add(&*name, fs::read(&path).reading(&path)?);
            }
        }
        Ok(files)
    }

    pub(crate) fn add(&mut self, path: impl Into<String>, contents: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), contents.into().into());
    }

    /// Adds all of `files` under `folder`.
    pub(crate) fn nest(&mut self, folder: &str, files: &Self) {
        let nested = files.0.iter();
        self.0
            .extend(nested.map(|(path, bytes)| (format!("{folder}/{path}"), bytes.clone())));
    }

    pub(crate) fn get(&self, path: &str) -> Option<&[u8]> {
        self.0.get(path).map(|bytes| &**bytes)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(path, bytes)| (path.as_str(), &**bytes))
    }

    /// Writes the files into a folder of the cache, touching only those that differ, so that
    /// cargo recompiles only what changed.
    ///
    /// Other sources in the same crates are removed: a leftover `a.rs` would clash with a new
    /// `a/mod.rs`.
    pub(crate) fn stage(&self, folder: &Path) -> Result<(), Failure> {
        for root in self
            .0
            .keys()
            .filter_map(|path| path.strip_suffix("Cargo.toml"))
        {
            for sources in [format!("{root}src"), format!("{root}tests")] {
                self.prune(folder, &sources).writing(folder)?;
            }
        }
        for (path, bytes) in self.iter() {
            let path = folder.join(path);
            if !holds(&path, bytes) {
                replace(&path, bytes, &folder.join(".partial"))?;
            }
        }
        Ok(())
    }

    fn prune(&self, folder: &Path, under: &str) -> io::Result<()> {
        for entry in fs::read_dir(folder.join(under)).into_iter().flatten() {
            let entry = entry?;
            let path = format!("{under}/{}", entry.file_name().to_string_lossy());
            if entry.file_type()?.is_dir() {
                self.prune(folder, &path)?;
            } else if !self.0.contains_key(&path) {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }
}

impl FromIterator<(String, &'static [u8])> for Files {
    fn from_iter<I: IntoIterator<Item = (String, &'static [u8])>>(files: I) -> Self {
        Self(
            files
                .into_iter()
                .map(|(path, bytes)| (path, bytes.into()))
                .collect(),
        )
    }
}

/// Whether the file at `path` has exactly these contents.
pub(crate) fn holds(path: &Path, bytes: &[u8]) -> bool {
    fs::read(path).is_ok_and(|old| old == bytes)
}

/// Writes a file by way of `partial`, so that nobody ever sees half of it.
pub(crate) fn replace(path: &Path, bytes: &[u8], partial: &Path) -> Result<(), Failure> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).writing(folder)?;
    }
    fs::write(partial, bytes).writing(path)?;
    fs::rename(partial, path).writing(path)
}
