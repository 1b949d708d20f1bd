//! A game's rules, and the plan that they are compiled to once.

use crate::Result;
use crate::cards::{self, category, *};
use crate::error::require;
use crate::evaluate::{Windows, style_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    High,
    AceToFive,
    DeuceToSeven,
    HighLow,
}

/// Which of a player's cards set that player's wild rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lowest {
    Hand,
    Hole,
}

/// The fields of Python's `Game`, with places counted from 0 and ranks from the two.
#[derive(Clone, Debug)]
pub struct Rules {
    pub deck: Deck,
    pub wild: [bool; KINDS],
    pub hand_size: usize,
    pub board_size: usize,
    pub use_hole: Option<usize>,
    pub cards_played: usize,
    pub ranking: Ranking,
    /// The categories, lowest first.
    pub order: [usize; category::COUNT],
    pub double_ace_flush: bool,
    pub natural_wins: bool,
    pub ace_below: usize,
    pub face_up: Vec<usize>,
    pub wild_lowest: Option<Lowest>,
    pub wild_board: Option<usize>,
    pub follow: Option<usize>,
    pub extra_card: Option<usize>,
}

impl Default for Rules {
    /// Five cards from one deck.
    fn default() -> Self {
        Rules {
            deck: std::array::from_fn(|card| (card < 52) as u16),
            wild: [false; KINDS],
            hand_size: 5,
            board_size: 0,
            use_hole: None,
            cards_played: 5,
            ranking: Ranking::High,
            order: std::array::from_fn(|category| category),
            double_ace_flush: false,
            natural_wins: false,
            ace_below: 0,
            face_up: Vec::new(),
            wild_lowest: None,
            wild_board: None,
            follow: None,
            extra_card: None,
        }
    }
}

impl Rules {
    /// Python words these for users. This keeps the engine sound whoever calls it.
    fn check(&self) -> Result<()> {
        require!(cards::size(&self.deck) <= MOST_CARDS, "The deck has over {MOST_CARDS} cards.");
        let extras = self.extra_card.map_or(0, |_| self.face_up.len());
        let held = self.hand_size.saturating_add(self.board_size).saturating_add(extras);
        require!(self.hand_size > 0 && held <= MOST_HELD, "A hand holds 1 to {MOST_HELD} cards.");
        require!((3..=5).contains(&self.cards_played), "cards_played must be from 3 to 5.");
        require!(
            self.ranking == Ranking::High || self.cards_played == 5,
            "Lows are played with five cards."
        );
        require!(
            self.use_hole.is_none_or(|own| (1..=self.cards_played).contains(&own)),
            "use_hole must be from 1 to cards_played."
        );
        require!(
            (0..category::COUNT).all(|category| self.order.contains(&category)),
            "order must hold each category once."
        );
        require!(
            self.ace_below <= 7 && self.deck[..4 * self.ace_below].iter().all(|&n| n == 0),
            "ace_below needs a deck with no lower cards."
        );
        require!(
            self.face_up.is_sorted_by(|a, b| a < b)
                && self.face_up.iter().all(|&place| place < self.hand_size),
            "face_up must list places in the hand, in order."
        );
        require!(
            self.wild_board.is_none_or(|place| place < self.board_size),
            "wild_board must be a place on the board."
        );
        require!(
            self.follow.max(self.extra_card).is_none_or(|rank| rank <= ACE),
            "follow and extra_card must be ranks."
        );
        require!(!self.wild[BUG as usize], "A bug cannot be wild.");
        Ok(())
    }
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub(crate) rules: Rules,
    /// What is dealt for each card. Wilds keep their printed face where the deal reads ranks.
    pub(crate) faces: [Face; KINDS],
    /// Each category's place in the order, in the high nibble, as it stands in a cell.
    pub(crate) strength: [u8; category::COUNT],
    /// The same, by twice the size of the largest group, plus one if a second group plays.
    pub(crate) group_strength: [u8; 16],
    /// By the low nibble of a face: the suit bits in which that rank is always wild.
    pub(crate) wild_suits: [u8; 16],
    /// Which kind of `Style` suits the game.
    pub(crate) style: u8,
    pub(crate) windows: Windows,
    pub(crate) has_wilds: bool,
    pub(crate) has_bugs: bool,
    /// The most copies of one natural card, which a flush may hold together.
    pub(crate) most_copies: usize,
    /// Whether the largest group is always the best one to play.
    pub(crate) largest_group_wins: bool,
    /// Whether wilds or hand sizes depend on which card fell where.
    pub(crate) reads_the_deal: bool,
}

impl Plan {
    pub fn new(mut rules: Rules) -> Result<Plan> {
        rules.check()?;
        rules.wild[JOKER as usize] = true;
        let wild_by_deal =
            rules.wild_lowest.is_some() || rules.wild_board.is_some() || rules.follow.is_some();
        let reads_the_deal = wild_by_deal || rules.extra_card.is_some();

        let mut strength = [0; category::COUNT];
        for (place, &category) in rules.order.iter().enumerate() {
            strength[category] = (place as u8) << 4;
        }
        let mut group_strength = [0; 16];
        for (category, first, second) in category::GROUPED {
            group_strength[2 * first + second / 2] = strength[category];
        }
        let playable = category::GROUPED.iter().filter(|g| g.1 + g.2 <= rules.cards_played);
        let mut wild_suits = [0; 16];
        for card in (0..52).filter(|&card| rules.wild[card]) {
            wild_suits[unsuited_face(card / 4) as usize] |= 16 << (card % 4);
        }
        let has_wilds = wild_by_deal || (0..KINDS).any(|c| rules.wild[c] && rules.deck[c] > 0);
        let has_bugs = rules.deck[BUG as usize] > 0;
        let plan = Plan {
            style: 0,
            faces: std::array::from_fn(|card| match rules.wild[card] && !reads_the_deal {
                true => WILD_FACE,
                false => printed_face(card as Card),
            }),
            strength,
            group_strength,
            wild_suits,
            windows: Windows::of(&rules),
            has_wilds,
            has_bugs,
            most_copies: (0..52)
                .filter(|&c| !rules.wild[c])
                .map(|c| rules.deck[c] as usize)
                .max()
                .unwrap_or(0),
            largest_group_wins: playable.map(|group| strength[group.0]).is_sorted(),
            reads_the_deal,
            rules,
        };
        Ok(Plan { style: style_of(&plan), ..plan })
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How many ways the pot is split: high-low has a second, low half.
    pub fn halves(&self) -> usize {
        1 + (self.rules.ranking == Ranking::HighLow) as usize
    }

    /// The deck less `cards`, or an error if it does not hold them.
    pub(crate) fn deck_without(&self, cards: impl IntoIterator<Item = Card>) -> Result<Deck> {
        let mut deck = self.rules.deck;
        for card in cards {
            let left = deck.get_mut(card as usize).filter(|left| **left > 0);
            require!(left.is_some(), "The deck does not hold card {card} that often.");
            left.into_iter().for_each(|left| *left -= 1);
        }
        Ok(deck)
    }
}
