//! The pipeline from a target to a firmware: plan, emit, compile, measure.

use std::path::Path;
use std::process::Command;

use boardsmith_dsl::{Diagnostic, Loader};

use crate::failure::{Context, Failure};
use crate::files::Files;
use crate::firmware::Firmware;
use crate::image::Image;
use crate::library::Library;
use crate::output::{ELF, HEX, PAGE, REPORT};
use crate::plan::Plan;
use crate::report::{Budgets, Report};
use crate::request::Locator;
use crate::scaffold::Scaffold;
use crate::target::Target;
use crate::toolchain::{Job, NotCompiled, Platform, Toolchain};
use crate::{browser, budget};

/// Builds firmware from a library, in the user's cache. Threads and processes may build at once.
#[derive(Debug)]
pub struct Generator {
    pub(crate) library: Library,
    toolchain: Toolchain,
}

/// Called before a firmware is compiled, which means that any earlier image of it is out of date.
pub(crate) type Outdated<'a> = &'a dyn Fn() -> Result<(), Failure>;

impl Generator {
    /// A generator that says nothing while it works.
    pub fn new(library: Library) -> Result<Self, Failure> {
        Ok(Self {
            library,
            toolchain: Toolchain::new()?,
        })
    }

    /// Has `progress` called before each long step, with a verb and what it is done to.
    #[must_use]
    pub fn with_progress(mut self, progress: fn(&str, &str)) -> Self {
        self.toolchain.progress = progress;
        self
    }

    /// The crates and boards that it builds from.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// The folder of the per-user cache.
    pub fn cache(&self) -> &Path {
        &self.toolchain.cache
    }

    /// A loader that knows the built-in boards.
    pub fn loader(&self) -> Loader {
        Loader::new(self.library.boards())
    }

    /// Builds a firmware in memory; [`Firmware::write`] puts it in a folder.
    pub fn build(&self, target: &Target) -> Result<Firmware, Failure> {
        self.build_noting(target, &|| Ok(()))
    }

    /// Builds `target`, and falls back to the game's smaller options while it does not fit.
    pub(crate) fn build_noting(
        &self,
        target: &Target,
        outdated: Outdated,
    ) -> Result<Firmware, Failure> {
        let mut target = target.clone();
        let mut fallbacks = Vec::new();
        loop {
            let error = match self.attempt(&target, &fallbacks, outdated) {
                Ok(Ok(firmware)) => return Ok(firmware),
                Ok(Err(too_large)) => too_large,
                Err(Failure(errors)) => return Err([target.warnings, errors].concat().into()),
            };
            let Some((smaller, index)) = target.choices.smaller(&target.game) else {
                return Err([target.warnings, vec![error]].concat().into());
            };
            let (wanted, taken) = (
                &target.choices.options[index],
                &smaller.options[index].value,
            );
            let message = format!(
                "`{}` is built with `{} = {taken}`, because `{}` does not fit",
                target.request.name, wanted.name, wanted.value
            );
            let help = format!("set the option `{}` yourself to silence this", wanted.name);
            fallbacks.push(
                Diagnostic::warning(message)
                    .code("fallback")
                    .note(error.message)
                    .help(help),
            );
            target.choices = smaller;
        }
    }

    /// One pass of the pipeline. The inner error says that the image is too large.
    fn attempt(
        &self,
        target: &Target,
        fallbacks: &[Diagnostic],
        outdated: Outdated,
    ) -> Result<Result<Firmware, Diagnostic>, Failure> {
        let plan = target.plan()?;
        let platform = Platform::of(target.board.base);
        let scaffold = Scaffold {
            library: &self.library,
            target,
            plan: &plan,
        };
        let firmware_crate = scaffold.firmware(platform, &self.toolchain.sysroot(platform)?)?;
        let job = Job {
            name: &target.request.name,
            platform,
            files: &firmware_crate,
        };
        let compiled = self
            .toolchain
            .firmware(&job, outdated)
            .map_err(|error| not_compiled(target, error))?;

        let mut warnings = [&target.warnings, fallbacks].concat();
        warnings.extend(compiler_warning(target, &compiled.warnings));
        let mut products = Files::default();
        let mut budgets = None;
        if let Platform::Avr(chip) = platform {
            let image = Image::parse(&compiled.binary, chip)?;
            budgets = match budget::measure(&plan, chip, &image, &mut warnings) {
                Ok(budgets) => Some(budgets),
                Err(too_large) => return Ok(Err(too_large)),
            };
            image.check_jumps()?;
            image.check_arguments()?;
            products.add(HEX, image.hex());
            products.add(ELF, compiled.binary);
        } else {
            products.add(PAGE, browser::page(&plan, &compiled.binary));
        }
        let report = report(target, &plan, budgets, &warnings);
        products.add(
            REPORT,
            serde_json::to_string_pretty(&report).expect("all its keys are text") + "\n",
        );
        Ok(Ok(Firmware {
            target: target.clone(),
            report,
            warnings,
            inputs: compiled.inputs.into_iter().map(|(file, _)| file).collect(),
            products,
            firmware_crate,
            harness_crate: scaffold.harness()?,
        }))
    }

    /// Compiles the harness of a firmware, and has `run` run each of its test programs on the
    /// image in `folder`. Gives whether all passed.
    pub fn test(
        &self,
        firmware: &Firmware,
        folder: &Path,
        mut run: impl FnMut(&mut Command) -> std::io::Result<bool>,
    ) -> Result<bool, Failure> {
        let Some(harness) = &firmware.harness_crate else {
            return Ok(true);
        };
        let programs = self
            .toolchain
            .harness(&firmware.target.request.name, harness)?;
        let folder = std::path::absolute(folder).reading(folder)?;
        let mut passed = true;
        for program in &programs.paths {
            passed &=
                run(Command::new(program).env("BOARDSMITH_FIRMWARE", &folder)).reading(program)?;
        }
        Ok(passed)
    }
}

fn report(
    target: &Target,
    plan: &Plan,
    budgets: Option<Budgets>,
    warnings: &[Diagnostic],
) -> Report {
    let options = target.choices.options.iter();
    Report {
        name: target.request.name.clone(),
        board: target.board.name.clone(),
        base: target.board.base.name(),
        game: target.game.name.clone(),
        options: options
            .map(|option| (option.name.clone(), option.value.clone()))
            .collect(),
        controls: plan.describe().into_iter().collect(),
        budgets,
        warnings: warnings
            .iter()
            .map(|warning| warning.message.clone())
            .collect(),
    }
}

fn not_compiled(target: &Target, error: NotCompiled) -> Failure {
    let errors = match error {
        NotCompiled::Failed(failure) => return failure,
        NotCompiled::Rejected(errors) => errors,
    };
    let (game, board) = (&target.game.name, &target.board.name);
    let error =
        Diagnostic::error(format!("`{game}` does not compile for `{board}`")).code("compile");
    match (&target.request.game, &target.game.code) {
        (Locator::Path(_, span), Some(code)) => error.at(*span, "").note(errors).help(format!(
            "a game is a `no_std` library whose root has a public `{}<S: Setup>` that implements `Game`",
            code.type_name
        )),
        _ => error.note(errors).help("this is a fault in Boardsmith; please report it with the board file"),
    }
    .into()
}

fn compiler_warning(target: &Target, warnings: &[String]) -> Option<Diagnostic> {
    let warning = Diagnostic::warning(format!(
        "the compiler warns about `{}`",
        target.request.name
    ));
    (!warnings.is_empty()).then(|| warning.code("compile").note(warnings.concat().trim_end()))
}
