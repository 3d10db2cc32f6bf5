//! A request in, a reply out: all that the command line and the plugins use. `docs/protocol.md` gives the JSON.

mod progress;
mod threads;

pub use crate::build_tool::{Checked, Level, Message, Module, Reply, Request, Run, Runner, RunnerKind, Tool};
pub use crate::footprints::TestJvm;
pub use crate::jvm::Launch;
pub use crate::model::{Error, ErrorKind};
pub use crate::rank::minimizers::Embedder;
pub use crate::runs::BuildVerdict;
pub use crate::settings::table::ALL as SETTINGS;
pub use crate::settings::{
    Command, Declaration, Kind, Layer, Layers, Mode, OnCli, PluginCall, Source, Topic, View, expand_home,
};
pub use threads::{Event, Progress};

use crate::base::is_ci;
use crate::build_tool::SharedBudget;
use crate::commands::{self, Call};
use crate::model::{Monitor, Result};
use progress::Screen;

pub const VERSION: &str = env!("MCTM_VERSION");

/// Never panics.
pub fn handle(request: &Request, progress: Progress) -> Reply {
    let (monitor, mut reply) = (&Monitor::default(), Reply::default());
    let outcome = request.read_settings(monitor).and_then(|settings| {
        let call = Call { request, settings: &settings, monitor };
        threads::on_own_threads(monitor, screen(request), progress, || dispatch(call, &mut reply))
            .or_else(|error| call.recover(error))
    });
    reply.ended(SharedBudget::of(request).unsaid(monitor.take_warnings()), outcome)
}

fn screen(request: &Request) -> Screen {
    match request.tool {
        Tool::Cli if request.has_terminal => Screen::Bar,
        Tool::Maven | Tool::Gradle if !is_ci(&request.env) => Screen::Console,
        _ => Screen::Log,
    }
}

/// [`handle`] for the plugins.
pub fn handle_json(request: &[u8], progress: Progress) -> Vec<u8> {
    let reply = serde_json::from_slice(request).map(|request| handle(&request, progress)).unwrap_or_else(|error| {
        let error = Error::failed(format!("the plugin's request cannot be read ({error})"), "Install mctm again.");
        Reply::default().ended(Vec::new(), Err(error))
    });
    serde_json::to_vec(&reply).unwrap_or_default()
}

fn dispatch(call: Call, reply: &mut Reply) -> Result<()> {
    call.check_folder()?;
    match call.request.command {
        Command::Run(mode) => commands::run(mode, call, reply),
        Command::View(view) => commands::show(
            view,
            call,
            reply,
            match view {
                View::Plan => commands::plan,
                View::Explain => commands::explain,
                View::Links => commands::links,
                View::Hotspots => commands::hotspots,
                View::Stats => commands::stats,
                View::Evaluate => commands::evaluate,
                View::Import => commands::import,
                View::Report => commands::report,
                View::Reduce => commands::reduce,
                View::Calibrate => commands::calibrate,
            },
        ),
        Command::Plugin(PluginCall::Check) => commands::check(call, reply),
        Command::Plugin(PluginCall::Share) => commands::share(call, reply),
        Command::Plugin(PluginCall::Receipt) => commands::receipt(call, reply),
        Command::Plugin(PluginCall::Release) => commands::release(),
        Command::Plugin(PluginCall::Settings) => commands::settings(reply),
    }
}
