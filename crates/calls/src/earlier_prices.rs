//! Works out the prices of a run file of format 1, which stored only what each call cost.

use shotclock_core::Result;
use shotclock_players::{Price, PriceSource, Quote};
use shotclock_record::{CallLog, StoredPrices};

use crate::resources::NamedModel;

/// The prices of the players who were billed at more than `models` would be now, which means that the run was given
/// a price file. `models` has a place for each player.
pub fn earlier_prices(log: &CallLog, models: &[Option<NamedModel>]) -> Result<StoredPrices> {
    let mut bills = vec![Vec::new(); models.len()];
    log.each_call(|call| {
        let bill = call.reply.filter(|_| call.reserved_usd.is_some()).and_then(|reply| {
            Some(Bill {
                input: reply.input_tokens?,
                output: reply.output_tokens?,
                usd: reply.cost_usd?,
            })
        });
        bills[call.called].extend(bill);
    })?;
    let mut prices = StoredPrices::new();
    for (player, bills) in models.iter().zip(bills) {
        let Some(NamedModel { spec, model }) = player else {
            continue;
        };
        let billed: f64 = bills.iter().map(|bill| bill.usd).sum();
        let price = model.price().unwrap_or(Price::new(0.0, 0.0));
        let at_todays_price: f64 = bills.iter().map(|bill| price.cost(bill.input, bill.output)).sum();
        if billed > at_todays_price * 1.01 {
            let quote = Quote {
                price: fit(&bills),
                source: PriceSource::EarlierCalls,
                date: None,
            };
            prices.insert(spec.name.clone(), quote);
        }
    }
    Ok(prices)
}

#[derive(Clone)]
struct Bill {
    input: u32,
    output: u32,
    usd: f64,
}

/// The two rates that give these bills, by least squares. Where the bills cannot tell them apart, one rate is both.
fn fit(bills: &[Bill]) -> Price {
    let input = |bill: &Bill| f64::from(bill.input);
    let output = |bill: &Bill| f64::from(bill.output);
    let cost = |bill: &Bill| bill.usd * 1e6;
    let product = |a: &dyn Fn(&Bill) -> f64, b: &dyn Fn(&Bill) -> f64| bills.iter().map(|x| a(x) * b(x)).sum::<f64>();
    let input_squares = product(&input, &input);
    let output_squares = product(&output, &output);
    let cross = product(&input, &output);
    let determinant = input_squares * output_squares - cross * cross;
    let input_rate = (product(&input, &cost) * output_squares - product(&output, &cost) * cross) / determinant;
    let output_rate = (product(&output, &cost) * input_squares - product(&input, &cost) * cross) / determinant;
    let rounded = |rate: f64| (rate * 1e6).round() / 1e6 + 0.0;
    if determinant > 1e-9 * input_squares * output_squares && rounded(input_rate).min(rounded(output_rate)) >= 0.0 {
        return Price::new(rounded(input_rate), rounded(output_rate));
    }
    let rate = bills.iter().map(cost).sum::<f64>() / bills.iter().map(|bill| input(bill) + output(bill)).sum::<f64>();
    Price::new(rounded(rate), rounded(rate))
}
