//! The asks in words. They give facts and no advice, and are short because users pay by the token.

use serde_json::{Value, json};
use shotclock_core::{Ask, Question, QuestionKind, QuestionTable, Rng, Row, Tick};

use super::approach::BULGE;
use super::flight::{Body, Exit};
use super::menu::{
    Aim, CONTACTS, HORIZON, Menu, Move, OPTIONS, POWERS, QUESTIONS, READY_IDS, READY_SPOTS, SPEEDS, scatter, spell,
};
use super::motor::RETURN_SPEED;
use super::physics::Rink;
use super::playbook::SITUATIONS;
use super::side::Side;
use super::table::*;
use super::vector::Vector;

/// How a match stands, for the seat that is asked.
pub struct MatchStanding {
    pub score: u32,
    pub opponent_score: u32,
    pub goals_to_win: u32,
    pub ready: Vector,
}

/// Makes the ask for a puck that has just entered the half. `rink` is seen from that end.
pub fn shot(rink: &Rink, menu: &Menu, standing: &MatchStanding, delay: Tick, rng: &mut Rng) -> Ask {
    let after = (menu.stay.seconds * 1000.0 + 0.5) as u32;
    let state = json!({
        "score": {"you": standing.score, "opponent": standing.opponent_score},
        "puck": body(rink.puck()),
        "your_mallet": body(rink.mallets[0]),
        "your_ready_spot": pair(standing.ready),
        "opponent_mallet": body(rink.mallets[1]),
        "answer_takes_effect_in_ms": millis(delay),
        "puck_if_untouched": match menu.stay.exit {
            Exit::Goal => format!("enters your goal in {after} ms"),
            Exit::CentreLine => format!("leaves your half in {after} ms"),
            Exit::Lingers => format!("is still in your half in {after} ms"),
        },
    });
    let contacts = menu.contacts.map(|contact| {
        let Body { position, velocity } = contact.puck;
        format!(
            "in {} ms at {}, velocity {}",
            millis(contact.tick - rink.tick),
            pair(position),
            pair(velocity)
        )
    });
    let brief = format!(
        "{} The puck has just entered your half, and you choose one hit. Until your answer takes effect, your mallet \
         heads for its ready spot. Times count from now.",
        rules(standing)
    );
    Ask {
        brief,
        state,
        questions: five_questions(contacts, rng),
        ..Ask::default()
    }
}

pub fn playbook(standing: &MatchStanding, rng: &mut Rng) -> Ask {
    let brief = format!(
        "{} Before the match, choose a ready spot and one hit for each situation. A hit for an incoming puck is played \
         only when your live answer cannot be used. A hit for a lingering puck is played once the puck has been in \
         your half for {} s.",
        rules(standing),
        HORIZON / TICK_RATE
    );
    let spots = READY_IDS
        .into_iter()
        .zip(READY_SPOTS.map(|spot| format!("at {}", pair(spot))));
    let ready = Question::new(
        "ready",
        QuestionKind::Choice,
        "Where does your mallet wait between hits?",
        spots,
    );
    let contacts =
        std::array::from_fn(|index| format!("{}/{} through the puck's time in your half", index + 1, CONTACTS + 1));
    let rows = SITUATIONS
        .iter()
        .map(|row| Row {
            id: row.id.to_owned(),
            text: row.text.to_owned(),
        })
        .collect();
    Ask {
        brief,
        state: json!({"longest_time_ahead_ms": millis(HORIZON)}),
        questions: vec![ready.shuffled(rng)],
        table: Some(QuestionTable {
            rows,
            columns: five_questions(contacts, rng),
        }),
        ..Ask::default()
    }
}

