//! A SQLite file of the user's data. One that is damaged is set aside by the next writer, and never deleted.

use super::lock::Wait;
use crate::files;
use crate::model::{Error, Monitor, Result};
use rusqlite::{Connection, ErrorCode, OpenFlags};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

pub(super) struct Kind {
    pub(super) file: &'static str,
    /// What it holds, in the plural.
    pub(super) what: &'static str,
    pub(super) application: [u8; 4],
    pub(super) format: i32,
    pub(super) schema: &'static str,
}

pub(super) struct Database {
    kind: &'static Kind,
    db: Connection,
    path: PathBuf,
    /// SQLite's own locks are by process, and one JVM may have loaded this library several times.
    _lock: Option<File>,
}

pub(super) enum Fault {
    /// The file's content is wrong, in this way.
    Damage(String),
    /// Such as a full disk. It says nothing against the file.
    Access(rusqlite::Error),
    Other(Error),
}

pub(super) type Attempt<T> = std::result::Result<T, Fault>;

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            // A table that is gone has no code of its own, and a value of the wrong type none at all.
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown) | None => {
                Self::Damage(error.to_string())
            }
            Some(_) => Self::Access(error),
        }
    }
}

impl Kind {
    /// `None` where nothing is stored yet.
    pub(super) fn read(&'static self, state_dir: &Path, monitor: &Monitor) -> Result<Option<Database>> {
        let path = state_dir.join(self.file);
        if !path.exists() {
            return Ok(None);
        }
        // A folder that cannot be written or locked has no writer to wait for.
        let lock = lock_file(&path).ok();
        if let Some(lock) = &lock {
            Wait::new(&path, monitor).for_lock(|| lock.try_lock_shared())?.ok();
        }
        Ok(Some(Database { _lock: lock, ..self.of_file(&path, monitor)? }))
    }

    pub(super) fn of_file(&'static self, path: &Path, monitor: &Monitor) -> Result<Database> {
        let db =
            self.open(path, "SAVEPOINT reading; PRAGMA schema_version", monitor).map_err(|it| self.error(path, it))?;
        Ok(Database { kind: self, db, path: path.to_owned(), _lock: None })
    }

    /// Does all of the work or none. Where it meets damage, it is done again in a new file, and is then told when the
    /// damaged one was last written.
    pub(super) fn write<T>(
        &self,
        state_dir: &Path,
        monitor: &Monitor,
        work: impl Fn(&Connection, Option<SystemTime>) -> Attempt<T>,
    ) -> Result<T> {
        let (path, unwritable) = (state_dir.join(self.file), |error| Error::io("write to", state_dir, error));
        let lock = fs::create_dir_all(state_dir).and_then(|()| lock_file(&path));
        let lock = lock.map_err(unwritable)?;
        Wait::new(&path, monitor).for_lock(|| lock.try_lock())?.map_err(unwritable)?;
        let commit = |db: Connection, lost| {
            let result = work(&db, lost)?;
            Ok(db.execute_batch("COMMIT").map(|()| result)?)
        };
        let damage = match path.exists().then(|| commit(self.open(&path, "BEGIN EXCLUSIVE", monitor)?, None)) {
            None => None,
            Some(Err(Fault::Damage(why))) => Some(why),
            Some(done) => return done.map_err(|fault| self.error(&path, fault)),
        };
        // Under another name until it is whole, so an empty file is always a damaged one.
        let draft = tempfile::Builder::new().suffix(".draft").make_in(state_dir, |path| File::create_new(path));
        let draft = draft.map_err(unwritable)?.into_temp_path();
        let lost = damage.as_ref().map(|_| path.metadata()?.modified()).transpose().map_err(unwritable)?;
        let result = self.create(&draft).and_then(|db| commit(db, lost)).map_err(|fault| self.error(&path, fault))?;
        let aside = set_aside(&path).map_err(unwritable)?;
        files::persist(draft, &path).map_err(unwritable)?;
        if let Some(why) = damage {
            let (what, aside) = (self.what, aside.display());
            monitor.warn(format!(
                "mctm has started new {what}, as the old ones cannot be read ({why}). They are in {aside}."
            ));
        }
        Ok(result)
    }

