//! The files of a TU collection, in a folder or in a zip.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::lines::each_line;
use super::tu_files::{EDGES_SUFFIX, indicator_file};
use crate::error::{Error, Result};
use crate::io::blocks::Blocks;
use crate::io::containers::expansion::{Expansion, Unpacked};
use crate::io::containers::kind::ZIP_MAGICS;
use crate::io::containers::zip_file::{self, ZipKind};
use crate::io::fault::Parsed;
use crate::io::unpack;
use crate::job::Job;
use crate::memory;
use crate::trust::Trust;

/// Levels of folders that are searched within the one given: enough for `NAME/raw/10fold_idx`.
const SEARCH_DEPTH: usize = 3;

struct Zip {
    entries: ZipArchive<BufReader<File>>,
    /// The size of the file.
    bytes: u64,
}

pub struct Archive {
    /// The folder or the zip.
    root: PathBuf,
    zip: Option<Zip>,
    /// The files that have not been read, as paths from the root. Once the collection is found, only
    /// those within `folder`.
    unread: Vec<String>,
    /// The path from the root to the collection's file of edges, without the file's own name.
    folder: String,
    /// What the names of the collection's files start with.
    pub name: String,
}

impl Archive {
    /// `None` unless `path` is a folder, a plain zip, or a collection's file of edges. The last leads to
    /// the files beside it, so it must be trusted.
    pub fn open(trust: Trust, path: &Path) -> Result<Option<Archive>> {
        memory::check_headroom(memory::HEADROOM)?;
        let mut chosen_edges_file = None;
        let mut archive = if path.is_dir() {
            Archive::of_folder(trust, path, SEARCH_DEPTH)?
        } else if trust.starts_with(path, &ZIP_MAGICS) {
            let zip = Zip::open(trust, path)?;
            let kind = ZipKind::of(&zip.entries);
            let archive = Archive::of_zip(path, zip);
            let has_edges = archive.unread().any(|file| file.ends_with(EDGES_SUFFIX));
            if kind != ZipKind::Archive && !has_edges {
                return Ok(None);
            }
            archive
        } else if !trust.is_untrusted() && is_edges_file(path) {
            chosen_edges_file = path.file_name();
            let parent = path.parent().filter(|parent| *parent != "").unwrap_or(Path::new("."));
            // One level down lie the folds.
            Archive::of_folder(trust, parent, 1)?
        } else {
            return Ok(None);
        };
        archive.find_collection(chosen_edges_file).map_err(|cause| Error::corrupt(path, cause))?;
        Ok(Some(archive))
    }

    fn of_folder(trust: Trust, root: &Path, depth: usize) -> Result<Archive> {
        let mut files = Vec::new();
        list_files(trust, root, "", depth, &mut files)?;
        Ok(Archive::of_files(root, None, files))
    }

    fn of_zip(path: &Path, zip: Zip) -> Archive {
        // Older versions of PowerShell write backslashes.
        let files =
            zip.entries.file_names().flatten().map(|file| file.replace('\\', "/")).collect();
        Archive::of_files(path, Some(zip), files)
    }

    fn of_files(root: &Path, zip: Option<Zip>, mut files: Vec<String>) -> Archive {
        // A zip lists its folders too. macOS adds a hidden twin of each file, whose name ends alike.
        files.retain(|file| !file.ends_with('/') && !is_hidden(file));
        files.sort_unstable();
        Archive {
            root: root.into(),
            zip,
            unread: files,
            folder: String::new(),
            name: String::new(),
        }
    }

    /// Sets `folder` and `name` from the file of edges: the `chosen` one, or else the only one.
    fn find_collection(&mut self, chosen: Option<&OsStr>) -> Result<(), String> {
        let is_candidate = |file: &&String| {
            without_compression(file).ends_with(EDGES_SUFFIX)
                && chosen.is_none_or(|chosen| chosen == file.as_str())
        };
        let candidates: Vec<&String> = self.unread.iter().filter(is_candidate).collect();
        let edges_path = match candidates[..] {
            [only] => without_compression(only),
            [] => return Err(format!("it has no NAME{EDGES_SUFFIX}, so it is no TU collection")),
            [first, second, ..] => {
                return Err(format!(
                    "it holds both {first} and {second}; give one collection's folder or {EDGES_SUFFIX}"
                ));
            }
        };
        let edges_name = base_name(edges_path);
        self.folder = edges_path[..edges_path.len() - edges_name.len()].to_owned();
        self.name = edges_name[..edges_name.len() - EDGES_SUFFIX.len()].to_owned();
        self.unread.retain(|file| file.starts_with(&self.folder));
        Ok(())
    }

