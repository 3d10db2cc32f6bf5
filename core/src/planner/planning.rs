//! The one planner: a pure function from evidence, a policy, a ranking and a goal to a plan.
//!
//! A build's run, the sharing of a budget among modules and `evaluate` all call [`Planner::plan`], so what is measured
//! is what a build runs.

use super::decision::{Decision, Limit, Rule, RunReason, SkipReason};
use super::depths::Depths;
use super::select::{Cause, Required, Selection};
use super::{Dependencies, Goal, Plan, Policy, Scope, overdue, remaining};
use crate::calibration::Fit;
use crate::model::{Budget, short_name, timed};
use crate::rank::{Costs, Edit, Evidence, Ranked, Ranking, by_time};
use crate::runs::Depth;

const SHARDS_ARE_BLIND: &str = "shards use no run records, which may differ between them. Give them one plan file.";

/// What all plans for the same tests have in common.
pub struct Planner<'a> {
    pub(super) evidence: &'a Evidence<'a>,
    pub(super) policy: &'a Policy<'a>,
    pub(super) dependencies: Dependencies,
    /// `None` where no test has a duration.
    pub(super) costs: Option<Costs>,
    /// For each test, what selects it inside the budget, and what on top of it.
    pub(super) rules: Vec<[Option<Rule>; 2]>,
}

impl<'a> Planner<'a> {
    pub fn new(evidence: &'a Evidence<'a>, policy: &'a Policy<'a>) -> Self {
        let Evidence { graph, tests, past_runs, .. } = evidence;
        let executions = policy.runs.iter().map(|run| run.execution).collect();
        let beyond = |test: usize| {
            if let Scope::Run(files) = policy.scope { files.must_run(tests[test], &evidence.walks[test]) } else { None }
        };
        Self {
            evidence,
            policy,
            dependencies: Dependencies::new(graph, tests, &past_runs.order_needs, |test| policy.rules_of(test)),
            costs: Costs::new(evidence, executions, |test| policy.run_of(test)),
            rules: (0..tests.len()).map(|test| [rule_for(evidence, policy, test), beyond(test)]).collect(),
        }
    }

    pub fn plan(&self, ranking: &Ranking, goal: Goal) -> Plan {
        let Evidence { graph, tests, past_runs, .. } = self.evidence;
        let of_budget = || goal.budget().map_or(tests.len(), |budget| budget.of(tests.len()));
        let size = self.policy.quota.map_or_else(of_budget, |quota| quota.of(tests.len()));
        let order = match (goal, self.policy.scope) {
            (Goal::Order | Goal::Affected(_, None), _) => ranking.order.clone(),
            (_, Scope::Run(_)) => ranking.to_fill(size, self.evidence, self.policy.turn),
            (_, Scope::Build(_)) => ranking.to_fill(size, self.evidence, self.policy.turn.across_modules()),
        };
        let mut plan = match self.policy.doubt {
            Some(cause) => {
                let decision = Decision::Run(RunReason::CannotPlan(cause.into()));
                Plan::new(graph, tests, order, &self.dependencies, |_, _| decision.clone())
            }
            None => self.decide(order, ranking.weighs_time, goal),
        };
        if !ranking.is_for_any_budget() {
            plan.tests.iter_mut().flat_map(|test| &mut test.cutoff).for_each(|cutoff| cutoff.least = None);
        }
        (plan.only_observes, plan.order_needs) = (matches!(goal, Goal::Observe(_)), past_runs.order_needs.clone());
        self.policy.shard.into_iter().for_each(|shard| plan.keep_shard_by_name(shard, &self.dependencies));
        plan
    }

