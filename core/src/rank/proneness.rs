//! `mctm` and `ctm`: how change-prone the methods or the classes are that a test touches.

use super::ranked::{Ranked, by_score};
use super::{Aggregate, Evidence};
use crate::graph::{ClassId, NodeId};
use crate::history::{EditLog, History};
use crate::model::counted;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Granularity {
    Method,
    Class,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    Frequency,
    Extent,
}

impl Granularity {
    pub const ALL: [Self; 2] = [Self::Method, Self::Class];

    pub fn name(self) -> &'static str {
        match self {
            Self::Method => "method",
            Self::Class => "class",
        }
    }
}

impl Metric {
    pub const ALL: [Self; 2] = [Self::Frequency, Self::Extent];

    pub fn name(self) -> &'static str {
        match self {
            Self::Frequency => "frequency",
            Self::Extent => "extent",
        }
    }

    pub fn of(self, history: &History, record: &EditLog) -> f64 {
        match self {
            Self::Frequency => history.frequency(record),
            Self::Extent => history.extent(record),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proneness {
    pub level: Granularity,
    pub metric: Metric,
    pub aggregate: Aggregate,
}

impl Proneness {
    pub const MCTM: Self = Self { level: Granularity::Method, metric: Metric::Frequency, aggregate: Aggregate::Mean };
    pub const CTM: Self = Self { level: Granularity::Class, metric: Metric::Extent, aggregate: Aggregate::Geometric };

    pub(super) fn order(self, evidence: &Evidence) -> Vec<Ranked> {
        let level = self.level.name();
        by_score((0..evidence.tests.len()).map(|test| {
            let records = self.records(evidence, test);
            let (score, over) = (self.score_of(evidence, &records), counted(records.len(), level));
            let how = format!("{} {} {score:.4} over {over}", self.aggregate.name(), self.metric.name());
            (score, format!("{} ({how})", self.most_prone_of(evidence, records)))
        }))
    }

    pub(super) fn of_method(self, evidence: &Evidence, method: NodeId) -> Option<f64> {
        evidence.record(method).map(|record| self.metric.of(evidence.history, record))
    }

    fn score_of(self, evidence: &Evidence, records: &Records) -> f64 {
        self.aggregate.of(records.iter().map(|(_, record)| self.metric.of(evidence.history, record)).collect())
    }

    /// The methods or classes of a test that have a history.
    fn records<'a>(self, evidence: &Evidence<'a>, test: usize) -> Records<'a> {
        let methods = evidence.methods_of(test).into_iter();
        if self.level == Granularity::Method {
            return methods.filter_map(|it| Some((Subject::Method(it), evidence.record(it)?))).collect();
        }
        let classes = methods.map(|method| evidence.graph[method].class).chain([evidence.tests[test].class]);
        let classes = classes.collect::<BTreeSet<_>>().into_iter();
        classes.filter_map(|it| Some((Subject::Class(it), evidence.class_record(it)?))).collect()
    }

    /// What a test's score is made of, each with its name and value, highest first.
    pub fn terms<'a>(self, evidence: &Evidence<'a>, test: usize) -> Vec<(String, &'a EditLog, f64)> {
        self.terms_of(evidence, self.records(evidence, test))
    }

    fn terms_of<'a>(self, evidence: &Evidence, records: Records<'a>) -> Vec<(String, &'a EditLog, f64)> {
        let term = |(subject, record)| {
            let name = match subject {
                Subject::Method(method) => evidence.short(method),
                Subject::Class(class) => evidence.short_class(class).to_owned(),
            };
            (name, record, self.metric.of(evidence.history, record))
        };
        let mut terms: Vec<_> = records.into_iter().map(term).collect();
        terms.sort_by(|a, b| b.2.total_cmp(&a.2).then_with(|| a.0.cmp(&b.0)));
        terms
    }

    pub(super) fn most_prone(self, evidence: &Evidence, test: usize) -> String {
        self.most_prone_of(evidence, self.records(evidence, test))
    }

    fn most_prone_of(self, evidence: &Evidence, mut records: Records) -> String {
        let value = |(_, record): &(Subject, &EditLog)| self.metric.of(evidence.history, record);
        let most = records.iter().map(value).fold(0.0, f64::max);
        records.retain(|it| value(it) == most);
        let Some((name, record, _)) = self.terms_of(evidence, records).into_iter().next() else {
            return "touches no code with a known history".into();
        };
        let age = evidence.history.age(record);
        let commits = counted(age as usize, "commit");
        match (self.metric, &record.changes[..]) {
            (Metric::Frequency, [(only, _)]) if evidence.history.length() - only == age => {
                format!("{name} is {commits} old")
            }
            (Metric::Frequency, changes) => format!("{name} changed in {} of {commits}", changes.len()),
            (Metric::Extent, _) => {
                format!("{name} changed by {} in {commits}", counted(record.churn() as usize, "line"))
            }
        }
    }
}

type Records<'a> = Vec<(Subject, &'a EditLog)>;

enum Subject {
    Method(NodeId),
    Class(ClassId),
}
