//! Generates `include/bolas/setters.hpp`, so that a new field of a definition gets its C++ setter.
//!
//! The file is committed, so that the headers can be used from a checkout. A test keeps it current.

use super::{source, syntax};
use crate::api::{Api, Member, Role, Struct, Type, stem};

const FILE: &str = "include/bolas/setters.hpp";
const REFRESH: &str = "BLESS=1 cargo test -p xtask setters";

/// The fields that a C++ constructor or a hand-written method sets, so they get no plain setter.
const SET_BY_HAND: [(&str, &[&str]); 15] = [
    ("BolasAimDef", &["to", "least_speed", "elevation_limits", "speed_limits"]),
    ("BolasAnchorDef", &["placement"]),
    ("BolasBodyDef", &["placement", "mass"]),
    (
        "BolasClothDef",
        &["origin", "across", "down", "columns", "rows", "pin_top_edge", "pin_top_corners"],
    ),
    ("BolasEngineDef", &["order", "damping_law", "coefficients"]),
    ("BolasFitDef", &["gravity", "dt"]),
    (
        "BolasObstacleDef",
        &["shape", "center", "half_extents", "point", "normal", "from", "to", "scale", "columns"],
    ),
    ("BolasParticleDef", &["position"]),
    ("BolasPlanetDef", &["position", "gm", "pull"]),
    ("BolasRegionDef", &["center", "acceleration", "radius", "half_extents"]),
    ("BolasRopeDef", &["from", "to"]),
    ("BolasSkinDef", &["meeting_pins"]),
    ("BolasStickDef", &["from", "to"]),
    ("BolasSweepDef", &["from", "to", "radius", "during"]),
    ("BolasSwipeDef", &["from", "to"]),
];

/// The fields that C++ does not offer yet. Its `FlightLog` takes only a velocity at every step.
const NOT_OFFERED: [(&str, &[&str]); 1] = [("BolasFlightLogDef", &["launch_velocity"])];

/// The name and the text of a macro for each definition that has plain setters.
fn macros(api: &Api) -> Vec<(String, String)> {
    let write = |definition: &Struct| {
        let name = stem(definition.name.trim_end_matches("Def")).to_uppercase();
        let name = format!("BOLAS_{name}_SETTERS");
        let setters: String = plain_fields(definition)
            .map(|it| format!(" \\\n    BOLAS_SETTER({}, {})", parameter_type(&it.ty), it.name))
            .collect();
        (!setters.is_empty()).then(|| (name.clone(), format!("\n#define {name}{setters}\n")))
    };
    api.structs().filter(|item| item.is_definition()).filter_map(write).collect()
}

/// Lists, strings, handles and callbacks are left out, since the C++ class must own or wrap them.
fn plain_fields(definition: &Struct) -> impl Iterator<Item = &Member> {
    let is_listed = |member: &Member| {
        let mut lists = SET_BY_HAND.iter().chain(&NOT_OFFERED);
        lists.any(|(name, fields)| *name == definition.name && fields.contains(&&*member.name))
    };
    let values = definition.fields().filter(|(_, role)| matches!(role, Role::Value));
    values.map(|(member, _)| member).filter(move |member| !is_listed(member))
}

/// Vectors are taken as the C++ types that convert from a game's own vectors.
fn parameter_type(ty: &Type) -> String {
    match ty.name() {
        Some("BolasVec") => "Vec".into(),
        Some("BolasDVec") => "DVec".into(),
        _ => syntax::type_name(ty),
    }
}

fn header(api: &Api) -> String {
    let macros: String = macros(api).into_iter().map(|(_, text)| text).collect();
    format!(
        "// The chained setters of each definition's plain fields. Include bolas.hpp, not this.\n\
         // Generated from the C library's source. To refresh it: {REFRESH}\n\n\
         #ifndef BOLAS_SETTERS_HPP\n#define BOLAS_SETTERS_HPP\n\n\
         // clang-format off\n{macros}\n// clang-format on\n\n#endif\n"
    )
}

#[test]
fn the_committed_setters_are_current() {
    let generated = header(&Api::load().unwrap());
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(source(FILE), &generated).unwrap();
    }
    let committed = std::fs::read_to_string(source(FILE)).unwrap();
    assert!(committed.lines().eq(generated.lines()), "{FILE} is out of date: run `{REFRESH}`");
}

#[test]
fn a_class_uses_each_macro() {
    let files = std::fs::read_dir(source("include/bolas")).unwrap().map(|it| it.unwrap().path());
    let by_hand = files.filter(|file| !file.ends_with("setters.hpp"));
    let classes: String = by_hand.map(|file| std::fs::read_to_string(file).unwrap()).collect();
    for (name, _) in macros(&Api::load().unwrap()) {
        assert!(classes.contains(&name), "no C++ class uses {name}");
    }
}

#[test]
fn every_listed_field_exists() {
    let api = Api::load().unwrap();
    for (name, fields) in SET_BY_HAND.into_iter().chain(NOT_OFFERED) {
        let definition = api.structs().find(|item| item.name == name).expect(name);
        for field in fields {
            assert!(definition.members.iter().any(|it| it.name == *field), "{name}.{field}");
        }
    }
}
