//! The revisions on whose code a failing test may pass.

use crate::base::Base;
use crate::commands::Call;
use crate::jvm::Launch;
use crate::model::{Error, ErrorKind, Result};
use crate::reduce::Revision;
use crate::settings::table::{BASE, PASSES_ON};

/// The one that the user names, or else the base of the change and the last commit.
pub(super) fn revisions(call: Call, launch: &Launch) -> Result<Vec<Revision>> {
    match call.settings.get(PASSES_ON) {
        Some(name) if name.eq_ignore_ascii_case("off") => Ok(Vec::new()),
        Some(name) => read(call, launch, Some(&name)),
        // Reducing needs no repository.
        None if call.project().is_err() => Ok(Vec::new()),
        None => {
            let say = |error: &Error| {
                call.monitor.say(format!("mctm: no other code can check the result, because {}.", error.cause))
            };
            Ok(read(call, launch, None).inspect_err(say).unwrap_or_default())
        }
    }
}

fn read(call: Call, launch: &Launch, named: Option<&str>) -> Result<Vec<Revision>> {
    let project = call.project()?;
    let (repo, tip) = (&project.repo, project.revision(None)?.tip());
    let now = repo.working_tree(&repo.tree(tip)?, &project.state_dir)?;
    let read = |commit| Revision::read(repo, commit, &now, &launch.classpath, named.is_some());
    if named.is_some() {
        return Ok(vec![read(project.revision(named)?.tip())?]);
    }
    let (last, given) = (read(tip)?, call.settings.get(BASE));
    let base = match Base::of_checkout(repo, tip, given.as_deref(), &call.request.env, &|| !last.is_empty()) {
        Err(error) if error.kind == ErrorKind::Usage || last.is_empty() => return Err(error),
        base => base.ok().filter(|base| base.commit != tip).map(|base| read(base.commit)).transpose()?,
    };
    Ok(base.into_iter().chain([last]).filter(|revision| !revision.is_empty()).collect())
}
