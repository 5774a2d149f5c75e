//! `observe=image`.

use shotclock_core::{Channel, Cue};
use shotclock_games::dash;

use crate::support::*;

pub fn dash_ask() -> Ask {
    let game = (dash::RULES.start)(&dash::RULES.defaults(), 1);
    game.ask(&Cue {
        seat: 0,
        channel: Channel::Move,
        number: 1,
        tick: 0,
        delay: 18,
    })
}

#[tokio::test]
async fn the_picture_replaces_the_geometry_and_nothing_else() {
    for player in [
        "anthropic:claude-haiku-4-5",
        "gemini:gemini-3.6-flash",
        "openai:gpt-6-luna",
    ] {
        let mock = Mock::start(Config::default());
        for observe in ["state", "Image"] {
            let model = model(&format!("{},observe={observe}", mock.player(player)));
            assert_eq!(decide(&model, &dash_ask()).await.note, None);
        }
        let has = |words| [0, 1].map(|call| mock.log()[call].body.contains(words));
        assert_eq!(
            [has("image/png"), has("width"), has("is_grounded")],
            [[false, true], [true, false], [true, false]]
        );
        assert_eq!([has("You steer a runner"), has("answer_delay_ticks")], [[true; 2]; 2]);
    }
}

#[test]
fn the_worst_cost_covers_the_dearest_count_of_an_image() {
    let model = model("openai:gpt-4o-mini,url=http://127.0.0.1:1/v1,price_in=1,price_out=0,observe=image");
    let request = model.requests(&dash_ask()).unwrap().remove(0);
    assert!(model.worst_cost(&request).unwrap() * 1e6 > (2833 + 8 * 5667 + request.text_bytes()) as f64);
    assert!((1000..30_000).contains(&request.image_bytes), "{}", request.image_bytes);
}
