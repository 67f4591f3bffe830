//! HTTP: one thread takes requests, and hands each to a thread that may block.

use std::convert::Infallible;
use std::io::Read;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::channel::Channel;
use http_body_util::{BodyExt, Either, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::REFERER;
use hyper::{Method, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use puzzledb::text::is_unsafe;
use puzzledb::{Error, ErrorKind, Monitor, Result, fault};
use tokio::sync::Semaphore;

use super::app::{App, ServedFile};
use super::games::Games;
use super::gate::Gate;
use super::message::{Request, Response, link};
use super::pages::frame;
use super::routes::{Sort, route};
use super::uploads::Upload;
use super::words::told;
use super::{limits, long};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; \
                      form-action 'self'; base-uri 'self'; frame-ancestors 'none'";
/// A worksheet has its style inside it, and no script.
const SHEET_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const HTML: &str = "text/html; charset=utf-8";
const TEXT: &str = "text/plain; charset=utf-8";

type Body = Either<Full<Bytes>, Channel<Bytes, std::io::Error>>;

pub(crate) struct Server {
    listener: TcpListener,
    site: Arc<Site>,
}

struct Site {
    app: Arc<App>,
    gate: Gate,
    heavy: Arc<Semaphore>,
    light: Arc<Semaphore>,
}

impl Server {
    pub(crate) fn bind(path: &Path, port: u16, read_only: bool) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .map_err(|error| fault!(Io, "cannot listen on port {port}: {error}"))?;
        listener.set_nonblocking(true)?;
        let store = ServedFile::open(path, read_only)?;
        let app = App {
            games: Games::new(store.read_only),
            store,
            jobs: Default::default(),
            uploads: Default::default(),
        };
        let [heavy, light] =
            [limits::HEAVY, limits::LIGHT].map(|permits| Arc::new(Semaphore::new(permits)));
        let gate = Gate::new(listener.local_addr()?.port())?;
        Ok(Self { listener, site: Arc::new(Site { app: Arc::new(app), gate, heavy, light }) })
    }

    pub(crate) fn address(&self) -> String {
        self.site.gate.address()
    }

    /// Serves until the monitor is cancelled, and then waits for what is running to stop.
    pub(crate) fn run(self, monitor: &Monitor) -> Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let served = runtime.block_on(accept(self.listener, &self.site, monitor));
        // Dropping the requests cancels them, and dropping the runtime waits for their threads.
        drop(runtime);
        self.site.app.jobs.stop();
        served.and(Err(Error::interrupted()))
    }
}

async fn accept(listener: TcpListener, site: &Arc<Site>, monitor: &Monitor) -> Result<()> {
    const GLANCE: Duration = Duration::from_millis(50);
    let listener = tokio::net::TcpListener::from_std(listener)?;
    let connections = Arc::new(Semaphore::new(limits::CONNECTIONS));
    while !monitor.is_cancelled() {
        let stream = match tokio::time::timeout(GLANCE, listener.accept()).await {
            Ok(Ok((stream, _))) => stream,
            // There may be no descriptor left, for now.
            Ok(Err(_)) => {
                tokio::time::sleep(GLANCE).await;
                continue;
            }
            Err(_) => continue,
        };
        let (Ok(permit), site) = (connections.clone().try_acquire_owned(), site.clone()) else {
            continue;
        };
        stream.set_nodelay(true).ok();
        tokio::spawn(async move {
            let service = hyper::service::service_fn(|request| async {
                Ok::<_, Infallible>(site.serve(request).await)
            });
            let mut http = hyper::server::conn::http1::Builder::new();
            // A connection that fails is the browser's to report.
            http.timer(TokioTimer::new())
                .serve_connection(TokioIo::new(stream), service)
                .await
                .ok();
            drop(permit);
        });
    }
    Ok(())
}

/// Calls a request's work off when nobody waits for it any more.
struct Leash(Monitor);

