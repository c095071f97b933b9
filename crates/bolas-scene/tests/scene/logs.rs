//! The log reader, on one flight saved in many ways.

use bolas_scene::internal::{Log, Sample};
use proptest::prelude::*;

const ROWS: usize = 30;

/// Step, then position and velocity, with few enough digits that every form holds them exactly.
fn truth(step: usize) -> [f64; 6] {
    let t = step as f64 / 50.0;
    [8.0 * t, 1.0 + 12.0 * t - 25.0 * t * t, -3.0 * t, 8.0, 12.0 - 50.0 * t, -3.0]
        .map(|n| (n * 1e4).round() / 1e4)
}

/// `pattern` has N for the step, T for the time, M for milliseconds, and A to F for the numbers.
fn written(header: &str, pattern: &str, decimal: &str) -> String {
    let row = |step: usize| {
        let value = |number: f64| format!("{number:.4}").replace('.', decimal);
        let pieces =
            pattern.split('%').enumerate().map(|(index, piece)| match piece.split_at_checked(1) {
                _ if index == 0 => piece.into(),
                Some(("N", rest)) => format!("{step}{rest}"),
                Some(("M", rest)) => format!("{}{rest}", step * 20),
                Some(("T", rest)) => value(step as f64 / 50.0) + rest,
                Some((letter, rest)) => value(truth(step)["ABCDEF".find(letter).unwrap()]) + rest,
                None => unreachable!(),
            });
        pieces.collect::<String>() + "\n"
    };
    format!("{header}\n{}", (0..ROWS).map(row).collect::<String>())
}

