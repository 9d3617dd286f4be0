use utoipa::ToSchema;

use crate::game::named_enum;

named_enum! {
    /// The color of the deck's backs.
    #[derive(ToSchema)]
    pub enum Color {
        Red = "red",
        Blue = "blue",
        Green = "green",
        Silver = "silver",
    }
}
