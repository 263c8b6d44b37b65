//! Reading, finding and writing files, without hanging on a pipe or losing a word.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::Refusal;
use crate::limits;

/// One byte past the limit is enough to know that a file is too large.
pub fn read_limited(reader: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    let most = limits::FILE_BYTES as u64 + 1;
    let mut bytes = Vec::with_capacity(expected.min(most) as usize + 1);
    reader.take(most).read_to_end(&mut bytes).map(|_| bytes)
}

pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    read_limited(file, size)
}

pub fn reason(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        io::ErrorKind::PermissionDenied => "you do not have permission".to_owned(),
        _ => error.to_string(),
    }
}

pub fn appended(path: &Path, ending: &str) -> PathBuf {
    let mut longer = path.as_os_str().to_owned();
    longer.push(ending);
    longer.into()
}

pub fn is_sheet(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("vfs"))
}

/// The paths, with each folder replaced by the sheets under it, in a stable order and each once.
pub fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Refusal> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let is_visible = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with(['.', '~'])
        };
        let count = files.len();
        for entry in walkdir::WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_visible) {
            let entry = entry.map_err(|error| {
                Refusal::new(format!("cannot search {}: {error}", path.display()), "Name the files one by one.")
            })?;
            if is_sheet(entry.path()) && (entry.file_type().is_file() || entry.path().is_file()) {
                files.push(entry.into_path());
            }
        }
        if files.len() == count {
            return Err(Refusal::new(
                format!("there is no .vfs file under {}", path.display()),
                "Name a file, or give your sheets names that end in .vfs.",
            ));
        }
    }
    let mut seen = rustc_hash::FxHashSet::default();
    files.retain(|file| seen.insert(std::path::absolute(file).unwrap_or_else(|_| file.clone())));
    Ok(files)
}

/// Replaces a file in one step, so that a crash leaves the old one or the new. A link stays a link.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Refusal> {
    let refuse = |why: &str, help: &str| {
        Refusal::new(format!("cannot write {}: {why}", path.display()), format!("Nothing was changed. {help}"))
    };
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => return Err(refuse("it is not a regular file", "Name a file.")),
        Ok(old) if old.permissions().readonly() => {
            return Err(refuse("it is read-only", "Turn off Read-only in the file's properties, or work on a copy."));
        }
        _ => {}
    }
    let write = || {
        let Ok(real) = fs::canonicalize(path) else { return fs::write(path, bytes) };
        let metadata = fs::metadata(&real)?;
        let mut new = tempfile::NamedTempFile::new_in(real.parent().unwrap_or(Path::new(".")))?;
        new.write_all(bytes)?;
        new.as_file().set_permissions(metadata.permissions())?;
        new.as_file().sync_all()?;
        new.persist(&real).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| {
        refuse(&reason(&error), "Check that the folder exists, and that no other program has the file open.")
    })
}
