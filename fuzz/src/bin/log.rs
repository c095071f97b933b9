#![no_main]

use bolas::{Fitter, FlightLog, Sample, Shot};
use bolas_scene::internal::{self, Log};

fn sample<const D: usize>(row: &internal::Sample) -> Sample<D> {
    let cut = |vector: [f64; 3]| -> [f64; D] { std::array::from_fn(|axis| vector[axis]) };
    let mut sample = Sample::new(cut(row.position));
    sample = row.step.map_or(sample, |step| sample.step(step));
    sample = row.time.map_or(sample, |time| sample.time(time));
    row.velocity.map_or(sample, |velocity| sample.velocity(cut(velocity)))
}

fn fit<const D: usize>(bytes: &[u8], gravity: [f64; D], launch: [f64; D]) {
    let Ok(log) = Log::read("fuzz.csv", bytes, D) else { return };
    let logs = log.flights.iter().map(|rows| FlightLog::new(rows.iter().map(sample)));
    let launched = logs
        .map(|log| if bytes.len().is_multiple_of(2) { log.launch_velocity(launch) } else { log });
    let Ok(fit) = launched.fold(Fitter::new(gravity), Fitter::log).fit() else { return };
    assert!(fit.residual().is_finite() && fit.coefficients().iter().all(|value| value.is_finite()));
    let flight = Shot::new([0.0; D], launch).flight(&fit.engine()).expect("a fitted engine flies");
    assert!(flight.position(240).iter().all(|value| value.is_finite()));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fit(bytes, [0.0, -10.0], [8.0, 12.0]);
    fit(bytes, [0.0, -9.81, 0.0], [8.0, 12.0, 3.0]);
});
