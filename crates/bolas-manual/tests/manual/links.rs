//! Links between pages lead somewhere, and nothing is out of their reach.

use crate::{read, root};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::path::{Path, PathBuf};

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    std::fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path())
}

fn manual() -> impl Iterator<Item = PathBuf> {
    files_in("docs").filter(|path| path.extension().is_some_and(|ending| ending == "md"))
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let readmes = files_in("crates").chain([root()]).map(|folder| folder.join("README.md"));
    readmes.filter(|path| path.exists()).chain(manual())
}

/// The relative links and images of a page: each one's file, and its anchor if it has one.
fn links(page: &Path) -> Vec<(PathBuf, Option<String>)> {
    let text = read(page);
    let targets = Parser::new_ext(&text, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url),
        _ => None,
    });
    let resolve = |target: &str| {
        let (file, anchor) = target.split_once('#').map_or((target, None), |(a, b)| (a, Some(b)));
        let file = if file.is_empty() { page.into() } else { page.with_file_name(file) };
        (file, anchor.map(String::from))
    };
    targets.filter(|target| !target.contains("://")).map(|target| resolve(&target)).collect()
}

/// The anchors that GitHub gives a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let (mut anchors, mut words) = (Vec::new(), String::new());
    for event in Parser::new(&read(page)) {
        match event {
            Event::Start(Tag::Heading { .. }) => words.clear(),
            Event::Text(text) | Event::Code(text) => words += &text.to_lowercase(),
            Event::End(TagEnd::Heading(_)) => {
                words.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
                anchors.push(words.replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

#[test]
fn every_relative_link_and_anchor_resolves() {
    let all = pages().flat_map(|page| links(&page).into_iter().map(move |to| (page.clone(), to)));
    let (sound, broken): (Vec<_>, Vec<_>) = all.partition(|(_, (file, anchor))| {
        file.exists() && anchor.as_ref().is_none_or(|anchor| anchors(file).contains(anchor))
    });
    assert!(broken.is_empty(), "{broken:#?}");
    assert!(sound.len() > 100, "only {} links were found", sound.len());
}

#[test]
fn the_readme_lists_every_page() {
    let listed = links(&root().join("README.md"));
    let lost: Vec<_> = manual().filter(|page| listed.iter().all(|(to, _)| to != page)).collect();
    assert!(lost.is_empty(), "{lost:#?}");
}

#[test]
fn every_picture_and_scene_is_on_a_page() {
    let shown: Vec<_> =
        pages().flat_map(|page| links(&page)).flat_map(|(to, _)| to.canonicalize()).collect();
    let files = files_in("docs/images").chain(files_in("scenes"));
    let lost: Vec<_> =
        files.filter(|file| !shown.contains(&file.canonicalize().unwrap())).collect();
    assert!(lost.is_empty(), "{lost:#?}");
}
