//! The bench's thread: it keeps simulated time in step with the clock on the wall.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use boardsmith_codegen::Firmware;
use boardsmith_dsl::Board;
use boardsmith_sim::{Fault, Image};
use serde_json::Value;

use super::hand::Action;
use super::layout;
use super::live::Live;
use super::scene::Scene;
use super::stage::Stage;

/// The time from one look at the bench to the next.
const FRAME: Duration = Duration::from_millis(12);
/// The most that is simulated between two looks.
const LONGEST_STRIDE: Duration = Duration::from_millis(40);
/// Time that is owed beyond this is given up, so that a slow computer does not make the game race later.
const LONGEST_DEBT: Duration = Duration::from_millis(200);
/// The stretch over which the speed is measured.
const SPEED_WINDOW: Duration = Duration::from_secs(2);

pub(super) enum Order {
    Load(Box<Program>),
    Act(Vec<Action>),
    Reset,
    /// Asks for the game so far as a script.
    Record(SyncSender<String>),
}

/// A built firmware, as the bench's thread needs it.
pub(super) struct Program {
    layout: Arc<Value>,
    body: Body,
}

enum Body {
    Chip(Box<Board>, Image),
    Page(Arc<[u8]>),
}

impl Program {
    pub fn of(firmware: &Firmware) -> Result<Self, Fault> {
        let body = match firmware.page() {
            Some(page) => Body::Page(page.into()),
            None => Body::Chip(
                firmware.target.board.clone().into(),
                Image::parse(firmware.elf().unwrap_or_default())?,
            ),
        };
        Ok(Self {
            layout: layout::describe(firmware).into(),
            body,
        })
    }

    /// Switches it on, and shows it. The knobs stay as they are on `before`, a bench of the same program.
    fn start(&self, before: Option<&Live>, stage: &Stage) -> Option<Live> {
        let mut scene = Scene::default();
        let (live, page) = match &self.body {
            Body::Page(page) => (None, Some(page.clone())),
            Body::Chip(board, image) => {
                let live = Live::new(board, image, before);
                (
                    live.map_err(|fault| scene.status.fault = Some(fault.to_string()))
                        .ok(),
                    None,
                )
            }
        };
        let scene = live
            .as_ref()
            .map_or(scene, |live| live.scene(None, &Scene::default()));
        stage.change(|view| {
            (view.layout, view.scene, view.page) = (self.layout.clone(), scene.into(), page)
        });
        live
    }
}

/// Takes orders and runs the bench, which stands still while no page is open.
pub(super) fn run(orders: &Receiver<Order>, stage: &Stage) {
    let (mut program, mut live) = (None, None::<Live>);
    let mut pace = Pace::new();
    loop {
        match (
            orders.recv_timeout(FRAME.saturating_sub(pace.looked.elapsed())),
            &mut live,
        ) {
            (Ok(Order::Load(new)), _) => live = program.insert(new).start(None, stage),
            (Ok(Order::Reset), _) => {
                live = program
                    .as_ref()
                    .and_then(|program| program.start(live.as_ref(), stage))
            }
            (Ok(Order::Act(actions)), Some(live)) => actions
                .into_iter()
                .for_each(|action| live.hand.plan(action)),
            (Ok(Order::Record(reply)), Some(live)) => drop(reply.send(live.script())),
            (Err(RecvTimeoutError::Disconnected), _) => return,
            _ => {}
        }
        let view = stage.view();
        match &mut live {
            Some(live) if view.audience > 0 => {
                live.run(pace.stride());
                let scene = live.scene(pace.slowed, &view.scene);
                if scene.differs_from(&view.scene) {
                    stage.change(|view| view.scene = scene.into());
                }
            }
            resting => {
                resting.iter_mut().for_each(|live| live.hand.let_go());
                pace = Pace::new();
            }
        }
    }
}

/// The account of real against simulated time.
struct Pace {
    looked: Instant,
    owed: Duration,
    window: Instant,
    simulated: Duration,
    slowed: Option<u8>,
}

impl Pace {
    fn new() -> Self {
        let now = Instant::now();
        Self {
            looked: now,
            owed: Duration::ZERO,
            window: now,
            simulated: Duration::ZERO,
            slowed: None,
        }
    }

    /// The whole milliseconds to simulate now.
    fn stride(&mut self) -> u32 {
        let now = Instant::now();
        self.owed = (self.owed + (now - self.looked)).min(LONGEST_DEBT);
        self.looked = now;
        let millis = self.owed.min(LONGEST_STRIDE).subsec_millis();
        let stride = Duration::from_millis(millis.into());
        self.owed -= stride;
        self.simulated += stride;
        if now - self.window >= SPEED_WINDOW {
            let percent = (100.0 * self.simulated.div_duration_f64(now - self.window)) as u8;
            self.slowed = (percent < 90).then_some(percent);
            (self.window, self.simulated) = (now, Duration::ZERO);
        }
        millis
    }
}
