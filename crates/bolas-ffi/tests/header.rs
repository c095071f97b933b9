//! The committed header is what cbindgen makes of the source. After a change, run with `BLESS=1`.

const HEADER: &str = "include/bolas.h";

#[test]
fn the_header_is_current() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs");
    let mut generated = Vec::new();
    builder.generate().unwrap().write(&mut generated);
    if std::env::var_os("BLESS").is_some() {
        return std::fs::write(HEADER, generated).unwrap();
    }
    let (committed, generated) =
        (std::fs::read_to_string(HEADER).unwrap(), String::from_utf8(generated).unwrap());
    assert!(
        committed.lines().eq(generated.lines()),
        "{HEADER} is out of date: run `BLESS=1 cargo test -p bolas-ffi --test header`"
    );
}