    fn decide(&self, order: Vec<Ranked>, weighs_time: bool, goal: Goal) -> Plan {
        let ranked = Vec::from_iter(order.iter().map(|test| test.index));
        let required = self.required(&ranked);
        let depths = Depths::new(&order, weighs_time, (&self.dependencies, &required), self.costs.as_ref());
        let mut plan = match goal {
            Goal::Order => self.fill(order, ranked.len(), Limit::Tests(ranked.len()), &required, false),
            Goal::Affected(impacts, budget) => self.of_affected(order, impacts, budget, (weighs_time, &depths)),
            Goal::Budget(budget) | Goal::Observe(budget) => {
                let catches_up = matches!((goal, self.policy.scope), (Goal::Budget(_), Scope::Run(_)));
                let (limit, notes) = self.limit(budget, depths.of.iter());
                let mut plan =
                    self.fill(self.to_select(order, limit, weighs_time), ranked.len(), limit, &required, catches_up);
                plan.notes.splice(..0, notes);
                plan
            }
            Goal::Remaining(reduced) => remaining::plan(self.evidence, order, &self.dependencies, reduced),
        };
        if let Some(costs) = &self.costs {
            self.add_times(&mut plan, costs, weighs_time, goal);
        }
        if !matches!(goal, Goal::Remaining(_)) {
            self.add_needs(&mut plan, (&ranked, &required, &depths), goal.budget());
        }
        if let Goal::Observe(_) = goal {
            observe(&mut plan);
        }
        plan
    }

    pub(super) fn to_select(&self, order: Vec<Ranked>, limit: Limit, weighs_time: bool) -> Vec<Ranked> {
        match (limit, &self.costs) {
            (Limit::Millis { .. } | Limit::Likeliest(_), Some(costs)) if weighs_time => {
                by_time::to_select(order, costs)
            }
            _ => order,
        }
    }

    pub(super) fn required(&self, ranked: &[usize]) -> Required {
        let all = |side: usize| ranked.iter().filter_map(|it| Some((*it, self.rules[*it][side].clone()?))).collect();
        Required { within: all(0), beyond: all(1) }
    }

    /// With the sentences that say how it came about. `depths` are those of the tests that it may take.
    pub(super) fn limit<'d>(&self, budget: Budget, depths: impl Iterator<Item = &'d Depth>) -> (Limit, Vec<String>) {
        let (quota, record) = (self.policy.quota, &self.policy.track_record);
        let of_budget = |budget| Limit::new(budget, quota, &self.dependencies, self.costs.as_ref());
        let (limit, mut notes) = match budget {
            Budget::Confidence(confidence) if quota.is_none() => match record.fit(confidence) {
                (Fit::Suspicion(most), notes) => {
                    (Limit::Likeliest(depths.filter(|it| it.suspicion <= most).count()), notes)
                }
                (Fit::Share(share), notes) => (of_budget(share), notes),
            },
            _ => (of_budget(budget), Vec::new()),
        };
        notes.extend(limit.shortfall(budget).filter(|_| quota.is_none()));
        notes.extend(record.staleness.clone().filter(|_| record.uses_calibration()));
        if let Scope::Run(_) = self.policy.scope {
            notes.extend(limit.caveat(budget, self.costs.as_ref()));
            notes.extend((!notes.is_empty() && self.policy.shard.is_some()).then(|| SHARDS_ARE_BLIND.to_owned()));
        }
        (limit, notes)
    }

    /// From the first `eligible` tests. `catches_up` adds those that `maxSkips` calls for.
    pub(super) fn fill(
        &self,
        order: Vec<Ranked>,
        eligible: usize,
        limit: Limit,
        required: &Required,
        catches_up: bool,
    ) -> Plan {
        let Evidence { graph, tests, .. } = self.evidence;
        let name = |test: usize| short_name(&graph[tests[test].class].name, &graph[tests[test].method].key);
        let ranked = Vec::from_iter(order[..eligible].iter().map(|test| test.index));
        let mut selection = Selection::new(&self.dependencies, &name);
        let mut notes = selection.fill(&ranked, limit, required, self.costs.as_ref());
        if catches_up {
            notes.extend(selection.add_on_top(&overdue::tests(self.evidence, &ranked, &selection)));
        }
        let decide = |rank: usize, test: usize| {
            let is_inside = matches!(limit, Limit::Tests(most) | Limit::Likeliest(most) if rank < most.min(eligible));
            match &selection.causes[test] {
                Some(Cause::Rule(rule)) if !is_inside => Decision::Run(RunReason::Rule(rule.clone())),
                Some(_) => Decision::Run(RunReason::Rank),
                None if is_inside => Decision::Skip(SkipReason::Displaced(limit)),
                None => {
                    let costs = self.costs.as_ref().filter(|_| matches!(limit, Limit::Millis { .. }));
                    Decision::Skip(SkipReason::Budget(limit, costs.map(|costs| costs.millis[test])))
                }
            }
        };
        Plan { notes, ..Plan::new(graph, tests, order, &self.dependencies, decide) }
    }

    fn add_times(&self, plan: &mut Plan, costs: &Costs, weighs_time: bool, goal: Goal) {
        let rounded = |millis: f64| Some((millis * 1000.0).round() / 1000.0);
        for test in &mut plan.tests {
            let index = test.place.index;
            (test.millis, test.set_up_millis) = (rounded(costs.millis[index]), rounded(costs.set_up_of(index)));
        }
        let is_for_time = match goal {
            Goal::Order => true,
            Goal::Budget(budget) | Goal::Observe(budget) => budget.needs_durations(),
            Goal::Affected(_, budget) => budget.is_none_or(Budget::needs_durations),
            Goal::Remaining(_) => false,
        };
        let is_run = matches!(self.policy.scope, Scope::Run(_));
        if weighs_time && is_for_time && is_run {
            soonest_failure_first(plan, costs);
        }
        if plan.is_reduced() && is_run && !matches!(goal, Goal::Observe(_)) {
            let own = timed(costs.of(plan.selected().map(|test| test.place.index)).millis());
            plan.notes.push(format!("the selection should take {own}, of {} for all tests.", timed(costs.total())));
        }
    }
}

