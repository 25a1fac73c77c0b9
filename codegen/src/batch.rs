//! Builds firmwares into their folders, several at a time.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{panic, thread};

use boardsmith_dsl::{Loader, Project};

use crate::failure::Failure;
use crate::firmware::Firmware;
use crate::generator::Generator;
use crate::output;
use crate::request::Request;
use crate::target::Target;
use crate::toolchain::Platform;

/// Where a project's firmwares go, from the folder of its `boards.toml`.
pub const OUTPUT_FOLDER: &str = "generated/out";

/// What came of one firmware, and the folder that it was meant for.
#[derive(Debug)]
#[non_exhaustive]
pub struct Delivery {
    /// The firmware's name.
    pub name: String,
    /// Its folder. After a failure there is no image in it.
    pub folder: PathBuf,
    /// The firmware, or why there is none.
    pub result: Result<Firmware, Failure>,
}

impl Generator {
    /// Builds each request into its folder. One that fails does not stop the others.
    pub fn deliver(&self, loader: &mut Loader, orders: Vec<(Request, PathBuf)>) -> Vec<Delivery> {
        let targets: Vec<_> = orders
            .iter()
            .map(|(request, _)| self.resolve(loader, request))
            .collect();
        // Firmwares for one chip share a folder of the cache, so only different chips gain from threads.
        let platform = |(_, target): &(_, Result<Target, _>)| {
            Some(Platform::of(target.as_ref().ok()?.board.base).name())
        };
        in_lanes(
            orders.into_iter().zip(targets).collect(),
            platform,
            |((request, folder), target)| {
                let mut result = target.and_then(|target| self.build_into(&target, &folder));
                if let Err(Failure(messages)) = &mut result
                    && let Err(Failure(more)) = output::retire(&folder)
                {
                    messages.extend(more);
                }
                Delivery {
                    name: request.name,
                    folder,
                    result,
                }
            },
        )
    }

    /// Builds every firmware of `project` into `root/NAME`, and removes those that it no longer has.
    pub fn deliver_project(
        &self,
        loader: &mut Loader,
        project: &Project,
        root: &Path,
    ) -> Result<Vec<Delivery>, Failure> {
        let orders = Request::all(project).into_iter().map(|request| {
            let folder = root.join(&request.name);
            (request, folder)
        });
        let orders: Vec<_> = orders.collect();
        if root == project.root.join(OUTPUT_FOLDER) {
            let mut left_over = output::folders_in(root)
                .filter(|old| orders.iter().all(|(_, folder)| folder != old));
            left_over.try_for_each(|folder| output::clear(&folder))?;
        }
        Ok(self.deliver(loader, orders))
    }

    fn build_into(&self, target: &Target, folder: &Path) -> Result<Firmware, Failure> {
        let firmware = self.build_noting(target, &|| output::retire(folder))?;
        firmware.write(folder)?;
        Ok(firmware)
    }
}

/// Removes the images under `root`, for when a project cannot even be read.
pub fn retire_all(root: &Path) -> Result<(), Failure> {
    output::folders_in(root).try_for_each(|folder| output::retire(&folder))
}

/// Maps `items` and keeps their order. Each lane has a thread, and takes its items in turn.
fn in_lanes<T: Send, R: Send>(
    items: Vec<T>,
    lane: impl Fn(&T) -> Option<&'static str>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let mut lanes = BTreeMap::<_, Vec<_>>::new();
    for (index, item) in items.into_iter().enumerate() {
        lanes.entry(lane(&item)).or_default().push((index, item));
    }
    let work = |(index, item)| (index, work(item));
    let results: BTreeMap<_, _> = thread::scope(|scope| {
        let start = |lane: Vec<_>| scope.spawn(|| lane.into_iter().map(work).collect::<Vec<_>>());
        let threads: Vec<_> = lanes.into_values().map(start).collect();
        let results = threads.into_iter().map(|thread| thread.join());
        results
            .flat_map(|result| result.unwrap_or_else(|fault| panic::resume_unwind(fault)))
            .collect()
    });
    results.into_values().collect()
}