    fn create(&self, path: &Path) -> Attempt<Connection> {
        let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        let (application, format, schema) = (i32::from_be_bytes(self.application), self.format, self.schema);
        db.execute_batch(&format!(
            "BEGIN; PRAGMA application_id = {application}; PRAGMA user_version = {format}; {schema}"
        ))?;
        Ok(db)
    }

    /// `begin` takes SQLite's own lock, which another program may hold.
    fn open(&self, path: &Path, begin: &str, monitor: &Monitor) -> Attempt<Connection> {
        // For writing even to read, so that it can roll back what a crash has left.
        let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        db.busy_timeout(Duration::ZERO)?;
        let is_busy = |error: &rusqlite::Error| error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy);
        let begin = || Some(db.execute_batch(begin)).filter(|begun| !begun.as_ref().is_err_and(is_busy));
        Wait::new(path, monitor).until(begin).map_err(Fault::Other)??;
        let pragma = |name| db.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        let is_ours = pragma("application_id")? == i32::from_be_bytes(self.application);
        match pragma("user_version")? {
            _ if pragma("schema_version")? == 0 => Err(Fault::Damage("the file is empty".into())),
            _ if !is_ours => Err(Fault::Damage("it is another program's database".into())),
            format if format > self.format => Err(Fault::Other(Error::failed(
                format!("{} is from a newer mctm (format {format}), and is left as it is", path.display()),
                "Upgrade mctm, or set another stateDir.",
            ))),
            format if format < self.format => {
                Err(Fault::Damage(format!("its format, {format}, is older than that of any released mctm")))
            }
            _ => Ok(db),
        }
    }

    fn error(&self, path: &Path, fault: Fault) -> Error {
        match fault {
            Fault::Damage(why) => Error::failed(
                format!("the {} in {} cannot be read ({why})", self.what, path.display()),
                format!("Restore that file, or else it is set aside when mctm next stores {} there.", self.what),
            ),
            Fault::Access(error) => Error::failed(
                format!("cannot use {} ({error})", path.display()),
                "Check its permissions, and that there is room on the disk.",
            ),
            Fault::Other(error) => error,
        }
    }
}

/// It is not cut to length, which Windows may refuse while another process has it locked.
fn lock_file(database: &Path) -> io::Result<File> {
    File::options().write(true).create(true).truncate(false).open(database.with_extension("lock"))
}

/// Keeps what there is of the file. It is copied, since a crash between two moves would leave no sign of the loss.
fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let named = |end: &str| PathBuf::from(format!("{}{end}", path.display()));
    let end = (1..).map(|count| format!(".damaged-{count}")).find(|end| !named(end).exists()).unwrap_or_default();
    if path.exists() {
        fs::copy(path, named(&end))?;
    }
    // SQLite would play it back into the new file.
    if named("-journal").exists() {
        fs::rename(named("-journal"), named(&format!("{end}-journal")))?;
    }
    Ok(named(&end))
}

/// Reads every page and index.
pub(super) fn check_pages(db: &Connection) -> Attempt<()> {
    let found: String = db.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    if found == "ok" { Ok(()) } else { Err(Fault::Damage(found.lines().last().unwrap_or_default().to_owned())) }
}

impl Database {
    pub(super) fn query<T>(&self, query: impl FnOnce(&Connection) -> Attempt<T>) -> Result<T> {
        query(&self.db).map_err(|fault| self.kind.error(&self.path, fault))
    }

    pub(super) fn damaged(&self, why: String) -> Error {
        self.kind.error(&self.path, Fault::Damage(why))
    }
}