    /// The files that have not been read, by the names that `read` takes: from the collection's
    /// folder on, and without the extension of any compression.
    pub fn unread(&self) -> impl Iterator<Item = &str> {
        self.unread.iter().map(|file| without_compression(&file[self.folder.len()..]))
    }

    /// What messages call one of the collection's files.
    pub fn path_of(&self, file: &str) -> PathBuf {
        self.root.join(format!("{}{file}", self.folder))
    }

    /// Gives `take` each line of a file. Returns the number of the last, or `None` if there is no
    /// such file.
    pub fn read(
        &mut self,
        job: &Job,
        file: &str,
        take: impl FnMut(&[u8]) -> Parsed,
    ) -> Result<Option<u64>> {
        let Some(place) = self.unread().position(|name| name == file) else { return Ok(None) };
        let from_root = self.unread.remove(place);
        let path = self.root.join(&from_root);
        let _extracted;
        let blocks = match &mut self.zip {
            Some(zip) => {
                let Unpacked { bytes, held, .. } = zip.extract(job, &from_root, &path)?;
                _extracted = held;
                Blocks::over(&path, Box::new(io::Cursor::new(bytes)), None)?
            }
            None if job.context.trust.is_untrusted() && path.is_symlink() => {
                let cause = "a link within an untrusted folder is not followed";
                return Err(Error::argument(cause).in_file(&path));
            }
            None => Blocks::open(job.context.trust, &path)?,
        };
        each_line(job, blocks, take).map(Some)
    }
}

fn base_name(file: &str) -> &str {
    file.rsplit('/').next().unwrap_or(file)
}

fn is_hidden(file: &str) -> bool {
    base_name(file).starts_with('.')
}

/// `a.txt` for `a.txt.gz`.
fn without_compression(file: &str) -> &str {
    match file.rsplit_once('.') {
        Some((stem, extension)) if unpack::EXTENSIONS.contains(&extension) => stem,
        _ => file,
    }
}

/// Whether it is `NAME_A.txt` beside its indicator. Alone, such a file is an edge list.
fn is_edges_file(path: &Path) -> bool {
    let stem = path.to_str().and_then(|path| path.strip_suffix(EDGES_SUFFIX));
    stem.is_some_and(|stem| Path::new(&indicator_file(stem)).exists())
}

/// Adds the files in `folder`, and `depth` levels below it, as paths from `root`. `folder` is empty
/// or ends in a slash.
fn list_files(
    trust: Trust,
    root: &Path,
    folder: &str,
    depth: usize,
    files: &mut Vec<String>,
) -> Result<()> {
    let path = root.join(folder);
    for entry in fs::read_dir(&path).map_err(Error::io(&path))? {
        let entry = entry.map_err(Error::io(&path))?;
        let name = format!("{folder}{}", entry.file_name().to_string_lossy());
        // A link may lead out of the folder. It is listed, so that reading it is an error.
        let is_unfollowed = trust.is_untrusted() && entry.path().is_symlink();
        if is_unfollowed || !entry.path().is_dir() {
            files.push(name);
        } else if depth > 0 && !is_hidden(&name) {
            list_files(trust, root, &format!("{name}/"), depth - 1, files)?;
        }
    }
    Ok(())
}

impl Zip {
    fn open(trust: Trust, path: &Path) -> Result<Zip> {
        let file = trust.open(path)?;
        let bytes = file.metadata().map_err(Error::io(path))?.len();
        Ok(Zip { entries: zip_file::open(path, BufReader::new(file), bytes)?, bytes })
    }

    /// The bytes of one file. `path` names it in messages.
    fn extract<'a>(&mut self, job: &'a Job<'a>, file: &str, path: &Path) -> Result<Unpacked<'a>> {
        let entries = &mut self.entries;
        let index = entries
            .index_for_name(file)
            .or_else(|| entries.index_for_name(&file.replace('/', "\\")));
        zip_file::extract(job, entries, index, path, &Expansion::new(path, self.bytes))
    }
}