impl Drop for Leash {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

fn refuse(status: StatusCode, why: impl Into<String>) -> Result<Response> {
    Ok(Response::Refused(status, why.into()))
}

fn failed(error: Error) -> Response {
    let is_users = matches!(error.kind(), ErrorKind::Input | ErrorKind::Usage);
    let status = if is_users { StatusCode::BAD_REQUEST } else { StatusCode::INTERNAL_SERVER_ERROR };
    Response::Refused(status, told(&error))
}

impl Site {
    async fn serve(&self, request: hyper::Request<Incoming>) -> hyper::Response<Body> {
        let (head, body) = request.into_parts();
        let path = match self.gate.admit(head.uri.path(), &head.headers) {
            Ok(path) => path,
            Err(why) => return whole(StatusCode::FORBIDDEN, TEXT, POLICY, format!("{why}\n")),
        };
        // The script asks for parts of pages, and the browser itself for whole ones.
        let is_page = !head.headers.contains_key("x-part");
        let origin = head.headers.get(REFERER).and_then(|referer| referer.to_str().ok());
        let origin = origin.and_then(|it| it.split_once(self.gate.base())).unwrap_or_default().1;
        let answer = async {
            let parameters = long::parameters(head.uri.query().unwrap_or_default().as_bytes())?;
            let request =
                Request { parameters, origin: origin.to_owned(), monitor: Monitor::default() };
            self.answer(&head.method, path, request, body).await
        };
        let page = |status, title: &str, body: &_| {
            whole(status, HTML, POLICY, frame::page(&self.app, self.gate.base(), path, title, body))
        };
        match answer.await.unwrap_or_else(failed) {
            Response::Page(title, body) => page(StatusCode::OK, &title, &body),
            Response::Fragment(markup) => whole(StatusCode::OK, HTML, POLICY, markup.into_string()),
            Response::Done(address) if is_page => redirect(self.gate.base(), &address),
            Response::Done(address) => whole(StatusCode::CREATED, TEXT, POLICY, address),
            Response::Asset(media, content) => whole(StatusCode::OK, media, POLICY, content),
            Response::Sheet(page) => whole(StatusCode::OK, HTML, SHEET_POLICY, page),
            Response::Download(file, name) => download(file, &name),
            Response::Refused(status, why) if is_page => {
                page(status, "Something is wrong", &frame::failure(&why, origin))
            }
            Response::Refused(status, why) => {
                whole(status, HTML, POLICY, frame::error(&why).into_string())
            }
        }
    }

    async fn answer(
        &self,
        method: &Method,
        path: &str,
        mut request: Request,
        body: Incoming,
    ) -> Result<Response> {
        let (sort, handler) = match route(path) {
            Some((sort, handler)) => (sort, Some(handler)),
            None if path == "upload" => (Sort::Change, None),
            None => return refuse(StatusCode::NOT_FOUND, "there is no such page"),
        };
        let is_post = matches!(sort, Sort::Trial | Sort::LongTrial | Sort::Change);
        let wanted = if is_post { Method::POST } else { Method::GET };
        // A form is posted to its page, since it may be too long for an address.
        let is_applied = sort == Sort::Page && method == Method::POST;
        if method != wanted && !is_applied {
            return refuse(StatusCode::METHOD_NOT_ALLOWED, format!("this address takes {wanted}"));
        }
        if sort == Sort::Change && self.app.store.read_only {
            return refuse(StatusCode::FORBIDDEN, "this server is read-only");
        }
        let is_heavy =
            matches!(sort, Sort::Query | Sort::Long | Sort::LongTrial) || handler.is_none();
        let (turns, most) =
            if is_heavy { (&self.heavy, limits::HEAVY) } else { (&self.light, limits::LIGHT) };
        let Ok(turn) = turns.clone().try_acquire_owned() else {
            let why = format!(
                "{most} requests like this one are running, which is the limit; try again when one ends"
            );
            return refuse(StatusCode::TOO_MANY_REQUESTS, why);
        };
        let Some(handler) = handler else { return self.upload(&request, body).await };

        let Ok(Ok(form)) =
            tokio::time::timeout(limits::TIME, Limited::new(body, limits::FORM).collect()).await
        else {
            let why = format!("a form has at most {} MB", limits::FORM / 1_000_000);
            return refuse(StatusCode::PAYLOAD_TOO_LARGE, why);
        };
        request.parameters.extend(long::parameters(&form.to_bytes())?);
        if is_applied {
            return Ok(Response::Done(request.link(path, |_| true, &[])));
        }
        let (app, _leash) = (self.app.clone(), Leash(request.monitor.clone()));
        let work = tokio::task::spawn_blocking(move || (handler(&app, &request), turn).0);
        let is_long = matches!(sort, Sort::Long | Sort::LongTrial);
        let time = if is_long { limits::LONG_TIME } else { limits::TIME };
        match tokio::time::timeout(time, work).await {
            Ok(Ok(response)) => response,
            Ok(Err(_)) => refuse(
                StatusCode::INTERNAL_SERVER_ERROR,
                "puzzledb has a bug; the terminal that runs it says where",
            ),
            Err(_) => refuse(
                StatusCode::SERVICE_UNAVAILABLE,
                format!(
                    "this was stopped after {} s, which is the limit; the command line has none",
                    time.as_secs()
                ),
            ),
        }
    }

