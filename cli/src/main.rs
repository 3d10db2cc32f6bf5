//! The `mctm` command: arguments in, text or JSON out.

mod arguments;
#[cfg(feature = "ltm")]
mod language_model;
mod launch;

use arguments::Job;
use indicatif::{ProgressBar, ProgressStyle};
use mctm_core::api::{self, Embedder, Error, ErrorKind, Event, Level, Request, View};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const WRONG_USAGE: u8 = 2;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

fn main() -> ExitCode {
    match arguments::parse() {
        Job::Ask(request, model) => ask(*request, model),
        Job::Print(text) => print(&text),
    }
}

fn ask(mut request: Request, model: Option<PathBuf>) -> ExitCode {
    match model.as_deref().map(embedder).transpose() {
        Ok(embedder) => request.embedder = embedder,
        Err(error) => return fail(&error),
    }
    // It draws only on a terminal.
    let bar = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template("{msg:18} {bar:40} {pos}/{len}").expect("a valid template"));
    request.has_terminal = !bar.is_hidden();
    if [View::Reduce.into(), View::Calibrate.into()].contains(&request.command) {
        // The first Ctrl-C leaves time to show the best result so far. Without a handler, that is in its file anyway.
        let _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Relaxed) {
                std::process::exit(1);
            }
        });
    }
    let reply = api::handle(&request, &mut |event| {
        match event {
            Event::Work(stage, done, total) => {
                bar.set_message(stage.to_owned());
                bar.set_length(total.max(done));
                bar.set_position(done);
            }
            Event::Line(line) => bar.suspend(|| eprintln!("{line}")),
        }
        !INTERRUPTED.load(Relaxed)
    });
    bar.finish_and_clear();
    for message in &reply.messages {
        eprintln!("{}{}", if message.level == Level::Warning { "warning: " } else { "" }, message.text);
    }
    if let Some(error) = reply.error {
        return fail(&error);
    }
    print(reply.output.unwrap_or_default().as_bytes())
}

fn print(result: &[u8]) -> ExitCode {
    match io::stdout().write_all(result) {
        // A closed pipe means that the reader, such as `head`, has seen enough.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("error: cannot write the result ({error}).");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn fail(error: &Error) -> ExitCode {
    eprintln!("error: {error}");
    if error.kind == ErrorKind::Usage { WRONG_USAGE.into() } else { ExitCode::FAILURE }
}

#[cfg(feature = "ltm")]
fn embedder(dir: &Path) -> Result<Arc<dyn Embedder>, Error> {
    Ok(Arc::new(language_model::LanguageModel::read(dir)?))
}

#[cfg(not(feature = "ltm"))]
fn embedder(_: &Path) -> Result<Arc<dyn Embedder>, Error> {
    Err(Error::usage("this mctm cannot run a language model", "Build it with cargo's option --features ltm."))
}
