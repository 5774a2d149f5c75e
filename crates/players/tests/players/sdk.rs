//! Sends requests to a mock, for `scripts/sdk/agreement.py` to repeat through the official SDKs.

use std::env;
use std::process::Command;

use crate::support::*;

#[tokio::test]
#[ignore = "needs the SDKs: run scripts/sdk/check.sh"]
async fn requests_agree_with_the_official_sdks() {
    let mock = Mock::start(Config {
        key: Some(KEY.into()),
        ..Config::default()
    });
    let tuned = |player: String| player + ",effort=low,max_tokens=4000";
    let players = [
        tuned(mock.player("openai:gpt-6-luna")),
        tuned(format!(
            "azure:mine,url={}/openai/deployments/mine?api-version=2024-10-21",
            mock.url()
        )),
        tuned(mock.player("anthropic:claude-haiku-5-5")),
        tuned(mock.player("gemini:gemini-3.6-flash")),
        mock.player("jev:jev-latest"),
        mock.player("decisions:gpt-6-luna"),
    ];
    for player in players {
        let kind = player.split(':').next().unwrap();
        let model = model(&format!("{player},key_env=MY_KEY,header.x-kind={kind}"));
        for ask in [ask_of_every_kind(), playbook(1)] {
            assert_eq!(decide(&model, &ask).await.note, None);
        }
        if player.contains("effort=") {
            let looking = crate::support::model(&format!("{player},key_env=MY_KEY,header.x-kind={kind},observe=image"));
            assert_eq!(decide(&looking, &crate::pictures::dash_ask()).await.note, None);
        }
    }
    for player in crate::logged::PLAYERS {
        let kind = player.split(':').next().unwrap();
        let model = model(&format!(
            "{},key_env=MY_KEY,header.x-kind=logged-{kind}",
            mock.player(player)
        ));
        assert_eq!(decide(&model, &crate::logged::ask(json!({}))).await.note, None);
    }
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/sdk/agreement.py");
    let python = env::var("SDK_PYTHON").expect("scripts/sdk/check.sh sets SDK_PYTHON");
    // With no environment, no proxy or base-URL variable can send the SDKs anywhere but the mock.
    assert!(
        Command::new(python)
            .env_clear()
            .args([script, &mock.url(), KEY])
            .status()
            .unwrap()
            .success()
    );
}
