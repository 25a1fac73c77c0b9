//! The links and the commands in the README and the docs lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::Sandbox;

struct Page {
    path: PathBuf,
    text: String,
}

impl Page {
    fn read(path: PathBuf) -> Self {
        let text = fs::read_to_string(&path).unwrap();
        Self { path, text }
    }

    fn prose(&self) -> impl Iterator<Item = &str> {
        self.text.split("```").step_by(2)
    }

    /// The targets of its links and pictures, in Markdown or HTML, but for those on the web.
    fn links(&self) -> impl Iterator<Item = &str> {
        [("](", ')'), ("src=\"", '"'), ("href=\"", '"')]
            .into_iter()
            .flat_map(|(start, end)| {
                self.prose()
                    .flat_map(move |prose| prose.split(start).skip(1))
                    .filter_map(move |rest| rest.split(end).next())
            })
            .filter(|target| !target.contains("://"))
    }

    /// The anchors that GitHub gives its headings.
    fn anchors(&self) -> impl Iterator<Item = String> {
        self.prose()
            .flat_map(str::lines)
            .filter(|line| line.starts_with('#'))
            .map(|line| {
                line.trim_start_matches(['#', ' '])
                    .to_lowercase()
                    .replace(' ', "-")
                    .replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
            })
    }

    fn reaches(&self, link: &str) -> bool {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let path = match file {
            "" => self.path.clone(),
            _ => self.path.parent().unwrap().join(file),
        };
        path.exists() && (anchor.is_empty() || Self::read(path).anchors().any(|own| own == anchor))
    }

    /// The arguments of each `boardsmith` call in its shell examples.
    fn calls(&self) -> impl Iterator<Item = &str> {
        self.text
            .split("```")
            .filter_map(|block| block.strip_prefix("sh\n"))
            .flat_map(str::lines)
            .filter_map(|line| line.strip_prefix("boardsmith "))
            .filter_map(|call| call.split(['#', '>', '|', '&']).next())
            .filter_map(|call| call.split(" -- ").next())
    }
}

fn pages() -> Vec<Page> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    ["", "docs", "docs/games"]
        .into_iter()
        .flat_map(|folder| root.join(folder).read_dir().unwrap())
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .map(Page::read)
        .collect()
}

#[test]
fn every_link_and_picture_has_its_target() {
    let (mut checked, mut broken) = (0, Vec::new());
    for page in pages() {
        for link in page.links() {
            checked += 1;
            if !page.reaches(link) {
                broken.push(format!("{}: {link}", page.path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
    assert!(checked >= 100, "only {checked} links were found");
}

/// A last `--help` stops a call from doing anything, once the arguments before it were understood.
#[test]
fn every_example_has_a_known_command_and_known_options() {
    let (sandbox, mut checked) = (Sandbox::new(), 0);
    for page in pages() {
        for call in page.calls() {
            checked += 1;
            let run = sandbox.run(&format!("{call} --help"));
            assert_eq!(run.code, Some(0), "{}: {}", page.path.display(), run.stderr);
        }
    }
    assert!(checked >= 20, "only {checked} calls were found");
    sandbox.run("build --bord pocket --help").exits(2);
}
