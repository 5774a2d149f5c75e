//! The sentences of the verdict, and those around it.

pub(crate) mod agreement;
pub(crate) mod cautions;
pub(crate) mod conditions;
pub(crate) mod explanation;
pub(crate) mod highlights;
pub(crate) mod learned;
pub(crate) mod load;
pub(crate) mod measured;
pub(crate) mod pick;
