//! The manual's pictures are what the command draws today. `BLESS=1` draws them again.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

#[test]
fn the_gallery_is_current() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let gallery = fs::read_to_string(root.join("docs/gallery.md")).unwrap();
    let names = gallery.split("](images/").filter_map(|rest| Some(rest.split_once(')')?.0));
    let names: Vec<_> = names.filter_map(|file| file.strip_suffix(".svg")).collect();
    assert!(names.len() > 10, "{names:?}");

    let folder = tempfile::tempdir().unwrap();
    let mut stale = Vec::new();
    for name in names {
        let kept = root.join(format!("docs/images/{name}.svg"));
        let drawn = folder.path().join("drawn.svg");
        let mut command = Command::new(env!("CARGO_BIN_EXE_bolas"));
        command.current_dir(&root).args(["run", &format!("scenes/{name}.toml"), "-o"]).arg(&drawn);
        let outcome = command.output().unwrap();
        assert!(outcome.status.success(), "{}", String::from_utf8_lossy(&outcome.stderr));

        let drawn = fs::read(drawn).unwrap();
        if env::var_os("BLESS").is_some() {
            fs::write(kept, drawn).unwrap();
        } else if fs::read(kept).ok() != Some(drawn) {
            stale.push(name);
        }
    }
    assert!(stale.is_empty(), "{stale:?}: run `BLESS=1 cargo test -p bolas-cli --test gallery`");
}
