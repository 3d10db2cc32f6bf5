//! TestNG's suite files, which take the place of a build's includes.

use super::{Rule, whole};
use crate::model::{Error, Result, package_of};
use regex::Regex;
use roxmltree::{Document, Node, ParsingOptions};
use std::path::{Path, PathBuf};

/// One `<test>` element.
pub(super) struct Block {
    /// Set where it spells out `preserve-order="true"`. That is also the default, which declares nothing.
    pub(super) ordered_as: Option<String>,
    classes: Vec<(String, Rule<Regex>)>,
    packages: Vec<(String, Rule<Regex>)>,
    groups: Rule<Regex>,
}

impl Block {
    pub(super) fn admits(&self, class: &str, method: &str, groups: &[String]) -> bool {
        let is_within =
            |listed: &str| class.strip_prefix(listed).is_some_and(|it| it.is_empty() || it.starts_with('$'));
        let package = package_of(class);
        let is_in = |listed: &str| match listed.strip_suffix(".*") {
            Some(root) => root.is_empty() || format!("{package}.").starts_with(&format!("{root}.")),
            None => package == listed,
        };
        let mut classes = self.classes.iter().filter(|(listed, _)| is_within(listed));
        let mut packages = self.packages.iter().filter(|(listed, _)| is_in(listed));
        (classes.any(|(_, methods)| methods.admits(|pattern| pattern.is_match(method)))
            || packages.any(|(_, below)| below.admits(|pattern| pattern.is_match(package))))
            && self.groups.admits(|pattern| groups.iter().any(|group| pattern.is_match(group)))
    }
}

pub(super) fn read(files: &[PathBuf]) -> Result<Vec<Block>> {
    let (mut pending, mut seen, mut blocks) = (files.to_vec(), Vec::new(), Vec::new());
    while let Some(file) = pending.pop() {
        let file = dunce::canonicalize(&file).map_err(|error| Error::io("read", &file, error))?;
        if seen.contains(&file) {
            continue;
        }
        let bytes = std::fs::read(&file).map_err(|error| Error::io("read", &file, error))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        let document = Document::parse_with_options(&text, options).map_err(|error| {
            Error::failed(format!("{} is no TestNG suite in XML ({error})", file.display()), "Correct the file.")
        })?;
        let suite = document.root_element();
        let folder = file.parent().unwrap_or(Path::new(""));
        let others = at(suite, &["suite-files", "suite-file"]).into_iter().filter_map(|it| it.attribute("path"));
        // TestNG tries the working directory too. The tests of a file that is not found here are unknown, and run.
        pending.extend(others.map(|path| folder.join(path)).filter(|path| path.is_file()));
        let tests = at(suite, &["test"]).into_iter().filter(|test| test.attribute("enabled") != Some("false"));
        blocks.extend(tests.map(|test| block(suite, test)));
        seen.push(file);
    }
    Ok(blocks)
}

fn block(suite: Node, test: Node) -> Block {
    let in_both = |path: &[&str]| [at(suite, path), at(test, path)].concat();
    let listed = |nodes: Vec<Node>, rules: &[&str]| {
        nodes.into_iter().map(|node| (name(node), rule(&at(node, rules), &[]))).collect()
    };
    let is_ordered = test.attribute("preserve-order").or(suite.attribute("preserve-order")) == Some("true");
    Block {
        ordered_as: is_ordered.then(|| name(test)),
        classes: listed(at(test, &["classes", "class"]), &["methods"]),
        packages: listed(in_both(&["packages", "package"]), &[]),
        groups: rule(&in_both(&["groups", "run"]), &in_both(&["groups", "define"])),
    }
}

/// The `<include>` and `<exclude>` children of some elements. A `<define>` names a group of groups.
fn rule(parents: &[Node], defines: &[Node]) -> Rule<Regex> {
    let names = |kind| {
        let mut names: Vec<String> = parents.iter().flat_map(|parent| at(*parent, &[kind])).map(name).collect();
        let mut left = defines.to_vec();
        while let Some(used) = left.iter().position(|define| names.contains(&name(*define))) {
            names.extend(at(left.swap_remove(used), &["include"]).into_iter().map(name));
        }
        names
    };
    Rule::new(&names("include"), &names("exclude"), whole)
}

fn at<'a, 'input>(from: Node<'a, 'input>, path: &[&str]) -> Vec<Node<'a, 'input>> {
    path.iter().fold(vec![from], |nodes, tag| {
        nodes.iter().flat_map(Node::children).filter(|child| child.has_tag_name(*tag)).collect()
    })
}

fn name(node: Node) -> String {
    node.attribute("name").unwrap_or_default().trim().to_owned()
}
