//! Many values to one.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aggregate {
    Mean,
    Geometric,
    Harmonic,
    Median,
    Min,
    Max,
    Sum,
    Stddev,
}

impl Aggregate {
    /// The first four are for methods, and all are for classes.
    pub const ALL: [Self; 8] =
        [Self::Mean, Self::Geometric, Self::Harmonic, Self::Median, Self::Min, Self::Max, Self::Sum, Self::Stddev];

    pub fn name(self) -> &'static str {
        match self {
            Self::Mean => "mean",
            Self::Geometric => "geometric",
            Self::Harmonic => "harmonic",
            Self::Median => "median",
            Self::Min => "min",
            Self::Max => "max",
            Self::Sum => "sum",
            Self::Stddev => "stddev",
        }
    }

    /// 0 for no values. The result does not depend on their order.
    pub fn of(self, mut values: Vec<f64>) -> f64 {
        values.sort_unstable_by(f64::total_cmp);
        let (Some(&least), Some(&greatest)) = (values.first(), values.last()) else { return 0.0 };
        let mean_of =
            |term: &dyn Fn(f64) -> f64| values.iter().map(|value| term(*value)).sum::<f64>() / values.len() as f64;
        match self {
            Self::Geometric | Self::Harmonic if least == 0.0 => 0.0,
            Self::Mean => mean_of(&|value| value),
            Self::Geometric => libm::exp(mean_of(&libm::log)),
            Self::Harmonic => mean_of(&f64::recip).recip(),
            Self::Median => f64::midpoint(values[(values.len() - 1) / 2], values[values.len() / 2]),
            Self::Min => least,
            Self::Max => greatest,
            Self::Sum => values.iter().sum(),
            Self::Stddev => {
                let mean = mean_of(&|value| value);
                mean_of(&|value| (value - mean) * (value - mean)).sqrt()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_aggregate_gives_its_textbook_value() {
        let expected = [3.75, 8f64.sqrt(), 32.0 / 15.0, 3.0, 1.0, 8.0, 15.0, 7.1875f64.sqrt()];
        for (aggregate, expected) in Aggregate::ALL.into_iter().zip(expected) {
            assert!((aggregate.of(vec![8.0, 1.0, 4.0, 2.0]) - expected).abs() < 1e-12, "{aggregate:?}");
        }
    }

    #[test]
    fn nothing_and_zero_give_no_nan() {
        assert_eq!(Aggregate::ALL.map(|aggregate| aggregate.of(Vec::new())), [0.0; 8]);
        assert_eq!(
            Aggregate::ALL.map(|aggregate| aggregate.of(vec![0.0, 2.0])),
            [1.0, 0.0, 0.0, 1.0, 0.0, 2.0, 2.0, 1.0]
        );
    }
}
