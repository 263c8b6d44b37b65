//! The exact chances of an attack, a run of volleys and a whole fight. It takes typed queries and gives numbers.

mod attack;
mod dice;
mod fight;
mod series;
mod valour;
mod volley;

pub use attack::{Attack, Blow, Share, Strike, Work};
pub use fight::{Fate, Fight, routing};
pub use series::series;
pub use valour::Valour;
pub use volley::Volley;