/// Makes the ask for a coach's new playbook, after a goal.
pub fn revision(standing: &MatchStanding, side: &Side, rng: &mut Rng) -> Ask {
    let mut ask = playbook(standing, rng);
    ask.brief += " You are the coach, and the match is under way: revise the playbook. Your player is shown your hit for \
                  each incoming puck.";
    let rows = SITUATIONS
        .iter()
        .filter_map(|row| Some((row.id.to_owned(), ids(side.playbook.get(row.situation)?).into())));
    ask.state["score"] = json!({"you": standing.score, "opponent": standing.opponent_score});
    ask.state["goals_conceded_in"] = side
        .conceded_in
        .iter()
        .map(|&situation| SITUATIONS[situation as usize].id)
        .collect();
    ask.state["your_ready_spot"] = pair(standing.ready);
    ask.state["your_playbook"] = Value::Object(rows.collect());
    ask
}

pub fn ids(chosen: Move) -> String {
    spell(&chosen.picks()).unwrap_or_default().replace('+', " ")
}

fn rules(standing: &MatchStanding) -> String {
    format!(
        "You play air hockey, first to {}. Positions are [x,y] in px and velocities in px/s. The table runs from \
         x=-{HALF_WIDTH} (your left) to {HALF_WIDTH}, and from y=-{HALF_LENGTH} (your goal) to {HALF_LENGTH} (the \
         opponent's). Goals span x=-{HALF_MOUTH} to {HALF_MOUTH}. The puck has radius {PUCK_RADIUS} and top speed \
         {PUCK_TOP_SPEED}; it keeps {WALL_BOUNCE} of its speed off a wall and {RESTITUTION} off a mallet. A mallet has \
         radius {MALLET_RADIUS}, stays in its own half, accelerates at {MALLET_ACCELERATION} px/s^2 and returns to its \
         ready spot at {RETURN_SPEED}. For a hit it moves behind the puck, winds up if there is time, and swings.",
        standing.goals_to_win
    )
}

fn five_questions(contacts: [String; CONTACTS], rng: &mut Rng) -> Vec<Question> {
    use QuestionKind::{Choice, Score};
    let question = |index: usize, kind, text, options: &[String]| {
        Question::new(
            QUESTIONS[index],
            kind,
            text,
            OPTIONS[index].iter().copied().zip(options),
        )
    };
    let aims = Aim::ALL.map(|aim| aim_text(aim).to_owned());
    let curve = |side| format!("a curve that bulges {BULGE} px to the {side}");
    let paths = ["a straight line".to_owned(), curve("left"), curve("right")];
    let level = |speed: f64| format!("{speed} px/s");
    let powers: Vec<String> = (0..)
        .zip(POWERS)
        .map(|(power, speed)| {
            let degrees = libm::atan(scatter(power)).to_degrees();
            format!("{}; the shot strays by up to {degrees:.0} deg", level(speed))
        })
        .collect();
    vec![
        question(0, Choice, "When and where does your mallet hit the puck?", &contacts),
        question(1, Choice, "Where do you send the puck?", &aims).shuffled(rng),
        question(
            2,
            Choice,
            "Which way does your mallet travel to its wind-up spot?",
            &paths,
        )
        .shuffled(rng),
        question(
            3,
            Score,
            "How fast does your mallet travel to its wind-up spot?",
            &SPEEDS.map(level),
        ),
        question(4, Score, "How fast may your mallet swing at the puck?", &powers),
    ]
}

fn aim_text(aim: Aim) -> &'static str {
    match aim {
        Aim::GoalLeft => "the left corner of the opponent's goal",
        Aim::GoalCenter => "the middle of the opponent's goal",
        Aim::GoalRight => "the right corner of the opponent's goal",
        Aim::BankLeft => "off the left wall at the opponent's goal",
        Aim::BankRight => "off the right wall at the opponent's goal",
        Aim::Clear => "a side wall near the far end, away from the opponent's mallet",
        Aim::Away => "the corner of the opponent's goal away from their mallet",
    }
}

fn body(body: Body) -> Value {
    json!({"at": pair(body.position), "velocity": pair(body.velocity)})
}

fn pair(vector: Vector) -> Value {
    json!([libm::round(vector.x) as i32, libm::round(vector.y) as i32])
}

fn millis(ticks: Tick) -> u64 {
    (u64::from(ticks) * 1000 + u64::from(TICK_RATE / 2)) / u64::from(TICK_RATE)
}
