//! Whom the web app answers, and its limits. tests/browser has its pages.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use crate::workdir::{Run, Workdir, interrupt, wait_until};

const ENDLESS: &str =
    "sql/rows?sql=WITH+RECURSIVE+c(n)+AS+(SELECT+1+UNION+ALL+SELECT+n+FROM+c)+SELECT+max(n)+FROM+c";

#[rustfmt::skip]
const CHANGES: [&str; 13] = [
    "upload", "import/start", "samples", "generate/start", "solve", "rate", "subset", "split",
    "rename", "remove", "mark/keep", "edit/save", "play/name",
];

struct Server {
    child: Option<Child>,
    host: String,
    token: String,
}

impl Server {
    fn start(dir: &Workdir, flags: &str) -> Self {
        Self::of(dir.spawn(&format!("serve --no-open {flags}")))
    }

    fn of(mut child: Child) -> Self {
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let ["http:", "", host, token, "\n"] = line.split('/').collect::<Vec<_>>()[..] else {
            panic!("{:#?}", Run::of(child));
        };
        Self { child: Some(child), host: host.to_owned(), token: token.to_owned() }
    }

    fn open(&self, head: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(format!("{head}\r\nConnection: close\r\n\r\n{body}").as_bytes()).unwrap();
        stream
    }

    /// The status, and the whole response.
    fn send(&self, head: &str, body: &str) -> (u16, String) {
        let mut response = String::new();
        self.open(head, body).read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }

    fn head(&self, method: &str, path: &str) -> String {
        format!("{method} /{}/{path} HTTP/1.1\r\nHost: {}", self.token, self.host)
    }

    fn get(&self, path: &str) -> (u16, String) {
        self.send(&self.head("GET", path), "")
    }

    fn post(&self, path: &str, body: &str) -> (u16, String) {
        self.send(&format!("{}\r\nContent-Length: {}", self.head("POST", path), body.len()), body)
    }

    fn stop(mut self) -> Run {
        let child = self.child.take().unwrap();
        interrupt(&child);
        Run::of(child)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.iter_mut().for_each(|child| drop(child.kill()));
    }
}

#[track_caller]
fn expect((status, response): (u16, String), wanted: u16, words: &str) {
    assert!(status == wanted && response.contains(words), "expected {words:?} in {response}");
}

#[test]
fn nothing_is_served_without_the_token_or_to_another_site() {
    let dir = Workdir::with_example();
    let server = Server::start(&dir, "");
    let Server { host, token, .. } = &server;
    assert!(host.starts_with("127.0.0.1:"));
    assert_ne!(*token, Server::start(&dir, "").token);
    expect(server.get(""), 200, "content-security-policy: default-src 'none'; script-src 'self';");

    for path in ["", "app.css", &token[1..], &format!("{token}x/"), &"0".repeat(32)] {
        let (status, response) = server.send(&format!("GET /{path} HTTP/1.1\r\nHost: {host}"), "");
        assert!(status == 403 && !response.contains(token), "{response}");
    }
    let named = |host: &str| server.send(&format!("GET /{token}/ HTTP/1.1\r\nHost: {host}"), "").0;
    let names = ["localhost", "puzzles.invalid", "127.0.0.1.invalid"];
    assert_eq!(names.map(|name| named(&host.replace("127.0.0.1", name))), [200, 403, 403]);
    let from = |origin: &str| {
        server.send(&format!("{}\r\nOrigin: {origin}", server.head("GET", "")), "").0
    };
    let origins = [&format!("http://{host}"), "null", "http://puzzles.invalid", "http://127.0.0.1"];
    assert_eq!(origins.map(from), [200, 403, 403, 403]);
    expect(server.get("solve?name=ex"), 405, "takes POST");
}

