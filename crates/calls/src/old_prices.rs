//! Checks the prices of a run file of format 1, which stored only what each call cost.

use shotclock_core::Result;
use shotclock_core::call::PriceSource;
use shotclock_record::CallLog;
use shotclock_wording::message;

use crate::resources::NamedModel;

/// Asks for the price of any player who was billed more than it would be now, since the cap would not hold it.
/// `models` has a place for each player.
pub fn require_old_prices(log: &CallLog, models: &[Option<NamedModel>]) -> Result<()> {
    let mut excess_usd = vec![0.0; models.len()];
    log.each_call(|call| {
        if let (Some(named), Some(reply), Some(_)) = (&models[call.called], call.reply, call.reserved_usd)
            && let (Some(input), Some(output), Some(billed)) = (reply.input_tokens, reply.output_tokens, reply.cost_usd)
        {
            let today = named.model.price().map_or(0.0, |price| price.cost(input, output));
            excess_usd[call.called] += billed - today * 1.01;
        }
    })?;
    for (named, excess) in models.iter().zip(excess_usd) {
        let source = named.as_ref().and_then(|named| Some(named.model.quote()?.source));
        let is_given = matches!(source, Some(PriceSource::File | PriceSource::Player));
        if let Some(named) = named.as_ref().filter(|_| excess > 0.0 && !is_given) {
            return Err(named.spec.error(message!("old-price-unknown")));
        }
    }
    Ok(())
}
