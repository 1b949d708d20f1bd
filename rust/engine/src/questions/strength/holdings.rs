//! The hands that one seat could hold now, and their order as that seat sees the table.

use wildodds_kernel::{Dealer, Face, LANES, Stream, choose, different_draws, each_draw, pile};
use wildodds_rules::{Card, Error, Result, cards, require};

use super::ranked::{RankedHands, Strength};
use super::takings::takings;
use crate::play::{Draws, Strategy};
use crate::questions::Solver;
use crate::table::{Batch, By, Control, HandList, History, Pace, Question, Spot};

/// So many hands are always listed whole: all those of two cards.
const FEW_HANDS: usize = 1500;
/// Of a sample: the hands that a seat is given, and the most that are drawn to choose them from.
const USUAL_HANDS: usize = 1 << 13;
const MOST_HANDS: usize = 1 << 18;
/// Nanoseconds on one thread: what is spent on putting hands in order.
const PATIENCE: f64 = 1.5e9;
/// The deals that are gone through for hands that draw some number.
const MOST_TRIES: usize = 4_000_000;
/// The fewest deals that put hands in order, for a share of them to be played against.
const DEALS_EACH: u64 = 512;
const DEALS_IN_ALL: u64 = 10_000_000;

/// A seat of a spot whose choices are not yet played, and how they will be.
#[derive(Clone, Copy)]
pub struct Opponent<'a> {
    pub spot: &'a Spot,
    pub seat: usize,
    pub strategy: Option<&'a Strategy>,
    pub draws: &'a Draws,
}

