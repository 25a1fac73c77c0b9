//! `run` and `test`: scripts, harnesses and a user's own tests on real images.

use crate::sandbox::Sandbox;

const PAIR: &str = "--board nano_matrix --game connect_four";
const OPENING: &str =
    "wait 100ms\npress human_first\nwait 100ms\npress right\nwait 100ms\nexpect matrix 1,0 blue\n";

#[test]
fn run_plays_a_script_and_points_at_the_step_that_fails() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "good.play",
        format!("{OPENING}show matrix\nscreenshot now.png\n"),
    );
    let run = sandbox
        .run(&format!("run {PAIR} --script good.play"))
        .exits(0);
    assert!(run.stdout.lines().count() >= 8, "{}", run.stdout);
    assert!(sandbox.has("now.png") && !sandbox.has("out"));

    // A script's `right` is the part of that name, whatever it is bound to.
    sandbox.write("swapped.play", OPENING.replace("1,0", "7,0"));
    sandbox
        .run(&format!(
            "run {PAIR} --bind left=right --bind right=left --script swapped.play"
        ))
        .exits(0);

    sandbox.write("bad.play", OPENING.replace("1,0", "2,0"));
    let run = sandbox
        .run(&format!("run {PAIR} --script bad.play"))
        .exits(1);
    assert!(run.stderr.contains("bad.play:6"), "{}", run.stderr);
}

#[test]
fn run_takes_any_image_as_elf_or_hex() {
    let sandbox = Sandbox::new();
    sandbox
        .write("good.play", OPENING)
        .run(&format!("build {PAIR} --out out"))
        .exits(0);
    for (image, code) in [
        ("out/firmware.elf", 0),
        ("out/firmware.hex", 0),
        ("out/report.json", 1),
        ("none.hex", 1),
    ] {
        sandbox
            .run(&format!(
                "run --board nano_matrix --image {image} --script good.play"
            ))
            .exits(code);
    }
}

#[test]
fn a_script_presses_a_control_that_is_a_held_key() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "two.board",
        "board two : nano_matrix { remove confirm, remove human_first, remove computer_first }",
    );
    let script =
        "wait 100ms\npress confirm\nwait 300ms\npress confirm\nwait until matrix 0,7 green\n";
    sandbox
        .write("held.play", script)
        .run("run --board two.board --game connect_four --script held.play")
        .exits(0);
}

#[test]
fn test_runs_the_users_own_tests_and_the_firmwares_scripts() {
    let own = "#[test]\nfn mine() { assert_eq!(1 + 1, 2); }\n";
    let sandbox = Sandbox::new();
    sandbox.write(
        "boards.toml",
        "[firmware.four]\nboard = \"nano_matrix\"\ngame = \"connect_four\"\n",
    );
    sandbox
        .write("tests/four.rs", own)
        .write("boards/four.opening.play", OPENING)
        .write("boards/fourteen.play", "not a step");
    let run = sandbox.run("test -- mine").exits(0);
    assert!(
        run.stdout.contains("1 passed") && run.stderr.contains("four.opening.play"),
        "{run:?}"
    );
    assert_eq!(sandbox.read("tests/four.rs"), own);

    sandbox.write("boards/four.play", "wait 100ms\nexpect matrix 7,7 white\n");
    assert!(
        sandbox
            .run("test four -- mine")
            .exits(1)
            .stderr
            .contains("four.play:2")
    );

    sandbox
        .write("boards/four.play", "")
        .write("tests/four.rs", own.replace('2', "3"));
    assert!(
        sandbox
            .run("test -- mine")
            .exits(1)
            .stdout
            .contains("1 failed")
    );
}

#[test]
fn check_reads_the_projects_scripts_without_running_them() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "boards.toml",
        "[firmware.four]\nboard = \"nano_matrix\"\ngame = \"connect_four\"\n",
    );
    sandbox
        .write("boards/four.play", "expect matrix 7,7 white\n")
        .run("check")
        .exits(0);
    sandbox
        .write("boards/four.play", "press confirn\n")
        .write("boards/five.play", "");
    for call in ["check", "check boards/four.play"] {
        assert!(
            sandbox
                .run(call)
                .exits(1)
                .stderr
                .contains("did you mean `confirm`?")
        );
    }
    assert!(
        sandbox
            .run("check boards/five.play")
            .exits(1)
            .stderr
            .contains("belongs to no firmware")
    );
}
