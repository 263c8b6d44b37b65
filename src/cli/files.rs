//! Reading and writing files, without hanging on a pipe or losing a word.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::Refusal;
use super::disk::Disk;
use crate::diagnostic::nearest;
use crate::interpret::Memory;
use crate::source::BUILT_IN;
use crate::{Document, built_in, limits};

/// A file named on the command line, read.
pub struct Input {
    /// As reports show it.
    pub name: String,
    pub bytes: Vec<u8>,
    pub origin: Origin,
}

pub enum Origin {
    File(PathBuf),
    StandardInput,
    BuiltIn,
}

/// One byte past the limit is enough to know that a file is too large.
fn read_limited(reader: impl Read, expected: u64) -> io::Result<Vec<u8>> {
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

impl Input {
    /// A command that writes does not fall back on the built-in sheets.
    pub fn read(path: &Path, may_be_built_in: bool) -> Result<Self, Refusal> {
        let path = &*with_hidden_extension(path);
        let name = path.display().to_string();
        if name == "-" {
            let bytes = read_limited(io::stdin().lock(), 0).map_err(|error| {
                Refusal::new(format!("cannot read standard input: {error}"), "Name a file instead.")
            })?;
            return Ok(Self { name: "stdin".to_owned(), bytes, origin: Origin::StandardInput });
        }
        match (read_file(path), built_in(&name)) {
            (Ok(bytes), _) => Ok(Self { name, bytes, origin: Origin::File(path.to_owned()) }),
            (Err(_), Some(text)) if may_be_built_in && !path.is_file() => {
                Ok(Self { name, bytes: text.into(), origin: Origin::BuiltIn })
            }
            (Err(_), _) if path.is_dir() => {
                Err(Refusal::new(format!("{name} is a folder"), "Name one .vfs file in it."))
            }
            (Err(error), built_in) => Err(Refusal::new(
                format!("cannot open {name}: {}", reason(&error)),
                match built_in {
                    Some(_) => format!(
                        "A built-in sheet cannot be changed. Make a copy first: vfsheet new my-army.vfs --from {}",
                        name.trim_end_matches(".vfs")
                    ),
                    None => suggestion(path),
                },
            )),
        }
    }

    pub fn load(&self) -> Document {
        self.load_among(None)
    }

    pub fn load_among(&self, memory: Option<&Memory>) -> Document {
        Document::load_among(&self.name, &self.bytes, &Disk::new(self), memory)
    }

    /// With the real path of every file that was read.
    pub fn load_noting_files(&self) -> (Document, Vec<PathBuf>) {
        let disk = Disk::new(self);
        let document = Document::load(&self.name, &self.bytes, &disk);
        (document, disk.into_files_read())
    }

    pub fn built_in_notice(&self) -> Option<String> {
        matches!(self.origin, Origin::BuiltIn)
            .then(|| format!("There is no file {} here, so this is the built-in sheet.\n", self.name))
    }
}

/// Windows hides `.vfs`, so people type a sheet's name without it.
fn with_hidden_extension(path: &Path) -> Cow<'_, Path> {
    let longer = (!is_sheet(path) && !path.exists()).then(|| appended(path, ".vfs")).filter(|longer| longer.is_file());
    longer.map_or(Cow::Borrowed(path), Cow::Owned)
}

pub fn appended(path: &Path, ending: &str) -> PathBuf {
    let mut longer = path.as_os_str().to_owned();
    longer.push(ending);
    longer.into()
}

fn suggestion(missing: &Path) -> String {
    let folder = missing.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let neighbours: Vec<_> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .take(2_000)
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .filter(|name| name.contains(".vfs"))
        .collect();
    let wanted = missing.file_name().unwrap_or_default().to_string_lossy();
    let stems = BUILT_IN.map(|(name, _)| name);
    match nearest(&wanted, neighbours.iter().map(String::as_str).chain(stems)).first() {
        Some(meant) => format!("Did you mean {meant}?"),
        None => format!("Check the name and the folder. The built-in sheets are {}.", stems.join(", ")),
    }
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