    /// Keeps the body as a file of a batch.
    async fn upload(&self, request: &Request, mut body: Incoming) -> Result<Response> {
        let (batch, mut upload) = (request.parsed("batch")?, Upload::new(request.get("name"))?);
        let room = self.app.uploads.room(batch);
        loop {
            if upload.bytes() + hyper::body::Body::size_hint(&body).lower() > room {
                let limit = limits::UPLOADS / 1_000_000;
                let why =
                    format!("uploads have at most {limit} MB; `puzzledb import` takes any size");
                return refuse(StatusCode::PAYLOAD_TOO_LARGE, why);
            }
            let Some(frame) =
                tokio::time::timeout(limits::TIME, body.frame()).await.map_err(Error::input)?
            else {
                break;
            };
            upload.append(&frame.map_err(Error::input)?.into_data().unwrap_or_default())?;
        }
        Ok(Response::Done(link("import", &[("batch", &self.app.uploads.add(batch, upload)?)])))
    }
}

fn head(status: StatusCode, media: &str, policy: &str) -> hyper::http::response::Builder {
    let headers = [
        ("content-type", media),
        ("content-security-policy", policy),
        ("x-content-type-options", "nosniff"),
        ("referrer-policy", "same-origin"),
        ("cross-origin-resource-policy", "same-origin"),
        ("cache-control", "no-store"),
    ];
    headers.into_iter().fold(hyper::Response::builder().status(status), |head, (name, value)| {
        head.header(name, value)
    })
}

fn whole(status: StatusCode, media: &str, policy: &str, content: String) -> hyper::Response<Body> {
    head(status, media, policy)
        .body(Either::Left(Full::new(content.into())))
        .expect("the headers are ASCII")
}

/// Sends the browser on, after a form that was sent before the script had come.
fn redirect(base: &str, address: &str) -> hyper::Response<Body> {
    head(StatusCode::SEE_OTHER, HTML, POLICY)
        .header("location", format!("{base}{address}"))
        .body(Either::Left(Full::default()))
        .expect("the headers are ASCII")
}

fn download(mut file: std::fs::File, name: &str) -> hyper::Response<Body> {
    let (mut sender, body) = Channel::new(2);
    let name = name.replace(|c: char| is_unsafe(c) || r#"/\:*?"<>|"#.contains(c), "_");
    let name =
        String::from_iter(form_urlencoded::byte_serialize(name.as_bytes())).replace('+', "%20");
    let head = head(StatusCode::OK, "application/octet-stream", POLICY)
        .header("content-disposition", format!("attachment; filename*=UTF-8''{name}"));
    tokio::spawn(async move {
        loop {
            let mut chunk = Vec::new();
            match (&mut file).take(1 << 18).read_to_end(&mut chunk) {
                Ok(0) => return,
                Ok(_) if sender.send_data(chunk.into()).await.is_ok() => {}
                Ok(_) => return,
                Err(error) => return sender.abort(error),
            }
        }
    });
    head.body(Either::Right(body)).expect("the headers are ASCII")
}
