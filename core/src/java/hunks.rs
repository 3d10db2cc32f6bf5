//! The lines in which two texts differ, in linear time.

use imara_diff::{Algorithm, Diff, Hunk, InternedInput};
use std::hash::Hash;

/// Myers' algorithm takes quadratic time for long texts that have little in common.
const MOST_LINES: usize = 4_000;

/// Beyond [`MOST_LINES`] between the first and the last difference, both texts are compared piece by piece. That finds
/// every line that differs, and may take in some that only moved. `tidy` may shift the hunks of a piece.
pub fn hunks<T: Hash + Eq + Copy + Default>(
    before: &[T],
    after: &[T],
    tidy: impl Fn(&mut Diff, &InternedInput<T>),
) -> Vec<Hunk> {
    let start = before.iter().zip(after).take_while(|(a, b)| a == b).count();
    let end = before[start..].iter().rev().zip(after[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let lengths = [before, after].map(|text| text.len() - start - end);
    let pieces = lengths[0].min(lengths[1]).div_ceil(MOST_LINES).max(1);
    let mut found = Vec::new();
    for piece in 0..pieces {
        let [old, new] = lengths.map(|length| {
            let edge = |at: usize| if at == pieces { start + length + end } else { start + length * at / pieces };
            if piece == 0 { 0..edge(1) } else { edge(piece)..edge(piece + 1) }
        });
        let mut input = InternedInput::default();
        input.update_before(before[old.clone()].iter().copied());
        input.update_after(after[new.clone()].iter().copied());
        let mut diff = Diff::compute(Algorithm::Myers, &input);
        tidy(&mut diff, &input);
        let moved = |lines: std::ops::Range<u32>, by: usize| lines.start + by as u32..lines.end + by as u32;
        found.extend(
            diff.hunks().map(|it| Hunk { before: moved(it.before, old.start), after: moved(it.after, new.start) }),
        );
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn far_apart_edits_of_a_long_text_are_found_and_nothing_else() {
        let before = Vec::from_iter(0..30_000u32);
        let mut after = before.clone();
        [5, 14_000, 29_990].into_iter().for_each(|line| after[line] = u32::MAX);
        let found = Vec::from_iter(hunks(&before, &after, |_, _| {}).into_iter().map(|it| it.after));
        assert_eq!(found, [5..6, 14_000..14_001, 29_990..29_991]);
    }

    #[test]
    fn the_lines_outside_the_hunks_are_the_same_on_both_sides() {
        let mut rng = fastrand::Rng::with_seed(1);
        let [before, after] = [9_000, 13_001].map(|length| Vec::from_iter((0..length).map(|_| rng.u8(..20))));
        let (mut old, mut new) = (before.clone(), after.clone());
        for hunk in hunks(&before, &after, |_, _| {}).into_iter().rev() {
            old.drain(hunk.before.start as usize..hunk.before.end as usize);
            new.drain(hunk.after.start as usize..hunk.after.end as usize);
        }
        assert!(old == new && old.len() > 1_000);
    }
}
