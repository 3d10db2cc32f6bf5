//! Every shape that a clone can have.

use super::cart;
use crate::support::Project;
use mctm_core::api::{ErrorKind, View};

#[test]
fn linked_worktrees_bare_repositories_and_subfolders_see_the_same_history() {
    let project = cart();
    project.git("worktree add --quiet --detach ../linked");
    project.git("clone --quiet --bare . ../bare.git");
    project.sibling("bare.git").git("worktree add --quiet ../of-bare main");
    let expected = project.mctm().hotspots();
    for name in ["linked", "bare.git", "of-bare", "linked/src/main"] {
        assert_eq!(project.sibling(name).mctm().hotspots(), expected, "{name}");
    }
    assert!(project.root.join(".git/mctm").is_dir() && project.beside("bare.git/mctm").is_dir());
    assert!(!project.root.join(".git/worktrees/linked/mctm").exists());
    assert_eq!(project.sibling("linked").git("status --porcelain --ignored"), "");
}

#[test]
fn the_first_commit_of_a_shallow_clone_changes_nothing() {
    let project = cart();
    project.edit("Cart", "count = 2", "count = 3").commit();
    let hotspots = project.cloned("--depth=2").mctm().hotspots();
    assert_eq!([hotspots.of("Cart#size(int)"), hotspots.of("Cart#label()")], [(1, 2, 1), (0, 2, 0)]);
    assert!(hotspots.warnings[0].contains("git fetch --unshallow"), "{hotspots:?}");
}

#[test]
fn a_clone_that_is_deepened_forgets_its_cut() {
    let project = cart();
    project.edit("Cart", "count = 2", "count = 3").commit();
    let clone = project.cloned("--depth=2");
    assert_ne!(clone.mctm().hotspots(), project.mctm().hotspots());
    clone.git("fetch --quiet --unshallow");
    assert_eq!(clone.mctm().hotspots(), project.mctm().hotspots());
}

#[test]
fn a_worktree_of_a_shallow_clone_is_cut_where_the_clone_is() {
    let project = cart();
    project.git("switch --quiet --create side");
    project.edit("Cart", "a cart", "the cart").commit();
    project.git("switch --quiet main");
    project.git("merge --quiet --no-ff --no-edit side");
    project.edit("Cart", "count = 2", "count = 3").commit();
    // The cut is at the merge, and the side branch brings one of its parents.
    let clone = project.cloned("--depth=2");
    clone.git("fetch --quiet --depth=1 origin side:side");
    clone.git("worktree add --quiet -b topic ../linked");
    let linked = clone.sibling("linked");
    assert_eq!(linked.mctm().hotspots(), clone.mctm().hotspots());
    linked.edit("Cart", "count = 3", "count = 4").commit();
    assert!(linked.mctm().plan().change.unwrap().starts_with("1 method since main"));
}

#[test]
fn a_partial_clone_gives_the_history_that_it_holds_with_a_warning() {
    let project = cart();
    project.git("config uploadpack.allowFilter true");
    let hotspots = project.cloned("--filter=blob:none").mctm().hotspots();
    assert_eq!(hotspots.of("Cart#size(int)"), (0, 2, 0));
    assert!(hotspots.warnings[0].contains("lacks the files of 2 commits"), "{hotspots:?}");
}

#[test]
fn files_that_a_sparse_checkout_leaves_out_are_not_deleted() {
    let project = cart();
    project.write("docs/page.md", "Text.").commit();
    let expected = project.mctm().hotspots();
    project.git("sparse-checkout set docs");
    assert_eq!(project.mctm().hotspots(), expected);
}

#[test]
fn an_index_that_cannot_be_read_is_refused_with_a_command_that_mends_it() {
    let forms = [
        ("update-index --split-index", "update-index --no-split-index"),
        ("sparse-checkout set --cone --sparse-index docs", "sparse-checkout reapply --no-sparse-index"),
    ];
    for (cause, fix) in forms {
        let project = cart();
        project.git(cause);
        let error = project.mctm().reply(View::Hotspots).error.unwrap();
        assert!(error.hint.contains(fix), "{error}");
        project.git(fix);
        assert_eq!(project.mctm().hotspots().of("Cart#size(int)"), (2, 2, 5));
    }
}

#[test]
fn a_checkout_with_windows_line_ends_has_no_uncommitted_edit() {
    let project = cart();
    assert_eq!(project.cloned("--config=core.autocrlf=true").mctm().hotspots(), project.mctm().hotspots());
}

