//! A made-up embedding model that is only a table of vectors, and a loopback server that offers it as the hub would.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

const WIDTH: usize = 4;

/// Every third word has the same vector. `output` names the model's output.
pub fn write_model(folder: &Path, words: &[String], output: &str) {
    let tokens = ["[UNK]", "[CLS]", "[SEP]"]
        .map(String::from)
        .into_iter()
        .chain(words.iter().cloned());
    let vocabulary: Map<String, Value> = tokens.zip(0..).map(|(token, id)| (token, json!(id))).collect();
    let axis = |token: usize| token.checked_sub(3).map_or(WIDTH - 1, |word| word % 3);
    let table =
        (0..vocabulary.len() * WIDTH).flat_map(|cell| f32::from(cell % WIDTH == axis(cell / WIDTH)).to_le_bytes());
    let table = [
        number(1, vocabulary.len()),
        number(1, WIDTH),
        number(2, 1),
        field(8, "table"),
        field(9, Vec::from_iter(table)),
    ];
    let node = [
        field(1, "table"),
        field(1, "input_ids"),
        field(2, output),
        field(4, "Gather"),
    ];
    let graph = [
        field(1, node.concat()),
        field(5, table.concat()),
        field(11, field(1, "input_ids")),
        field(12, field(1, output)),
    ];
    let model = [number(1, 8), field(7, graph.concat()), field(8, number(2, 14))];
    let tokenizer = json!({
        "version": "1.0", "truncation": null, "padding": null, "added_tokens": [], "normalizer": null, "decoder": null,
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100, "vocab": vocabulary},
    });
    fs::create_dir_all(folder.join("onnx")).unwrap();
    fs::write(folder.join("onnx/model.onnx"), model.concat()).unwrap();
    fs::write(folder.join("config.json"), "{}").unwrap();
    fs::write(folder.join("tokenizer.json"), tokenizer.to_string()).unwrap();
}

fn varint(value: usize) -> Vec<u8> {
    if value < 128 {
        vec![value as u8]
    } else {
        [vec![value as u8 | 128], varint(value >> 7)].concat()
    }
}

/// A field of a Protocol Buffers message that holds a whole number.
fn number(tag: usize, value: usize) -> Vec<u8> {
    [varint(tag << 3), varint(value)].concat()
}

/// One that holds text, bytes or another message.
fn field(tag: usize, bytes: impl AsRef<[u8]>) -> Vec<u8> {
    [&varint(tag << 3 | 2), &varint(bytes.as_ref().len()), bytes.as_ref()].concat()
}

/// Returns the address of a server that has the files in `folder` under this model's name.
pub fn hub(folder: PathBuf, name: &str, commit: &str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let (prefix, commit) = (format!("/{name}/resolve/main/"), commit.to_owned());
    std::thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let head: Vec<String> = BufReader::new(&client)
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty())
                .collect();
            let (method, target) = head[0].split_once(' ').unwrap();
            let file = target
                .strip_prefix(&prefix)
                .and_then(|rest| fs::read(folder.join(rest.split(' ').next()?)).ok());
            let (status, body) = file.map_or((404, Vec::new()), |body| (200, body));
            // A file's contents may come from another server, which knows no commit.
            let (commit, body) = if method == "HEAD" {
                (&*commit, Vec::new())
            } else {
                ("", body)
            };
            let head = format!(
                "HTTP/1.1 {status} \r\nconnection: close\r\nx-repo-commit: {commit}\r\ncontent-length: {}\r\n\r\n",
                body.len()
            );
            let _ = client.write_all(&[head.as_bytes(), &body].concat());
        }
    });
    address
}
