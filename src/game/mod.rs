//! A game at the table: one army's losses, setbacks, fate cards and turn.
//!
//! A game is its seed and its moves. Where it stands is worked out from those, so Undo and a saved game need nothing more.
//!
//! ```
//! use vfsheet::game::{Game, Move};
//! use vfsheet::{Document, NoFiles};
//!
//! let list = Document::load("list.vfs", b"MINE\nBRIGADE: Guns\n2 x Field Artillery\n", &NoFiles);
//! let mut game = Game::new(&list, 1815).unwrap();
//! game.make(Move::Loss { unit: 0 }).unwrap();
//! game.make(Move::Loss { unit: 0 }).unwrap();
//!
//! let later = Game::open(&list, &game.saved()).unwrap();
//! assert!(later.position().units[0].shaken);
//! assert_eq!(later.position().brigades[0].setbacks, 1);
//! ```

mod army;
mod deck;
mod position;
mod saved;

pub use army::{Army, Brigade, FateCard, Unit};
pub use deck::Deck;
pub use position::{BrigadeState, Move, Position, UnitState};

use crate::{Document, bounds, wording};

/// One army's game. Every error is a sentence for the player.
#[derive(Clone, Debug)]
pub struct Game {
    army: Army,
    seed: u32,
    moves: Vec<Move>,
    position: Position,
}

impl Game {
    /// Starts a game at turn 1, with the deck shuffled by `seed`.
    ///
    /// # Errors
    ///
    /// The document is not an army list, or not all of it could be read.
    pub fn new(list: &Document, seed: u32) -> Result<Self, String> {
        Self::replayed(Army::new(list)?, seed, Vec::new())
    }

    /// Opens a game from the text that [`Game::saved`] gave.
    ///
    /// # Errors
    ///
    /// The text is cut short, too large, or for another list or another version of this one.
    pub fn open(list: &Document, text: &str) -> Result<Self, String> {
        let army = Army::new(list)?;
        let (seed, moves) = saved::read(text, &army)?;
        Self::replayed(army, seed, moves).map_err(|_| saved::DAMAGED.to_owned())
    }

    fn replayed(army: Army, seed: u32, moves: Vec<Move>) -> Result<Self, String> {
        let mut game = Self { position: Position::new(&army, seed), army, seed, moves: Vec::new() };
        moves.into_iter().try_for_each(|next| game.make(next))?;
        Ok(game)
    }

    /// The game as JSON, which later releases will open.
    pub fn saved(&self) -> String {
        saved::write(&self.army, self.seed, &self.moves)
    }

    /// What does not change during the game.
    pub fn army(&self) -> &Army {
        &self.army
    }

    /// Where it stands.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Makes a move.
    ///
    /// # Errors
    ///
    /// Why it cannot be made. The game is then as it was.
    pub fn make(&mut self, next: Move) -> Result<(), String> {
        if self.moves.len() >= bounds::GAME_MOVES {
            return Err(format!("A game can have {} moves. Start a new one.", wording::thousands(bounds::GAME_MOVES)));
        }
        self.position.make(&self.army, next)?;
        self.moves.push(next);
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) {
        self.moves.pop();
        self.position = Position::new(&self.army, self.seed);
        for &earlier in &self.moves {
            let outcome = self.position.make(&self.army, earlier);
            assert!(outcome.is_ok(), "a move that was made once can be made again");
        }
    }
}
