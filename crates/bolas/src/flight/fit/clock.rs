//! Turning a log's steps or times into step numbers, and finding the step's length.

use super::label::Label;
use super::log::LogRow;
use crate::common::error::Result;
use crate::common::sort::sort_by;

/// A log may span this many steps, so that every count stays exact and every sum finite.
const LONGEST: f64 = 1e9;

/// The step's length, if the rows have times.
pub(super) fn infer_dt(rows: &[LogRow]) -> Option<f64> {
    let times: Vec<f64> = rows.iter().map(|row| row.time).collect::<Option<_>>()?;
    let span = times.last()? - times[0];
    let steps = match rows[0].step.zip(rows.last()?.step) {
        Some((first, last)) => last.saturating_sub(first) as f64,
        None => {
            let usual = median(times.windows(2).map(|pair| pair[1] - pair[0]).collect());
            if let Some(dt) = finer_step(&times, usual) {
                return Some(dt);
            }
            times.windows(2).map(|pair| ((pair[1] - pair[0]) / usual).round().max(1.0)).sum()
        }
    };
    let dt = Some(span / steps).filter(|dt| dt.is_finite() && *dt > 0.0)?;
    // Times are rounded, and games step at a whole rate: prefer one that the rounding allows.
    let jitter = (times.windows(2).map(|pair| pair[1] - pair[0]))
        .map(|gap| (gap - (gap / dt).round() * dt).abs())
        .fold(1e-6 * span, f64::max);
    let whole = 1.0 / (1.0 / dt).round();
    Some(if (whole - dt).abs() * steps <= 2.0 * jitter { whole } else { dt })
}

/// The step of an engine that takes a varying number of steps between rows, as Roblox does. Every
/// time is then a whole number of them, and some gap is no multiple of the `usual` one.
fn finer_step(times: &[f64], usual: f64) -> Option<f64> {
    let is_whole = |steps: f64| (steps - steps.round()).abs() < 0.02;
    let (parts, rate) = (1..=8)
        .map(|parts| (f64::from(parts), (f64::from(parts) / usual).round()))
        .find(|(_, rate)| times.iter().all(|time| is_whole((time - times[0]) * rate)))?;
    let varies = times.windows(2).any(|pair| !is_whole((pair[1] - pair[0]) * rate / parts));
    // Times that were only rounded, in decimal or in binary, look the same.
    let is_rounding = [10.0, 100.0, 1e3, 1e4].contains(&rate) || (rate as u64).is_power_of_two();
    (varies && !is_rounding).then(|| 1.0 / rate)
}

/// Each row's step, counted from the first row, and the first row's own step by the log's clock.
pub(super) fn number_rows(rows: &[LogRow], dt: f64, label: Label) -> Result<(Vec<f64>, f64)> {
    let mut steps = vec![0.0];
    for (pair, number) in rows.windows(2).zip(2..) {
        let gap = match (pair[0].step.zip(pair[1].step), pair[0].time.zip(pair[1].time)) {
            (Some((before, after)), _) => (i128::from(after) - i128::from(before)) as f64,
            (None, Some((before, after))) => (after - before) / dt,
            (None, None) => 1.0,
        };
        if gap <= 0.0 {
            return Err(label.invalid(format_args!(
                "has a step or time that does not go forward at row {number}; a log holds one \
                 flight, with enough digits to tell its times apart"
            )));
        }
        let step = steps[steps.len() - 1] + gap.round();
        if step > LONGEST {
            return Err(label.invalid(format_args!("spans more than {LONGEST} steps")));
        }
        let elapsed = pair[1].time.zip(rows[0].time).map(|(now, first)| (now - first) / dt);
        let drifts = rows[0].step.is_none() && elapsed.is_some_and(|n| (n - step).abs() > 0.65);
        if gap < 0.5 || drifts {
            return Err(label.undecided(format_args!(
                "has times that are not whole steps of {dt:.6} s apart, at row {number}; check \
                 `dt`, and log in the fixed physics step, not once a frame"
            )));
        }
        steps.push(step);
    }
    let by_time = rows[0].time.map(|time| (time / dt).round());
    Ok((steps, rows[0].step.map(|step| step as f64).or(by_time).unwrap_or(0.0)))
}

/// The middle value, or 0 if there is none.
pub(super) fn median(mut values: Vec<f64>) -> f64 {
    sort_by(&mut values, f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}
