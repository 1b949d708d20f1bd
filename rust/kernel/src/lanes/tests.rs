use super::*;
use crate::random::Stream;

kernel!(
    fn every_operation<V>(a: Row, b: Row) -> (Vec<Row>, bool) {
        let (a, b) = (V::load(a), V::load(b));
        let words = [a & b, a | b, a ^ b, a + b, a - b, a << 3, a >> 5, a.without(b), a.eq(b)];
        let more = [a.gt(b), a.max(b), a.min(b), a.mul(b), a.mul_high(b), a.sub_to_zero(b)];
        let moves = [a.look(b), (a >> 8).pack(b >> 8), a.zip_low(b), a.zip_high(b)];
        let bytes = [a.add8(b), a.sub8(b), a.eq8(b), a.gt8(b), a.max8(b), a.min8(b)];
        let wide = [a.add64(b), a.shl64(24), a.shr64(11), a.gt8(b).pick(a, b)];
        let all = [&words[..], &more, &moves, &bytes, &wide].concat();
        (all.into_iter().map(V::row).collect(), (a ^ b).any())
    }
);

#[test]
fn every_back_end_matches_the_portable_one() {
    let mut random = Stream::new(1, 0);
    for trial in 0..2000 {
        let a = Row(std::array::from_fn(|_| random.next_bits() as u8));
        let mut b = a;
        for _ in 0..trial % 40 {
            b.0[random.below(LANES)] = random.next_bits() as u8;
        }
        let expected = every_operation(Backend::named("scalar").unwrap(), a, b);
        assert_eq!(expected.1, a != b);
        for backend in Backend::available() {
            assert_eq!(every_operation(backend, a, b), expected, "{}", backend.name());
        }
    }
}

#[test]
fn deal_at_follows_zip() {
    let deals = portable::Portable::load(Row(std::array::from_fn(|deal| deal as u8)));
    for side in 0..2 {
        let expected = std::array::from_fn(|index| deal_at(side, index) as u16);
        assert_eq!(deals.widen(side).words().0, expected);
    }
}
