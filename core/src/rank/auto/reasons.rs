//! The signals in words.

use super::signals::{REACHES, Readings};
use super::table::{Signal, WEIGHTS};
use super::texts::spell;
use crate::history::EditLog;
use crate::model::{counted, is_method};
use crate::rank::{Proneness, newest};
use serde::Serialize;

const SIGNALS_IN_A_REASON: usize = 2;

/// They count for the little that they are worth, but tell a reader nothing.
const EMPTY_WORDS: &str = "all and any are but can equals for from get has have into its not only out \
    param return returns set should test tests than that the then this use value was when will with";

#[derive(Serialize)]
pub struct Part {
    pub signal: &'static str,
    pub value: f64,
    pub weight: f64,
    pub part: f64,
    /// Empty where the value is 0, or comes from a word that tells nothing.
    pub detail: String,
}

impl Readings<'_> {
    pub(super) fn parts(&self, test: usize) -> Vec<Part> {
        let part = |(signal, weight): (Signal, f64)| {
            let value = self.value(signal, test);
            let detail = self.detail(signal, test).unwrap_or_default();
            Part { signal: signal.name(), value, weight, part: value * weight, detail }
        };
        Signal::ALL.into_iter().zip(WEIGHTS).map(part).collect()
    }

    /// The way to the suspect, which is what a reader asks first, and then the strongest signals.
    pub(super) fn reason(&self, test: usize) -> String {
        let mut signals = Vec::from_iter(Signal::ALL.into_iter().zip(WEIGHTS));
        let order = |(signal, weight): &(Signal, f64)| match signal {
            Signal::Nearness => f64::INFINITY,
            _ => self.value(*signal, test) * weight,
        };
        signals.sort_by(|a, b| order(b).total_cmp(&order(a)));
        // That the suspect itself was edited lately is no news.
        let is_news = |(signal, _): &(Signal, f64)| {
            *signal != Signal::Recency || self.gauges.past.hottest[test].is_none_or(|it| !self.members.contains(&it))
        };
        let details = signals.into_iter().filter(is_news).filter_map(|(signal, _)| self.detail(signal, test));
        let details = details.take(SIGNALS_IN_A_REASON).collect::<Vec<_>>().join("; ");
        match (&*self.suspect.subject, &*details) {
            (_, "") => "has no link to the change, and no history".into(),
            ("", _) => details,
            (subject, _) => format!("for {subject}: {details}"),
        }
    }

    fn detail(&self, signal: Signal, test: usize) -> Option<String> {
        let evidence = self.gauges.evidence;
        let word = |index: usize| {
            spell(evidence, test, REACHES[index], self.matches[index].1[test]).filter(|it| is_telling(it))
        };
        match signal {
            _ if self.value(signal, test) == 0.0 => None,
            Signal::Nearness => Some(self.way(test)),
            Signal::Words => Some(format!("shares the word '{}' with it", word(0)?)),
            Signal::Context => Some(format!("shares the word '{}' with the code around it", word(1)?)),
            Signal::Names => Some(format!("has '{}' in its name", word(2)?)),
            Signal::CoChange => Some(self.shared_commits(test)),
            Signal::Recency => self.latest_edit(test),
            Signal::Proneness => Some(Proneness::MCTM.most_prone(evidence, test)),
            Signal::Link => Some("is about it".into()),
        }
    }

    fn way(&self, test: usize) -> String {
        let evidence = self.gauges.evidence;
        if let Some(depth) = self.depths[test] {
            let below = (depth > 1).then(|| format!(", {} down", counted(usize::from(depth), "call")));
            return format!("executed it when traced{}", below.unwrap_or_default());
        }
        let path = self.nearness.outer_path(test);
        let Some(&member) = path.last() else { return "uses its class".into() };
        let it = if self.suspect.members.len() == 1 { "it".into() } else { evidence.short(member) };
        let own = &evidence.walks[test].test_code;
        let request = own
            .iter()
            .filter(|_| evidence.graph.is_requested(path[0]))
            .find_map(|from| evidence.graph.request(*from, path[0]));
        if let Some(request) = request {
            return format!("reaches {it} through {request}");
        }
        match path[..] {
            _ if member == evidence.tests[test].method => "is that test".into(),
            [_] if is_method(&evidence.graph[member].key) => format!("calls {it}"),
            [_] => format!("uses {it}"),
            _ => format!("reaches {it} through {}", evidence.short(path[0])),
        }
    }

    fn shared_commits(&self, test: usize) -> String {
        let (evidence, commits) = (self.gauges.evidence, &self.commits);
        let shared = |record: Option<&EditLog>| {
            record.iter().flat_map(|it| &it.changes).filter(|(commit, _)| commits.binary_search(commit).is_ok()).count()
        };
        let test = evidence.tests[test];
        match (shared(evidence.record(test.method)), shared(evidence.class_record(test.class))) {
            (0, of_class) => format!("is in a class that changed with it in {}", counted(of_class, "commit")),
            (own, _) => format!("changed with it in {}", counted(own, "commit")),
        }
    }

    fn latest_edit(&self, test: usize) -> Option<String> {
        let (evidence, hottest) = (self.gauges.evidence, self.gauges.past.hottest[test]?);
        let when = newest::reason(evidence.commits_since_edit(hottest)?);
        let is_itself = hottest == evidence.tests[test].method;
        Some(if is_itself { when } else { format!("calls {}, which {when}", evidence.short(hottest)) })
    }
}

fn is_telling(word: &str) -> bool {
    // Two capitals are a name, such as `IO`.
    let is_short = word.len() < 3 && word.bytes().any(|byte| byte.is_ascii_lowercase());
    !is_short && !EMPTY_WORDS.split(' ').any(|empty| empty.eq_ignore_ascii_case(word))
}
