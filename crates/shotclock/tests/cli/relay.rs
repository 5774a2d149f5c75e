//! A loopback server in front of the mock, with which a test can change or hold up the mock's good replies.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;

use serde_json::Value;
use shotclock_mock::{Config, Mock};

pub struct Relay {
    pub mock: Mock,
    url: String,
}

impl Relay {
    /// `intercept` gets each request and its reply, on a thread of their own. It runs on if the client has gone.
    /// If it gives the reply a `status`, that is the HTTP status, and 0 drops the connection.
    pub fn start(config: Config, intercept: impl Fn(&Value, &mut Value) + Send + Sync + 'static) -> Self {
        let mock = Mock::start(config);
        let upstream = mock.url().replace("http://", "");
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let intercept = Arc::new(intercept);
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let upstream = upstream.clone();
                let intercept = intercept.clone();
                thread::spawn(move || relay(client, &upstream, &*intercept));
            }
        });
        Self { mock, url }
    }

    /// A player such as `openai:gpt-6-luna`, with the `url=` that points it here.
    pub fn player(&self, player: &str) -> String {
        self.mock.player(player).replace(&self.mock.url(), &self.url)
    }
}

fn relay(mut client: TcpStream, upstream: &str, intercept: &dyn Fn(&Value, &mut Value)) -> io::Result<()> {
    let (head, request) = read_message(&client)?;
    let mut server = TcpStream::connect(upstream)?;
    server.write_all(format!("{head}\r\n{request}").as_bytes())?;
    let (head, mut reply) = read_message(&server)?;
    let mut status = head.lines().next().unwrap_or_default().to_owned();
    if status.contains("200") {
        let mut json: Value = serde_json::from_str(&reply)?;
        intercept(&serde_json::from_str(&request)?, &mut json);
        match json["status"].as_u64() {
            Some(0) => return Ok(()),
            Some(code) => status = format!("HTTP/1.1 {code} Chosen"),
            None => {}
        }
        reply = json.to_string();
    }
    client.write_all(
        format!(
            "{status}\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{reply}",
            reply.len()
        )
        .as_bytes(),
    )
}

fn read_message(stream: &TcpStream) -> io::Result<(String, String)> {
    let mut reader = BufReader::new(stream);
    let mut head = String::new();
    for line in reader
        .by_ref()
        .lines()
        .map_while(Result::ok)
        .take_while(|line| !line.is_empty())
    {
        head += &format!("{line}\r\n");
    }
    let length = head
        .lines()
        .find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.ok_or(io::ErrorKind::UnexpectedEof)?];
    reader.read_exact(&mut body)?;
    Ok((head, String::from_utf8_lossy(&body).into_owned()))
}
