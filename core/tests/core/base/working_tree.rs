//! Files that differ from `HEAD` though nobody has edited them.

use super::{branched, change, edit};
use crate::support::Project;
use mctm_core::repo::{FileMode, Repo, Tree};
use std::fs::File;
use std::time::SystemTime;

const FILE: &str = "src/test/resources/logo.dat";
/// Of the text `picture`.
const LFS_POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:2cea274d0bedc39ec4ab6ba9e59ec889e3ed6fb56a1cf088a64d9b383378dc97\nsize 7\n";

fn on_main() -> Project {
    let project = branched();
    project.git("switch --quiet main");
    project
}

fn trees(project: &Project) -> (Tree, Tree) {
    let repo = Repo::discover(&project.root).unwrap();
    let head = repo.tree(repo.resolve("HEAD").unwrap()).unwrap();
    let working = repo.working_tree(&head, &project.beside("state")).unwrap();
    (head, working)
}

fn differing(project: &Project) -> Vec<String> {
    let (head, working) = trees(project);
    working.changes_since(&head).iter().map(|file| file.path.to_string()).collect()
}

/// As a copy of the checkout does.
fn touch(project: &Project) {
    File::options().write(true).open(project.root.join(FILE)).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
}

#[track_caller]
fn assert_last_commit_counts(project: &Project) {
    let found = change(project.mctm());
    assert!(found.contains("method") && found.contains("in the last commit"), "{found}");
}

#[test]
fn an_untracked_file_counts_beside_the_last_commit_whatever_it_looks_like() {
    for path in
        ["src/main/java/shop/Stray.java", "src/main/resources/application.yml", "lib/a.jar", "a/pom.xml", "a.log"]
    {
        let project = on_main();
        project.write(path, "package shop; class Stray {}");
        assert_eq!(differing(&project), [path]);
        assert_last_commit_counts(&project);
        assert_last_commit_counts(project.edit("Cart", "Keeps", "keeps"));
        assert!(change(edit(&project, 'g').mctm()).ends_with("in uncommitted edits"));
    }
}

#[test]
fn a_file_that_git_converts_is_unchanged_until_it_is_edited() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let forms = [
        ("filter=secret", b"picture\n".to_vec(), b"pasture\n".to_vec()),
        ("working-tree-encoding=UTF-16LE", utf16("picture\n"), utf16("pasture\n")),
        ("ident", b"$Id: 1 $ picture\n".to_vec(), b"$Id: 1 $ pasture\n".to_vec()),
        ("text eol=crlf", b"picture\r\n".to_vec(), b"pasture\r\n".to_vec()),
    ];
    for (attributes, content, edited) in forms {
        let project = on_main();
        project.write(".git/config", "[core]\nfilemode = true\n[filter \"secret\"]\nclean = tr a-z n-za-m\n");
        project.write(".gitattributes", format!("*.dat {attributes}\n")).write(FILE, content).commit();
        edit(&project, 'g').commit();
        touch(&project);
        assert_eq!(differing(&project), [""; 0], "{attributes}");
        assert_eq!(change(project.mctm()), "1 method in the last commit");
        assert_eq!(differing(project.write(FILE, edited)), [FILE], "{attributes}");
    }
}

#[test]
fn a_file_of_git_lfs_is_checked_against_its_pointer_without_git_lfs() {
    let project = on_main();
    project.write(".gitattributes", "*.dat filter=not-installed -text\n").write(FILE, LFS_POINTER).commit();
    assert_eq!(differing(project.write(FILE, "picture")), [""; 0]);
    assert_eq!(differing(project.write(FILE, "pasture")), [FILE]);
}

#[test]
fn a_conversion_that_this_machine_cannot_repeat_counts_beside_the_last_commit() {
    for (attributes, content) in [("filter=not-installed", "decrypted\n"), ("-diff", "picture\r\n")] {
        let project = on_main();
        project.write(".gitattributes", format!("*.dat {attributes}\n")).write(FILE, "picture\n").commit();
        edit(&project, 'g').commit();
        assert_eq!(differing(project.write(FILE, content)), [FILE]);
        assert_last_commit_counts(&project);
    }
}

#[cfg(unix)]
#[test]
fn a_new_file_mode_counts_beside_the_last_commit() {
    use std::os::unix::fs::PermissionsExt;
    let project = on_main();
    project.write(FILE, "picture").commit();
    edit(&project, 'g').commit();
    std::fs::set_permissions(project.root.join(FILE), PermissionsExt::from_mode(0o755)).unwrap();
    assert_eq!(differing(&project), [FILE]);
    assert_eq!(trees(&project).1.mode(FILE), FileMode::Executable);
    assert_last_commit_counts(&project);
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_holds_its_target_s_path_before_its_commit_as_after() {
    for target in ["src", "src/main/java/shop/Cart.java", "nowhere"] {
        let project = on_main();
        std::os::unix::fs::symlink(target, project.root.join("link")).unwrap();
        let (_, before) = trees(&project);
        assert_eq!(before.read(None, before.files["link"]).unwrap(), target.as_bytes());
        project.commit();
        assert!(trees(&project).0.changes_since(&before).is_empty(), "{target}");
        assert_eq!(before.mode("link"), FileMode::Symlink);
    }
}

#[test]
fn a_checkout_as_windows_makes_it_has_the_same_code_and_the_same_plan_for_an_edit() {
    let project = Project::new();
    project.class("Cart", "class Cart {\n  static int total() {\n    return 10;\n  }\n}");
    project.test("CartTest", "class CartTest {\n  @Test void sums() { Cart.total(); }\n  @Test void idles() { }\n}");
    project.write("src/test/resources/prices.csv", "tea,3\nmilk,2\n").commit();
    project.edit("Cart", "10", "11").commit();
    let clone =
        project.cloned("--config=core.autocrlf=true --config=core.ignorecase=true --config=core.filemode=false");
    assert!(std::fs::read(clone.root.join("src/test/resources/prices.csv")).unwrap().ends_with(b"\r\n"));
    let json = |it: &Project| it.mctm().set("format", "json").reply(mctm_core::api::View::Plan).output.unwrap();
    assert_eq!(json(&clone), json(&project));
    assert_eq!(clone.edit("Cart", "11", "12").mctm().plan(), project.edit("Cart", "11", "12").mctm().plan());
}

#[test]
fn an_edit_is_followed_in_a_path_that_windows_calls_long() {
    let (project, module) = (Project::new(), "a-module-with-a-long-name/".repeat(11));
    let cart = format!("{module}src/main/java/Cart.java");
    project.git("config core.longpaths true");
    project.write(&cart, "class Cart { static int total() { return 10; } }");
    project.test("CartTest", "class CartTest { @Test void idles() { } @Test void sums() { Cart.total(); } }").commit();
    assert_eq!(project.edit(&cart, "10", "11").mctm().plan().selected(), ["CartTest#sums"]);
}
