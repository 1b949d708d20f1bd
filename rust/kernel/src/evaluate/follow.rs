//! The rank that is wild by following, as in follow the queen.

use wildodds_rules::{Card, Rank, Result, require};

use super::table_wilds::rank;
use super::{Layout, Plan};
use crate::face::Face;
use crate::kernel;
use crate::lanes::{Backend, Lanes, Row};

/// Equals the low nibble of no face.
pub const NO_RANK: u8 = 16;

/// How things stand before the face-up cards of some place are dealt. By default, it is the first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Following {
    place: usize,
    wild: Option<Rank>,
    /// Whether the last face-up card was the one that is followed.
    is_due: bool,
}

/// The rank dealt face up next after the last face-up `leader`.
#[inline(always)]
pub fn followed<V: Lanes>(
    plan: &Plan,
    layout: &Layout,
    shown: &[(usize, usize)],
    cards: &[Row],
    leader: Rank,
) -> V {
    let Following { place, wild, is_due } = plan.following;
    let mut followed = V::all8(wild.map_or(NO_RANK, |rank| Face::unsuited(rank).0));
    let mut just_shown = V::all8(u8::MAX * u8::from(is_due));
    for &(_, slot) in shown {
        if layout.places[slot] >= place {
            let rank = rank::<V>(cards[slot]);
            let shown = rank.eq8(V::all8(Face::unsuited(leader).0));
            followed = shown.pick(V::all8(NO_RANK), just_shown.pick(rank, followed));
            just_shown = shown;
        }
    }
    followed
}

kernel! {
    fn followed_at<V>(plan: &Plan, layout: &Layout, cards: &[Row], leader: Rank) -> Row {
        let shown: Vec<_> = layout.shown(plan).collect();
        followed::<V>(plan, layout, &shown, cards, leader).row()
    }
}

impl Plan {
    /// The game from these hands on, where this rank is wild now, whatever their order would give.
    pub fn with_wild_now(&self, wild: Option<Rank>, hands: &[Vec<Option<Card>>]) -> Result<Plan> {
        let dealing = &self.dealing;
        require!(dealing.follow.is_some(), "wild_now is for a game with follow.");
        if let Some(rank) = wild {
            let letter = char::from(rank);
            require!(
                wild != dealing.follow,
                "wild_now cannot be {letter}, which is the rank that is followed. Give the rank \
                 that came after it, or none."
            );
            let is_there = rank.cards().iter().any(|&card| dealing.deck[card] > 0);
            require!(is_there, "wild_now cannot be {letter}: the deck has no such card.");
        }
        let place = dealing.dealt_so_far(hands);
        let last = dealing.face_up.iter().rfind(|&&up| up < place);
        let last_rank = |hand: &Vec<Option<Card>>| (*hand.get(*last?)?)?.rank();
        // With nothing wild, no card has followed a leader of the last round.
        let is_due = wild.is_none() && hands.iter().any(|hand| last_rank(hand) == dealing.follow);
        Ok(Plan { following: Following { place, wild, is_due }, ..self.clone() })
    }

    /// The rank that is wild by following, if any is. None where that hangs on a card that is not known.
    pub fn wild_now(&self, hands: &[Vec<Option<Card>>]) -> Result<Option<Option<Rank>>> {
        let Some(leader) = self.dealing.follow else { return Ok(None) };
        let now = self.dealing.dealt_so_far(hands);
        let hands: Vec<_> = hands.iter().map(|hand| &hand[..now.min(hand.len())]).collect();
        let (layout, known) = Layout::new(self, &[], &hands)?;
        let face = |card: &Option<Card>| card.map_or(Face::BLANK, Face::printed).row();
        let cards: Vec<Row> = known.iter().map(face).collect();
        let found = followed_at(Backend::best(), self, &layout, &cards, leader).face(0);
        Ok((found != Face::BLANK).then(|| Rank::all().find(|&rank| Face::unsuited(rank) == found)))
    }
}