#[test]
fn without_git_or_without_a_commit_every_test_runs_with_one_warning() {
    for (project, fix) in [(Project::without_git(), "Work in a git clone"), (Project::new(), "Commit the sources")] {
        project.test("CartTest", "class CartTest { @Test void a() {} @Test void b() {} }");
        let plan = project.mctm().plan();
        assert_eq!(plan.selected(), ["CartTest#a", "CartTest#b"]);
        assert!(matches!(&plan.warnings[..], [only] if only.contains(fix)), "{plan:?}");
        assert_eq!(project.mctm().set("strict", "true").reply(View::Plan).error.unwrap().kind, ErrorKind::Failed);
    }
}

/// With an uncommitted edit that only the test with the last name reaches.
fn edited(project: &Project, folder: &str) {
    let class = format!("{folder}src/main/java/shop/Zinc.java");
    project.write(&class, "package shop; class Zinc { static int mass() { return 1; } }");
    let tests = "class AllTest { @org.junit.Test public void a() {} @org.junit.Test public void z() { Zinc.mass(); } }";
    project.write(&format!("{folder}src/test/java/shop/AllTest.java"), format!("package shop; {tests}")).commit();
    project.edit(&class, "return 1", "return 2");
}

fn assert_planned(project: &Project) {
    assert_eq!(project.mctm().set("budget", "1tests").plan().selected(), ["AllTest#z"]);
}

#[test]
fn a_worktree_and_a_detached_head_get_the_plan_of_a_plain_clone() {
    let project = Project::new();
    edited(&project, "");
    project.commit();
    project.git("worktree add --quiet --detach ../linked");
    project.git("clone --quiet --bare . ../bare.git");
    project.sibling("bare.git").git("worktree add --quiet ../of-bare main");
    assert_planned(&project);
    for name in ["linked", "of-bare"] {
        assert_eq!(project.sibling(name).mctm().plan().tests, project.mctm().plan().tests, "{name}");
    }
}

#[test]
fn a_project_in_a_subfolder_or_a_submodule_is_planned() {
    let project = Project::new();
    edited(&project, "services/shop/");
    assert_planned(&project.sibling("my project (1)/services/shop"));

    project.commit();
    project.git("clone --quiet . ../inner");
    project.git("init --quiet ../outer");
    project.sibling("outer").git("-c protocol.file.allow=always submodule add --quiet ../inner part");
    assert_planned(&project.sibling("outer/part"));
}

#[test]
fn a_blobless_clone_still_finds_the_file_that_its_last_commit_edits() {
    let project = Project::new();
    edited(&project, "");
    project.commit();
    project.git("config uploadpack.allowFilter true");
    assert_planned(&project.cloned("--filter=blob:none"));
}

#[test]
fn a_repository_with_sha256_ids_is_planned() {
    let project = Project::without_git();
    project.git("init --quiet --initial-branch=main --object-format=sha256");
    edited(&project, "");
    assert_planned(&project);
}

#[test]
fn a_repository_format_that_cannot_be_read_runs_every_test_and_names_the_fix() {
    let project = Project::new();
    edited(&project, "");
    project.write(".git/config", "[core]\nrepositoryformatversion = 1\n[extensions]\nfuture = true\n");
    let plan = project.mctm().set("budget", "1tests").plan();
    assert_eq!(plan.selected().len(), 2);
    assert!(matches!(&plan.warnings[..], [only] if only.contains("Clone it again")), "{plan:?}");
}

/// Only root can give a folder away. For anyone else the checkout stays their own.
#[cfg(unix)]
#[test]
fn a_checkout_that_another_user_owns_is_planned() {
    let project = Project::new();
    edited(&project, "");
    for dir in [project.root.clone(), project.root.join(".git")] {
        let _ = std::os::unix::fs::chown(dir, Some(4242), None);
    }
    assert_planned(&project);
}

#[test]
fn objects_are_read_alike_from_any_kind_of_pack_and_from_another_repository() {
    let project = cart();
    let filling = String::from_iter((0..200).map(|at| format!("int f{at}() {{ return {at}; }}\n")));
    for round in 0..12 {
        project.class("Long", &format!("class Long {{ {filling} int g() {{ return {round}; }} }}")).commit();
    }
    let mined = |project: &Project| {
        let empty = tempfile::tempdir().unwrap();
        project.mctm().set("stateDir", empty.path().to_str().unwrap()).hotspots()
    };
    let loose = mined(&project);
    assert_eq!(loose.of("Long#g()").0, 12);
    for by_offset in [true, false] {
        project.git(&format!("-c repack.useDeltaBaseOffset={by_offset} repack -a -d -f --quiet"));
        assert_eq!(mined(&project), loose);
    }
    project.git("clone --quiet --shared . ../borrower");
    assert_eq!(mined(&project.sibling("borrower")), loose);
}
