use serde::Serialize;
use utoipa::ToSchema;

/// A dealer's mistake. The round always goes on, and the bets on the five areas always stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum DealerError {
    DealtBeforeInsuranceClosed,
    BetsNotPlaced,
    StakeOnWrongSide,
    InsuranceOnWrongSide,
    MisdealNotFixed,
    ThirdCardOnWrongSide,
}

impl DealerError {
    pub const NAMES: [(&str, Self); 6] = [
        ("dealt_before_insurance_closed", Self::DealtBeforeInsuranceClosed),
        ("bets_not_placed", Self::BetsNotPlaced),
        ("stake_on_wrong_side", Self::StakeOnWrongSide),
        ("insurance_on_wrong_side", Self::InsuranceOnWrongSide),
        ("misdeal_not_fixed", Self::MisdealNotFixed),
        ("third_card_on_wrong_side", Self::ThirdCardOnWrongSide),
    ];

    pub(super) fn voids_insurance(self) -> bool {
        self == Self::MisdealNotFixed
    }
}
