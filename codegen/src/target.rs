//! Finds a request's board and game, and checks that they go together.

use std::path::Path;

use boardsmith_dsl::{Board, Checked, Diagnostic, Loader, Sources, Span, suggestion};

use crate::choices::{Choices, Given};
use crate::failure::Failure;
use crate::game::GameManifest;
use crate::generator::Generator;
use crate::library::Package;
use crate::plan::{Binding, Control, Plan, plan};
use crate::request::{Locator, Request};

/// A firmware whose board, game, options and controls are sound. Only its size is still unknown.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Target {
    /// What was asked for.
    pub request: Request,
    /// The checked board.
    pub board: Board,
    /// What the game declares.
    pub game: GameManifest,
    /// The options' values and the chosen controls.
    pub choices: Choices,
    /// The warnings of the board and of the plan.
    pub warnings: Vec<Diagnostic>,
    /// The game's crate; the self-test has none.
    pub(crate) package: Option<Package>,
}

impl Target {
    /// Each control, and what serves it, in words.
    pub fn controls(&self) -> Vec<(String, String)> {
        self.plan().map(|plan| plan.describe()).unwrap_or_default()
    }

    /// The part behind each control.
    pub fn bindings(&self) -> Vec<Binding> {
        self.plan()
            .map(|plan| plan.binding_list())
            .unwrap_or_default()
    }

    /// The controls that have no key of their own, each with the key that is held for it.
    pub fn holds(&self) -> Vec<Binding> {
        let Ok(plan) = self.plan() else {
            return Vec::new();
        };
        let held = |control: Control| {
            let (_, source) = plan
                .bindings
                .held_for(control, &self.board, &self.game)
                .next()?;
            let part = self.board.part(source.part).name.clone();
            Some(Binding {
                control: control.name(&self.game).into(),
                part,
                key: source.key,
            })
        };
        [Control::Confirm, Control::Back]
            .into_iter()
            .filter_map(held)
            .collect()
    }

    pub(crate) fn plan(&self) -> Result<Plan<'_>, Failure> {
        Ok(plan(&self.board, &self.game, &self.choices)?)
    }
}

impl Generator {
    /// Checks a request without compiling anything, and gives all its errors at once.
    pub fn resolve(&self, loader: &mut Loader, request: &Request) -> Result<Target, Failure> {
        let mut messages = Vec::new();
        let board = find_board(loader, &request.board).report(&mut messages);
        let game = self
            .game(&mut loader.sources, &request.game)
            .and_then(|(game, package)| {
                let choices = Choices::new(&game, &request.options, &request.controls)?;
                Ok((game, package, choices))
            });
        let game = game.map_err(|Failure(errors)| messages.extend(errors));
        let (Some(board), Ok((game, package, choices))) = (board, game) else {
            return Err(Failure(messages));
        };
        match plan(&board, &game, &choices) {
            Ok(plan) => messages.extend(plan.warnings),
            Err(errors) => return Err(Failure([messages, errors].concat())),
        }
        Ok(Target {
            request: request.clone(),
            board,
            game,
            choices,
            warnings: messages,
            package,
        })
    }

    /// The names of the built-in games, the self-test last.
    pub fn game_names(&self) -> Vec<&str> {
        let names = self.library.games().map(|(name, _)| name);
        names.chain([GameManifest::SELFTEST]).collect()
    }

    fn game(
        &self,
        sources: &mut Sources,
        locator: &Locator,
    ) -> Result<(GameManifest, Option<Package>), Failure> {
        match locator {
            Locator::Name(name) if name.text.eq_ignore_ascii_case(GameManifest::SELFTEST) => {
                Ok((GameManifest::selftest(), None))
            }
            Locator::Name(name) => {
                let package = self.built_in_game(name)?;
                let source = sources.add(format!("{}/Cargo.toml", package.name), &package.manifest);
                Ok((GameManifest::parse(sources, source)?, Some(package.clone())))
            }
            Locator::Path(folder, span) => {
                let source = sources.read(&manifest_in(folder, *span)?)?;
                let game = GameManifest::parse(sources, source)?;
                Ok((game, Some(Package::in_place(folder, sources.text(source))?)))
            }
        }
    }

    fn built_in_game(&self, name: &Given) -> Result<&Package, Diagnostic> {
        let found = self
            .library
            .games()
            .find(|(known, _)| known.eq_ignore_ascii_case(&name.text));
        found.map(|(_, package)| package).ok_or_else(|| {
            Diagnostic::error(format!("there is no game named `{}`", name.text))
                .code("unknown_game")
                .at(name.span, "")
                .help(suggestion(&name.text, self.game_names()))
                .help(match name.span {
                    Some(_) => "for a game of your own, write `game = { path = \"DIR\" }`",
                    None => "for a game of your own, give its folder",
                })
        })
    }
}

fn manifest_in(folder: &Path, span: Option<Span>) -> Result<std::path::PathBuf, Diagnostic> {
    let manifest = folder.join("Cargo.toml");
    if manifest.is_file() {
        return Ok(manifest);
    }
    let shown = folder.strip_prefix(".").unwrap_or(folder).display();
    let reason = if folder.is_dir() {
        "it has no Cargo.toml"
    } else {
        "it is not a folder"
    };
    Err(
        Diagnostic::error(format!("there is no game in `{shown}`: {reason}"))
            .code("unknown_game")
            .at(span, "")
            .help("`boardsmith new --game DIR` makes a game to start from"),
    )
}

/// The board with a name, or the board of a file: the one named like the file, else the last.
pub fn find_board(loader: &mut Loader, locator: &Locator) -> Checked<Board> {
    let file = match locator {
        Locator::Name(name) => return loader.board(&name.text, name.span),
        Locator::Path(file, _) => file,
    };
    let Checked {
        value,
        mut diagnostics,
    } = loader.file(file);
    let value = value.and_then(|boards| {
        let stem = file.file_stem().unwrap_or_default();
        let namesake = boards
            .iter()
            .find(|board| stem.eq_ignore_ascii_case(&board.name));
        if boards.is_empty() {
            let error = Diagnostic::error(format!("`{}` describes no board", file.display()));
            diagnostics.push(error.help("start one with `board NAME : arduino_uno { }`"));
        }
        namesake.or(boards.last()).cloned()
    });
    Checked { value, diagnostics }
}
