//! Members on lines that `git diff` shows as added, although their code is the same: moved, laid out anew or
//! commented. They are no change, but they show where the work is.

use super::{Change, Trees};
use crate::java::hunks::hunks;
use crate::java::lexer::Span;
use crate::model::TYPE_DECLARATION;
use crate::repo::FileChange;

impl Change {
    pub(super) fn add_touched(&mut self, trees: &Trees, files: &[FileChange]) {
        for file in files {
            let (Some(new), Some(old)) = (trees.sources.file(&file.path), trees.old_bytes(file)) else { continue };
            let added = added_text(&old, &new.source.bytes);
            let is_added = |span: &Span| {
                added.get(added.partition_point(|text| text.end <= span.start)).is_some_and(|it| it.start < span.end)
            };
            for class in &new.source.classes {
                // A type's header holds no behaviour that a new layout could hint at.
                let members = class.units.iter().filter(|unit| unit.key != TYPE_DECLARATION);
                let units = members.filter(|unit| unit.spans.iter().any(is_added));
                let names = units.map(|unit| (class.name.as_str().into(), unit.key.as_str().into()));
                self.touched.extend(names.filter(|name| !self.members.contains_key(name)));
            }
        }
    }
}

/// In order. Line ends differ between checkouts, and so they do not count.
fn added_text(old: &[u8], new: &[u8]) -> Vec<Span> {
    let [old, new] = [old, new].map(|text| text.split_inclusive(|byte| *byte == b'\n').collect::<Vec<_>>());
    let [before, after] = [&old, &new].map(|lines| Vec::from_iter(lines.iter().map(|line| line.trim_ascii_end())));
    let mut starts = vec![0];
    new.iter().for_each(|line| starts.push(starts[starts.len() - 1] + line.len()));
    let hunks = hunks(&before, &after, |diff, input| diff.postprocess_no_heuristic(input));
    let hunks = hunks.into_iter().filter(|hunk| !hunk.after.is_empty());
    hunks.map(|hunk| Span { start: starts[hunk.after.start as usize], end: starts[hunk.after.end as usize] }).collect()
}
