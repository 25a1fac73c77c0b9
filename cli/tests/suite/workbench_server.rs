//! What `boardsmith play` refuses: wrong calls, other sites and bad requests.

use crate::sandbox::Sandbox;
use crate::served::Served;

/// A server that has nothing to compile.
fn serve(folder: &Sandbox) -> Served {
    folder.write("broken.board", "board broken : arduino_uno {");
    Served::start(folder.command("play --board broken.board --game memo"))
}

#[test]
fn only_its_own_page_is_answered_and_no_request_upsets_it() {
    let folder = Sandbox::new();
    let served = serve(&folder);
    let (host, json) = (served.host(), "Content-Type: application/json\r\n");
    let get =
        |path: &str, headers: &str| format!("GET {path} HTTP/1.1\r\nHost: {host}\r\n{headers}\r\n");
    let post = |headers: &str, body: &str| {
        format!(
            "POST /actions HTTP/1.1\r\nHost: {host}\r\n{headers}Content-Length: {}\r\n\r\n{body}",
            body.len()
        )
    };
    let cases = [
        (200, get("/", "").replace("127.0.0.1", "localhost")),
        (
            200,
            get(
                "/",
                "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: document\r\n",
            ),
        ),
        (
            200,
            post(
                &format!("{json}Origin: http://{host}\r\n"),
                r#"[{"on":"key","part":99,"key":9,"down":true}]"#,
            ),
        ),
        (403, get("/", "").replace("127.0.0.1", "other.example")),
        (403, get("/", "").replace(host, "127.0.0.1")),
        (403, "GET / HTTP/1.0\r\n\r\n".into()),
        (403, get("/news", "Origin: http://other.example\r\n")),
        (
            403,
            get("/news", &format!("Origin: http://{host}.other.example\r\n")),
        ),
        (403, get("/recording", "Sec-Fetch-Site: same-site\r\n")),
        (403, post(&format!("{json}Origin: null\r\n"), "[]")),
        (415, post("Content-Type: text/plain\r\n", "[]")),
        (404, get("/../broken.board", "")),
        (404, get("/game", "")),
        (409, get("/recording", "")),
        (400, get("/", "Host: other.example\r\n")),
        (400, get("/", "Content-Length: -1\r\n")),
        (400, get("/", "Content-Length: 10\r\n")),
        (400, post(json, r#"[{"on":"knob","part":-1}]"#)),
        (400, post(json, &"[".repeat(60_000))),
        (400, "\0\u{ff}\r\n\r\n".into()),
        (400, String::new()),
        (411, get("/", "Transfer-Encoding: chunked\r\n")),
        (413, get("/", "Content-Length: 99999999999999\r\n")),
        (413, post(json, &" ".repeat(100_000))),
        (431, get(&"/a".repeat(40_000), "")),
        (431, get("/", &"A: b\r\n".repeat(100))),
        (200, get("/main.js?again", "")),
    ];
    for (status, request) in cases {
        let answer = served.ask(request.as_bytes());
        assert!(
            answer.starts_with(&format!("HTTP/1.1 {status} ")),
            "{request:.200}\n{answer:.200}"
        );
        assert!(answer.contains("Content-Security-Policy: default-src 'none';"));
    }
}

#[test]
fn a_taken_port_or_a_wrong_call_ends_the_command() {
    let folder = Sandbox::new();
    let served = serve(&folder);
    let port = served.host().rsplit(':').next().unwrap();
    let taken = folder
        .run(&format!(
            "play --board broken.board --game memo --no-open --port {port}"
        ))
        .exits(1);
    assert!(
        taken
            .stderr
            .contains(&format!("cannot listen on port {port}")),
        "{}",
        taken.stderr
    );
    let unknown = folder
        .run("play --board nano_matrix --game memmo --no-open")
        .exits(1);
    assert!(
        unknown.stderr.contains("no game named `memmo`"),
        "{}",
        unknown.stderr
    );
    folder.run("play --no-open").exits(2);
}
