//! Where a report goes. A file is replaced whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use skillcheck::report::Options;

use super::Error;
use super::replace::replace;

const BUFFER: usize = 64 << 10;

pub enum Destination {
    /// Standard output, a pipe or a device.
    Stream {
        out: BufWriter<Pipe>,
        is_stdout: bool,
    },
    /// The report gathers in a file without a name, which no audit can come across and no crash leaves behind.
    File {
        spool: BufWriter<File>,
        path: PathBuf,
    },
}

/// Takes a reader's leaving quietly, so that the run still writes its other reports and gives its status.
pub struct Pipe(Option<Box<dyn Write>>);

impl Pipe {
    fn attempt(&mut self, action: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        match self.0.as_mut().map(|out| action(out)) {
            Some(Err(error)) if error.kind() == io::ErrorKind::BrokenPipe => self.0 = None,
            Some(result) => return result,
            None => {}
        }
        Ok(())
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|out| out.write_all(bytes))
            .map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|out| out.flush())
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    // The cause of a temporary file's failure ends with that file's name.
    let cause = cause.to_string();
    format!(
        "cannot write {}: {}",
        path.display(),
        cause.split(" at path ").next().unwrap_or_default()
    )
    .into()
}

impl Destination {
    /// Fails at once if `path` cannot be written. Without one, or with `-`, it is standard output.
    pub fn open(path: Option<&Path>) -> Result<Self, Error> {
        let stream = |out, is_stdout| Self::Stream {
            out: BufWriter::with_capacity(BUFFER, Pipe(Some(out))),
            is_stdout,
        };
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return Ok(stream(Box::new(AutoStream::always(io::stdout())), true));
        };
        // A link is replaced, not followed: a stranger's repository could point it anywhere.
        let is_special = path
            .symlink_metadata()
            .is_ok_and(|metadata| !metadata.is_file() && !metadata.is_symlink());
        let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
            .iter()
            .any(|name| path.starts_with(name));
        let opened = if is_special || is_descriptor {
            File::options()
                .append(true)
                .open(path)
                .map(|file| stream(Box::new(file), false))
        } else {
            let spool = tempfile::tempfile_in(folder_of(path));
            spool.map(|spool| Self::File {
                spool: BufWriter::with_capacity(BUFFER, spool),
                path: path.to_owned(),
            })
        };
        opened.map_err(|cause| cannot_write(path, &cause))
    }

    fn is_stdout(&self) -> bool {
        matches!(
            self,
            Self::Stream {
                is_stdout: true,
                ..
            }
        )
    }

    pub fn is_terminal(&self) -> bool {
        self.is_stdout() && io::stdout().is_terminal()
    }

    /// Equal for two destinations that would overwrite or garble each other.
    pub fn identity(&self) -> Option<PathBuf> {
        match self {
            Self::File { path, .. } => {
                Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?))
            }
            Self::Stream { is_stdout, .. } => is_stdout.then(|| "standard output".into()),
        }
    }

    /// `options` with the colour and width that suit this destination.
    pub fn adapt(&self, options: Options) -> Options {
        let columns = self
            .is_terminal()
            .then(terminal_size::terminal_size)
            .flatten();
        Options {
            color: self.is_stdout() && AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            width: columns.map_or(options.width, |(width, _)| width.0.into()),
            ..options
        }
    }

    /// Writes a part of the report. A stream's reader gets it at once.
    pub fn add(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        match self {
            Self::Stream { out, .. } => write(out)
                .and_then(|()| out.flush())
                .map_err(|cause| cannot_write(Path::new("the report"), &cause)),
            Self::File { spool, path } => write(spool).map_err(|cause| cannot_write(path, &cause)),
        }
    }

    /// Writes the last part of the report, and puts a file in its place.
    pub fn finish(
        mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        self.add(write)?;
        match self {
            Self::Stream { .. } => Ok(()),
            Self::File { spool, path } => rewound(spool)
                .and_then(|report| replace(&path, report))
                .map_err(|cause| cannot_write(&path, &cause)),
        }
    }
}

fn rewound(spool: BufWriter<File>) -> io::Result<File> {
    let mut spool = spool.into_inner()?;
    spool.rewind().map(|()| spool)
}