/// What selects a test before any other, and counts against the budget.
fn rule_for(evidence: &Evidence, policy: &Policy, index: usize) -> Option<Rule> {
    let test = evidence.tests[index];
    let of_edit = |edit| match edit {
        Edit::Added | Edit::Edited => Rule::Edited,
        Edit::BroughtIn => Rule::BroughtIn,
        Edit::OfProvider(member) => Rule::ProviderEdited(evidence.short(member).into()),
    };
    named_rule(evidence, policy, index)
        .or_else(|| evidence.edit(test).map(of_edit))
        .or_else(|| evidence.unread_by(index).map(Rule::ReachesUnread))
        .or_else(|| recorded_rule(evidence, index))
}

pub(super) fn named_rule(evidence: &Evidence, policy: &Policy, index: usize) -> Option<Rule> {
    let named = policy.rules_of(index).0.must_run.iter().find(|it| it.matches(evidence.graph, evidence.tests[index]));
    named.map(|pattern| Rule::MustRun(pattern.text.as_str().into()))
}

pub(super) fn recorded_rule(Evidence { tests, past_runs, .. }: &Evidence, index: usize) -> Option<Rule> {
    let failed = past_runs.failed_last(&tests[index].id).then_some(Rule::FailedLast);
    failed.or(past_runs.of(&tests[index].id).is_unfinished.then_some(Rule::Unfinished))
}

/// Puts the selected tests first.
fn soonest_failure_first(plan: &mut Plan, costs: &Costs) {
    let (selected, others): (Vec<_>, Vec<_>) = plan.tests.drain(..).partition(|test| test.is_selected());
    let ranked =
        selected.iter().map(|it| Ranked { index: it.place.index, tier: it.tier, score: it.score, ..Ranked::default() });
    let places = by_time::to_run(&Vec::from_iter(ranked), costs);
    let mut selected = Vec::from_iter(selected.into_iter().map(Some));
    plan.tests = places.into_iter().filter_map(|place| selected[place].take()).chain(others).collect();
}

/// Runs every test, and remembers which the budget takes.
fn observe(plan: &mut Plan) {
    for test in &mut plan.tests {
        test.would_run = Some(test.is_selected());
        if !test.is_selected() {
            test.decision = Decision::Run(RunReason::Observed);
        }
    }
    plan.miss = None;
}