fn read(text: &str, dimension: usize) -> Log {
    Log::read("log.csv", text.as_bytes(), dimension)
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn refusal(text: &str) -> String {
    Log::read("log.csv", text.as_bytes(), 3).unwrap_err().to_string()
}

#[track_caller]
fn assert_is_the_flight(samples: &[Sample], pattern: &str) {
    assert_eq!(samples.len(), ROWS, "{pattern}");
    for (step, sample) in samples.iter().enumerate() {
        let [x, y, z, vx, vy, vz] = truth(step);
        let [z, vz] = if pattern.contains("%C") { [z, vz] } else { [0.0; 2] };
        assert_eq!(sample.position, [x, y, z], "{pattern}");
        assert_eq!(sample.velocity, pattern.contains("%D").then_some([vx, vy, vz]), "{pattern}");
        assert_eq!(sample.step, pattern.contains("%N").then_some(step as u64), "{pattern}");
        let time = sample.time.map(|time| (time * 50e3).round());
        let has_time = pattern.contains("%T") || pattern.contains("%M");
        assert_eq!(time, has_time.then_some(step as f64 * 1e3), "{pattern}");
    }
}

#[test]
fn every_way_of_saving_a_log_gives_the_same_rows() {
    let forms = [
        ("step,x,y,z,vx,vy,vz", "%N,%A,%B,%C,%D,%E,%F", "."),
        ("", "%T(%A, %B, %C)(%D, %E, %F)", "."),
        ("", "%N(%A, %B)(%D, %E)", "."),
        ("", "%N %T(%A, %B, %C)(%D, %E, %F)", "."),
        ("time,x,y,z,vx,vy,vz", "  %T,%A,%B,%C,%D,%E,%F  -  Server - Script:6", "."),
        ("", "  %T %A, %B, %C %D, %E, %F  -  Client - Throw:12", "."),
        ("STEP; X; Y; Z; VX; VY; VZ", "%N; %A; %B; %C; %D; %E; %F;", ","),
        ("Time (s)\tPos X (m)\tPos Y (m)\tVel X (m/s)\tVel Y (m/s)", "%T\t%A\t%B\t%D\t%E", ","),
        ("t_ms,ball.position.x,ball.position.y,force_x,force_y", "%M,%A,%B,1,2", "."),
        ("vy,vx,note,y,x,frame", "%E,%D,ok,%B,%A,%N", "."),
        ("step,x,y", "\"%N\",\"%A\",\"%B\"", ","),
        ("sep=;\nThrow 2, gravity 0, -50\n\n;;\nstep;x;y\n;m;m", "%N;%A;%B\n", ","),
        ("# step x y z", "  %N   %A   %B   %C", "."),
        ("Step,Position,Velocity", "%N,(%A, %B, %C),(%D, %E, %F)", "."),
        ("step,position,velocity", "%N,\"(%A, %B, %C)\",\"(%D, %E, %F)\"", "."),
        ("time;position;rotation;linearVelocity", "%T;(%A, %B, %C);(0, 0, 0, 1);(%D, %E, %F)", ","),
        ("step,position,velocity", "%N,(%A, %B),(%D, %E)", ","),
        ("step,x,y,z,vx,vy,vz", "%N,(%A,%B,%C),(%D,%E,%F)", "."),
        ("step, position, velocity", "%N, %A, %B, %C, %D, %E, %F", "."),
        ("step\tposition\tvelocity", "%N\t%A, %B, %C\t%D, %E, %F", "."),
        ("\"step,x,y\"", "\"%N,%A,%B\"", "."),
        ("", "%N,%A,%B,%C,%D,%E,%F", "."),
        ("", "%N, %A, %B, %C, %D, %E, %F", ","),
        ("My throw", "%T;%A;%B;%D;%E", ","),
        ("", "%N,%T,%A,%B,%C,%D,%E,%F", "."),
        ("", "%A,%B,%D,%E", "."),
        ("", "%A,%B,%C,%D,%E,%F", "."),
        ("", "%N,%A,%B,%C", "."),
        ("", "%T\t%A\t%B", "."),
        ("", "(%A, %B, %C)", "."),
        (
            "",
            "%N (%A, %B, %C) (%D, %E, %F)\nUnityEngine.Debug:Log (object)\nBall:FixedUpdate () (at Assets/Ball.cs:12)",
            ".",
        ),
        ("", "step=%N pos=(%A, %B) vel=(%D, %E)", "."),
        ("", "time: %T, x: %A, y: %B", "."),
        (
            "",
            "[2026.01.05-10.00.00:123][ 12]LogTemp: Display: %T,X=%A Y=%B Z=%C,X=%D Y=%E Z=%F",
            ".",
        ),
        ("", "  10:00:01.123  %N,%A,%B,%C,%D,%E,%F  -  Server - Script:12", "."),
    ];
    for (header, pattern, decimal) in forms {
        let log =
            read(&written(header, pattern, decimal), if pattern.contains("%C") { 3 } else { 2 });
        assert_eq!(log.flights.len(), 1, "{pattern}");
        assert_is_the_flight(&log.flights[0], pattern);
    }
}

#[test]
fn a_flat_fit_reads_unnamed_columns_of_three() {
    let pattern = "%N,%A,%B,%C,%D,%E,%F";
    assert_is_the_flight(&read(&written("", pattern, "."), 2).flights[0], pattern);
}

#[test]
fn a_count_that_starts_again_starts_another_flight() {
    for (header, pattern) in [("step,x,y", "%N,%A,%B"), ("", "%T,%A,%B"), ("x,y", "%A,%B")] {
        let log = read(&written(header, pattern, ".").repeat(2), 2);
        assert_eq!(log.flights.len(), 2, "{pattern}");
        assert_is_the_flight(&log.flights[1], pattern);
    }
}

#[test]
fn totals_and_a_last_row_cut_short_are_skipped_and_listed() {
    let log = read(&(written("step,x,y", "%N,%A,%B", ".") + "Total,1.5,2.5\n30,4.8"), 2);
    assert_is_the_flight(&log.flights[0], "%N,%A,%B");
    assert_eq!(log.skipped, [32, 33]);
}

#[test]
fn signs_and_thousands_are_not_misread() {
    let positions =
        |text: &str| read(text, 2).flights[0].iter().map(|row| row.position[0]).collect::<Vec<_>>();
    let english = "x\ty\n1,234\t0.5\n1,234.5\t0\n(2.5)\t0\n−3\t0\n1.5E-05\t0\n1.234\t0";
    assert_eq!(positions(english), [1234.0, 1234.5, -2.5, -3.0, 1.5e-5, 1.234]);
    let german = "x;y\n1.234;0,5\n1.234,5;0\n1 235,5;0\n1,5E-05;0\n1,234;0";
    assert_eq!(positions(german), [1234.0, 1234.5, 1235.5, 1.5e-5, 1.234]);
}

#[test]
fn a_log_that_could_be_misread_is_refused_at_its_line() {
    let commas = refusal(&written("step,x,y", "%N,%A,%B", ","));
    assert!(commas.contains("log.csv:2") && commas.contains("decimal marks"), "{commas}");
    let not_a_number = refusal("step,x,y\n0,0,1\n1,NaN,2\n2,1,3");
    assert!(not_a_number.contains("log.csv:3") && not_a_number.contains("`NaN`"), "{not_a_number}");
    assert!(refusal("step,x,y\n0,0,1\n0,1,2").contains("logged twice"));
    assert!(refusal(&written("", "%B,%A,%A,%B,%B", ".")).contains("add a header"));
    assert!(refusal("step,x,y\n").contains("no rows"));
}

#[test]
fn a_missing_column_is_named_if_the_body_moves_along_its_axis() {
    for (header, row, missing) in [
        ("step,x,y,vx", "%N,%A,%B,%D", "velocity along y"),
        ("step,x,y,z,vy,vz", "%N,%A,%B,%C,%E,%F", "velocity along x"),
        ("", "x=%A y=%B z=%C vx=%D vy=%E", "velocity along z"),
        ("step,x,y,vx,vy,vz", "%N,%A,%B,%D,%E,%F", "position along z"),
    ] {
        let message = refusal(&written(header, row, "."));
        assert!(message.contains(missing), "{message}");
    }
    let flat = written("step,x,y,z,vx,vy", "%N,%A,%B,4,%D,%E", ".");
    assert!(Log::read("log.csv", flat.as_bytes(), 3).is_ok());
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn no_text_panics_or_gives_a_number_that_is_not_finite(
        text in r#"(step|x|y|pos|vel|t|[0-9]{1,3}|1e999|[-.,;:=\t\n\n ()"\[\]#é−]){0,80}"#,
    ) {
        for sample in Log::read("log", text.as_bytes(), 2).iter().flat_map(|log| log.flights.concat()) {
            prop_assert!(sample.position.iter().all(|number| number.is_finite()));
        }
    }
}