impl Opponent<'_> {
    /// The places that have been dealt to it, and are not known.
    pub fn hidden(&self) -> Vec<usize> {
        let Spot { layout, open, plan, .. } = self.spot;
        let now = self.spot.dealt_so_far();
        let slots = layout.hands.get(self.seat).cloned().unwrap_or_default();
        let places = slots.filter(|slot| open.contains(slot)).map(|slot| layout.places[slot]);
        places.filter(|place| !(now..plan.dealing.hand_size).contains(place)).collect()
    }

    /// With no hold fixed.
    fn playing(&self, spot: Spot) -> Result<Spot> {
        let draws = Draws { left: self.draws.left, keeps: Vec::new() };
        if let Some(strategy) = self.strategy { spot.playing(strategy, &draws) } else { Ok(spot) }
    }

    /// Its hands, or a sample of `most` where there are more. With `draws`, only those with which the
    /// solved play draws so many.
    fn holdings(
        &self,
        draws: Option<usize>,
        most: usize,
        seed: u64,
        control: &mut Control,
    ) -> Result<HandList> {
        let (plan, places, deck) = (&self.spot.plan, self.hidden(), pile(&self.spot.deck));
        require!(!places.is_empty(), "Seat {} has no card that is not known.", self.seat + 1);
        let is_ordered =
            plan.reads_places() && places.iter().any(|place| plan.dealing.face_up.contains(place));
        let has_drawn = self.draws.left.is_some_and(|left| left < plan.dealing.draw_rounds);
        let is_many = different_draws(&deck, places.len()) > most.max(FEW_HANDS) as f64;
        let mut list = HandList { places, ..HandList::default() };
        if is_ordered || has_drawn || is_many || draws.is_some() {
            return self.sample(list, draws, most, seed, control);
        }
        each_draw(&deck, list.places.len(), &mut Vec::new(), 1, &mut |hand, ways| {
            list.cards.extend(&*hand);
            list.weights.push(ways as f64);
            true
        });
        Ok(list)
    }

    /// Deals the table, and plays any draws that are past.
    fn sample(
        &self,
        mut list: HandList,
        draws: Option<usize>,
        most: usize,
        seed: u64,
        control: &mut Control,
    ) -> Result<HandList> {
        let (spot, backend) = (self.playing(self.spot.without_ranges())?, control.backend);
        let (plan, hand) = (&spot.plan, spot.layout.hands[self.seat].clone());
        let left = self.draws.left.unwrap_or(plan.dealing.draw_rounds);
        require!(draws.is_none() || left > 0, "No draw is left.");
        let holds = self.strategy.map(Strategy::holds).transpose()?;
        let mut batch = Batch::new(&spot, Question::Takings, false, backend);
        let mut dealer = spot.dealer(&plan.bytes());
        let stream = 1 << 60 | (self.seat as u64) << 32;
        let (mut random, mut pace) = (Stream::new(seed, stream), Pace::unmeasured(control));
        dealer.start(seed, stream);
        batch.start(seed, stream);
        let (mut found, mut tries, mut faces) = (0, 0, Vec::new());
        while found < most && tries < MOST_TRIES {
            batch.history = Some(History::new());
            batch.play(|table| dealer.deal(backend, &mut table.cards));
            let history = batch.history.take().unwrap_or_default();
            let rows = &history[plan.dealing.draw_rounds - left][hand.clone()];
            for lane in 0..LANES {
                faces.clear();
                faces.extend(rows.iter().map(|row| row.face(lane)));
                if draws.zip(holds).is_none_or(|(draws, holds)| holds.draws(&faces, left) == draws)
                {
                    let mut deck = spot.deck;
                    // Wilds share a face, so any of those that are left may be the one.
                    let mut card = |face: Face| {
                        let alike = Card::all().filter(|&card| plan.faces[card] == face);
                        let mut copies = alike.flat_map(|card| (0..deck[card]).map(move |_| card));
                        let card = copies.nth(random.below(copies.clone().count()))?;
                        deck[card] -= 1;
                        Some(card)
                    };
                    let hidden = hand.clone().zip(&faces);
                    let hidden =
                        hidden.filter(|(slot, _)| list.places.contains(&spot.layout.places[*slot]));
                    list.cards.extend(hidden.filter_map(|(_, &face)| card(face)));
                    found += 1;
                }
            }
            tries += LANES;
            pace.advance(LANES)?;
        }
        require!(
            found > 0,
            "Solved play never draws {} with a hand that seat {} could hold. Give the cards that it keeps.",
            draws.unwrap_or_default(),
            self.seat + 1
        );
        let hands = choose(cards::size(&spot.deck), list.places.len()) as f64;
        Ok(HandList { weights: vec![hands / tries as f64; found], is_sample: true, ..list })
    }

    /// The table as this seat sees it, with one of these hands.
    fn view(&self, hands: HandList) -> Result<Spot> {
        let (mut view, dealing) = (self.spot.clone(), &self.spot.plan.dealing);
        let own = view.layout.hands[self.seat].clone();
        for slot in (view.layout.board.end..view.layout.pool.start).filter(|s| !own.contains(s)) {
            let shows = dealing.shows_cards && dealing.face_up.contains(&view.layout.places[slot]);
            view.known[slot].take_if(|_| !shows).into_iter().for_each(|card| view.deck[card] += 1);
        }
        self.playing(view.without_ranges().with_list(self.seat, hands)?)
    }

    /// For two cards, one breakdown by combo has them all. Seats are then alike, so it can be the first's.
    fn exact_equities(
        &self,
        hands: &HandList,
        view: &Spot,
        budget: f64,
        control: &mut Control,
    ) -> Result<Option<Vec<f64>>> {
        let is_hidden = view.known[view.layout.board.end..].iter().all(Option::is_none);
        if !is_hidden
            || hands.places != [0, 1]
            || view.plan.dealing.hand_size != 2
            || view.plan.orders_two_cards()
        {
            return Ok(None);
        }
        let spot = Spot { lists: Vec::new(), ..view.clone() };
        let solver = Solver::new(spot, Some(By::Combo), budget, None).ok();
        let Some(solver) = solver.filter(|solver| solver.seconds() <= budget) else {
            return Ok(None);
        };
        let mut found = vec![0.0; By::keys(Some(By::Combo))];
        for key in solver.solve(control)?.by {
            found[By::combo_key([key.cards[0], key.cards[1]])] = key.equity;
        }
        Ok(Some(hands.hands().map(|hand| found[By::combo_key([hand[0], hand[1]])]).collect()))
    }

    /// The hands in order, from so many deals in all. No seed is asked for, so that a whole list always
    /// has one order.
    fn ranked(&self, hands: HandList, deals: u64, control: &mut Control) -> Result<RankedHands> {
        let view = self.view(hands.clone())?;
        let budget = 2.0 * deals as f64 * view.cost_of_playing() / 1e9;
        let equities = match self.exact_equities(&hands, &view, budget, control) {
            Ok(Some(equities)) => equities,
            Err(Error::Stopped) => return Err(Error::Stopped),
            _ => {
                // Where no card is to come, the same opponents for every hand keep them in true order.
                let hand = view.layout.hands[self.seat].clone();
                let unknown =
                    view.layout.board.clone().chain(hand).filter(|&s| view.known[s].is_none());
                let is_alike = unknown.count() == hands.places.len() && self.strategy.is_none();
                let found = takings(&view, self.seat, self.seat, deals, (0, is_alike), control)?;
                found.iter().map(|one| one.taken / one.deals).collect()
            }
        };
        Ok(RankedHands::new(hands, &equities))
    }

    /// How many deals of the table there is time for.
    fn affordable(&self) -> Result<u64> {
        let spot = self.playing(self.spot.without_ranges())?;
        Ok((PATIENCE / (spot.cost_of_playing() + 0.5 * spot.open.len() as f64)) as u64)
    }

    /// Its holdings, or the `best` share of them. Where they are sampled, `wanted` are kept.
    pub fn hands(
        &self,
        draws: Option<usize>,
        best: Option<f64>,
        wanted: Option<usize>,
        seed: u64,
        control: &mut Control,
    ) -> Result<HandList> {
        let Some(share) = best.filter(|&share| share != 1.0) else {
            return self.holdings(
                draws,
                wanted.unwrap_or(8 * USUAL_HANDS).min(MOST_HANDS),
                seed,
                control,
            );
        };
        let affordable = self.affordable()?;
        let most = if wanted.is_some() { MOST_HANDS } else { (affordable / DEALS_EACH) as usize };
        let hands = (wanted.unwrap_or(USUAL_HANDS) as f64 / share) as usize;
        let hands =
            self.holdings(draws, hands.min(most).clamp(FEW_HANDS, MOST_HANDS), seed, control)?;
        let deals = (hands.weights.len() as u64 * DEALS_EACH).max(DEALS_IN_ALL.min(affordable));
        self.ranked(hands, deals, control)?.best(share)
    }

    /// The first seat's equity against the best 100%, 99% and so on of this seat's hands, at each of
    /// these spots: the same one, or with fewer cards to come. For one, it takes about as long as two
    /// runs of so many deals.
    pub fn strength(
        &self,
        spots: &[&Spot],
        deals: u64,
        seed: u64,
        control: &mut Control,
    ) -> Result<Vec<Vec<Strength>>> {
        let deals = deals.min(self.affordable()?).max(100_000);
        // More hands lessen the luck of the sample, and more deals for each sharpen their order.
        let hands = self.holdings(None, (10 * deals).isqrt() as usize, seed, control)?;
        let ranked = self.ranked(hands, deals, control)?;
        let strength = |&spot: &&Spot| {
            let mut spot = spot.clone().with_list(self.seat, ranked.hands.clone())?;
            if let Some(strategy) = self.strategy {
                spot = spot.playing(strategy, self.draws)?;
            }
            ranked.strength(&takings(&spot, self.seat, 0, deals / 4, (seed, false), control)?)
        };
        spots.iter().map(strength).collect()
    }
}
