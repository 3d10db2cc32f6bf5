//! The words of each unit of a file.

use super::units::Class;
use super::words::{self, Word};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub(crate) struct UnitWords {
    all: Vec<Word>,
    /// For each class: where its units start, and where the last ends.
    starts: Vec<Vec<u32>>,
}

/// The different words, each word by its place among those, and the starts.
type Stored = (Vec<Word>, Vec<u32>, Vec<Vec<u32>>);

impl UnitWords {
    pub(super) fn new(bytes: &[u8], classes: &[Class]) -> Self {
        let mut all = Vec::new();
        let of_class = |class: &Class| {
            let mut starts = vec![all.len() as u32];
            for unit in &class.units {
                all.extend(words::of_code(bytes, &unit.spans[..unit.own]));
                starts.push(all.len() as u32);
            }
            starts
        };
        let starts = classes.iter().map(of_class).collect();
        all.shrink_to_fit();
        Self { all, starts }
    }

    pub(super) fn of(&self, class: usize, unit: usize) -> &[Word] {
        &self.all[self.starts[class][unit] as usize..self.starts[class][unit + 1] as usize]
    }
}

impl From<UnitWords> for Stored {
    fn from(UnitWords { all, starts }: UnitWords) -> Self {
        let (mut different, mut places) = (Vec::new(), FxHashMap::default());
        let place = |word: Word| {
            *places.entry(word).or_insert_with(|| {
                different.push(word);
                different.len() as u32 - 1
            })
        };
        let all = all.into_iter().map(place).collect();
        (different, all, starts)
    }
}

impl TryFrom<Stored> for UnitWords {
    type Error = &'static str;

    fn try_from((different, places, starts): Stored) -> Result<Self, Self::Error> {
        if places.iter().any(|at| *at as usize >= different.len()) {
            return Err("a word is missing");
        }
        Ok(Self { all: places.iter().map(|at| different[*at as usize]).collect(), starts })
    }
}