#[test]
fn no_request_reaches_a_file() {
    let dir = Workdir::with_example();
    dir.ok("--db other.db generate queens --count 1");
    let server = Server::start(&dir, "");
    for sql in ["ATTACH+'other.db'+AS+o", "VACUUM+INTO+'copy.db'", "SELECT+load_extension('x')"] {
        expect(server.get(&format!("sql/rows?sql={sql}")), 200, r#"class="error""#);
    }
    dir.write("mine.sql", "SELECT 1");
    assert_eq!(server.get("sql?query=mine.sql").0, 400);
    dir.write("dice.txt", "aaeegn\n".repeat(16));
    for (path, field) in [("generate/start", "flag.dice"), ("play/next", "lexicon")] {
        expect(
            server.post(path, &format!("kind=boggle&count=1&{field}=dice.txt")),
            400,
            "dice must be",
        );
    }
    let recipe = "recipe=title='a'%0A[[section]]%0Atitle='b'%0Akind='boggle'%0Acount=1%0Aoptions={dice='dice.txt'}";
    let (status, refusal) = server.post("book/make", recipe);
    let job = || server.get("job/progress?n=0").1;
    wait_until(|| status == 400 || job().contains("ended"));
    assert!((refusal + &job()).contains("found <code>dice.txt</code>"));
    expect(server.get("../puzzles.db"), 404, "no such page");
    let files = dir.files();
    expect(server.post("upload?name=../queens.csv", "n\n8\n"), 303, "import?batch=");
    assert_eq!(dir.files(), files);
    assert!(!files.contains(&"copy.db".to_owned()));
}

#[test]
fn read_only_changes_nothing() {
    let dir = Workdir::with_example();
    let before = std::fs::read(dir.path("puzzles.db")).unwrap();
    let server = Server::start(&dir, "--read-only");
    for path in CHANGES {
        expect(server.post(path, ""), 403, "read-only");
    }
    let page = server.get("game?kind=rockse&id=1").1;
    let act =
        page.split("data-act=\"").nth(1).unwrap().split('"').next().unwrap().replace("&amp;", "&");
    expect(server.post(&act, "do=move&move=(0,1)&revision=0"), 200, "Weight: -2");
    expect(server.get("play"), 200, "game?n=1");
    expect(server.post(&act, "n=1&do=undo&revision=0"), 200, "another tab");
    expect(server.post(&act, "n=1&do=move&move=!end&revision=1"), 200, "Not solved");
    expect(server.post("play/next", "kind=queens&level=easy"), 400, "read-only server makes none");
    expect(server.get("export?name=ex&format=csv"), 200, "result_weight");
    expect(server.get("puzzle?kind=rockse&id=1"), 200, "weight -7");
    server.stop();
    assert_eq!(std::fs::read(dir.path("puzzles.db")).unwrap(), before);
    dir.run("--db none.db serve --read-only --no-open").says(1, &["none.db"]);
}

#[test]
fn a_read_only_file_is_served_as_such() {
    let dir = Workdir::with_example();
    let mut permissions = std::fs::metadata(dir.path("puzzles.db")).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(dir.path("puzzles.db"), permissions).unwrap();
    let server = Server::start(&dir, "");
    expect(server.get("play"), 200, "games last until it stops");
    expect(server.post("solve", "name=ex"), 403, "read-only");
}

#[test]
fn a_condition_stays_inside_its_parentheses() {
    let dir = Workdir::with_example();
    let server = Server::start(&dir, "");
    for filter in ["status=invalid&where=1)+OR+(1", "where=0&bar=1)+OR+(1"] {
        expect(server.get(&format!("set?name=ex&{filter}")), 200, "takes one condition");
        expect(
            server.get(&format!("export?name=ex&format=csv&{filter}")),
            400,
            "takes one condition",
        );
    }
    for condition in ["0+OR+1", "1+--+all"] {
        expect(
            server.get(&format!("set/count?name=ex&status=invalid&where={condition}")),
            200,
            "0 puzzles",
        );
    }
}

#[test]
fn only_the_ids_of_puzzles_are_drawn() {
    let dir = Workdir::with_example();
    dir.ok("generate queens --count 1 --seed 1 --solve");
    let server = Server::start(&dir, "");
    let drawn = |sql: &str| {
        let (_, page) = server.post("sql", &format!("sql={sql}"));
        let address = page.split("/sql?").nth(1).unwrap().lines().next().unwrap().to_owned();
        let (_, rows) = server.get(&format!("sql/rows?{address}"));
        assert!(!rows.contains("class=\"error\""), "{rows}");
        ["rockse", "queens"].map(|kind| rows.contains(&format!("puzzle?kind={kind}")))
    };
    for sql in [
        "SELECT * FROM run",
        "SELECT * FROM puzzle_set",
        "SELECT count(*) AS id FROM queens_position",
        "SELECT run_id AS id FROM queens_result",
        "SELECT id FROM puzzle WHERE kind = 'queens'",
        "SELECT id FROM queens_position UNION ALL SELECT id FROM rockse_result",
    ] {
        assert_eq!(drawn(sql), [false, false], "{sql}");
    }
    assert_eq!(drawn("SELECT id_grille FROM Cases"), [true, false]);
    assert_eq!(
        drawn("WITH a AS (SELECT id AS n FROM queens_result) SELECT * FROM a"),
        [false, true]
    );
    assert_eq!(drawn("SELECT * FROM puzzle"), [true, true]);
    assert_eq!(drawn("SELECT * FROM puzzle_result"), [true, true]);
    assert_eq!(drawn("SELECT id FROM queens_position; SELECT * FROM Grille"), [true, true]);
}

#[test]
fn limits_are_refused_by_name() {
    let dir = Workdir::with_example();
    let server = Server::start(&dir, "");
    let upload = format!("{}\r\nContent-Length: 1000000001", server.head("POST", "upload?name=a"));
    expect(server.send(&upload, ""), 413, "at most 1000 MB");
    expect(server.get(&ENDLESS.replace("max(n)", "n")), 200, "The first 1,000 rows");
    expect(server.get("sql/rows?sql=SELECT+zeroblob(10000001)"), 200, "too big");
    for (columns, bytes) in [(2, 6_000_000), (100, 9_000_000)] {
        let row = vec![format!("zeroblob({bytes})"); columns].join(",");
        expect(server.get(&format!("sql/rows?sql=SELECT+{row}")), 200, "at most 10,000,000 bytes");
    }
    expect(server.get("sql/rows?sql=SELECT+zeroblob(9000000),1,2,3"), 200, "1 row");

    let mut running = Vec::new();
    wait_until(|| {
        running.push(server.open(&server.head("GET", ENDLESS), ""));
        server.get("sql/rows?sql=SELECT+1").0 == 429
    });
    assert_eq!(server.get("").0, 200);
    // A query stops when its browser leaves.
    drop(running);
    wait_until(|| server.get("sql/rows?sql=SELECT+1").0 == 200);
}

#[test]
fn commands_run_beside_a_job_and_ctrl_c_leaves_the_file_whole() {
    let dir = Workdir::with_example();
    let server = Server::start(&dir, "");
    dir.write("big.csv", "n\n21\n").ok("import queens big.csv");
    expect(server.get(""), 200, "set?name=big");
    let job = format!("location: /{}/job?n=", server.token);
    expect(server.post("solve", "name=big&method=count"), 303, &job);
    expect(server.post("solve", "name=ex"), 409, "ne job runs at a time");
    dir.write("small.csv", "n\n4\n").ok("import queens small.csv --solve");
    expect(server.get("set?name=small"), 200, "solved");

    server.stop().says(130, &[]);
    assert_eq!(dir.sql("PRAGMA integrity_check"), ["ok"]);
    assert_eq!(dir.sql("SELECT set_name FROM queens_result"), ["small"]);
    assert!(!dir.path("puzzles.db-wal").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_gets_the_token_in_a_private_file() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    let dir = Workdir::with_example();
    dir.write("xdg-open", "#!/bin/sh\necho \"$@\" > asked\n");
    fs::set_permissions(dir.path("xdg-open"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut program = dir.program(env!("CARGO_BIN_EXE_puzzledb"));
    let server = Server::of(program.arg("serve").env("PATH", dir.path("")).spawn().unwrap());
    wait_until(|| fs::read_to_string(dir.path("asked")).is_ok_and(|it| it.ends_with('\n')));
    let page = dir.read("asked").trim().to_owned();
    assert!(!page.contains(&server.token));
    assert!(
        fs::read_to_string(&page).unwrap().contains(&format!("{}/{}/", server.host, server.token))
    );
    assert_eq!(fs::metadata(&page).unwrap().permissions().mode() & 0o077, 0);
    server.stop();
    assert!(!fs::exists(page).unwrap());
}

#[test]
fn an_unknown_name_in_double_quotes_is_an_error() {
    let dir = Workdir::with_example();
    let server = Server::start(&dir, "");
    expect(server.get("sql/rows?sql=SELECT+%22nosuch%22"), 200, "no such column");
    assert!(server.get("set?name=ex&where=%22nosuch%22+%3E+1").1.contains("no such column"));
}
