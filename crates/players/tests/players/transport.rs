//! One attempt: its bounds, and whose fault it is when it fails.

use std::time::Duration;

use shotclock_players::Delivery;

use crate::support::*;

#[tokio::test]
async fn a_huge_or_endless_reply_is_cut_off_and_not_kept() {
    for reply in [Canned::Huge(100 << 20), Canned::Endless] {
        let mock = replying(reply);
        let model = model(&mock.player(CHATS[0]));
        let Attempted { response, receipt } = attempt(&model).await;
        assert_eq!(
            (response.delivery, receipt.fault, receipt.cost_usd),
            (Delivery::Oversized, None, None)
        );
        assert!(response.body.len() <= 4000);
        assert_fails(&decide(&model, &small_ask()).await, Failure::Truncated, &["2 MiB"]);
    }
}

#[tokio::test]
async fn a_timeout_is_the_models_and_lasts_exactly_the_timeout() {
    for reply in [Canned::Hang, Canned::Trickle] {
        let decision = decision_on("jev:jev-latest,timeout=80ms", &small_ask(), reply).await;
        assert_eq!(
            (decision.input, decision.latency),
            (Input::Failed(Failure::Timeout), Duration::from_millis(80))
        );
    }
}

#[tokio::test]
async fn a_broken_connection_may_be_billed_and_one_never_made_is_not() {
    let mock = replying(Canned::Reset);
    let Attempted { response, receipt } = attempt(&model(&mock.player(CHATS[0]))).await;
    assert_eq!((response.delivery, receipt.cost_usd), (Delivery::Dropped, None));
    assert!(matches!(receipt.fault, Some(Fault::Passing { throttled: false, .. })));

    // Bound and not listening, so that nobody else can have the port.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let Attempted { response, receipt } = attempt(&model(&format!(
        "{},url=http://{}",
        CHATS[0],
        socket.local_addr().unwrap()
    )))
    .await;
    assert_eq!(
        (response.delivery, receipt.cost_usd),
        (Delivery::Unreachable, Some(0.0))
    );
    assert!(
        matches!(receipt.fault, Some(Fault::Passing { reason, .. }) if reason.to_string().contains("is the server running"))
    );
}

#[tokio::test]
async fn the_servers_hint_is_passed_on() {
    for (header, value, seconds) in [
        ("retry-after-ms", "1500", Some(1.5)),
        ("retry-after", "7", Some(7.0)),
        ("retry-after", "-1", None),
    ] {
        let mock = replying(Canned::Raw {
            status: 503,
            headers: vec![(header.into(), value.into())],
            body: "".into(),
        });
        let fault = attempt(&model(&mock.player(CHATS[1]))).await.receipt.fault;
        let wait = seconds.map(Duration::from_secs_f64);
        assert_eq!(
            fault,
            Some(Fault::Passing {
                reason: shotclock_wording::Message::verbatim("HTTP 503"),
                wait,
                throttled: false
            })
        );
    }
}

#[tokio::test]
async fn latency_covers_the_servers_time_and_the_body_has_a_length() {
    let mock = Mock::start(Config {
        latency: Duration::from_millis(30),
        ..Config::default()
    });
    let model = model(&mock.player(CHATS[0]));
    // Spawning shows that the futures are `Send`.
    let decision = tokio::spawn(async move { decide(&model, &small_ask()).await })
        .await
        .unwrap();
    let request = &mock.log()[0];
    assert!(decision.latency >= request.service_time && request.service_time >= Duration::from_millis(30));
    assert_eq!(request.headers["content-length"], request.body.len().to_string());
}

#[tokio::test]
async fn a_slow_handshake_is_neither_latency_nor_a_timeout() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let model = model(&format!(
        "openai:m,timeout=20ms,url=https://{}",
        listener.local_addr().unwrap()
    ));
    let stall = async {
        let _connection = listener.accept().await.unwrap();
        tokio::time::sleep(Duration::from_millis(100)).await;
    };
    let (Attempted { response, .. }, ()) = tokio::join!(attempt(&model), stall);
    assert_eq!(
        (response.delivery, response.latency),
        (Delivery::Unreachable, Duration::ZERO)
    );
}

/// Runs another test again, with a mock as the proxy for everything.
#[test]
fn loopback_never_goes_through_a_proxy() {
    let proxy = Mock::start(Config::default());
    let mut test = std::process::Command::new(std::env::current_exe().unwrap());
    let output = test
        .arg("case_09")
        .env_clear()
        .env("ALL_PROXY", proxy.url())
        .output()
        .unwrap();
    assert_says(&String::from_utf8_lossy(&output.stdout), &["ok. 1 passed"]);
    assert!(proxy.log().is_empty());
}
