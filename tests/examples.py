"""A command for each kind of result, with every part of it filled in."""

EXAMPLES = {
    "win_table": "simulate --game stud-high-low --players 3 --deals 20000 --seed 1",
    "break_hands": "simulate --players 2-3 --deals 20000 --seed 1",
    "showdown": "rank As2s3s4s5s KsKdJoker2c2d --ranking high-low --jokers 1",
    "frequencies": "count --ranking high-low --remove 3,5,7,9,T,J,Q,K --add 5c --list --by-rank",
    "frequencies-explained": "count --explain",
    "frequencies-sampled": "count --game omaha --deals 5000 --seed 1",
    "equity": "equity As2s QQ+,A3s --ranking high-low --board 4c5dKh --grid --pot 10 --call 5",
    "range": "range QQ+,A2s:0.5 --ranking high-low --board 4c5c8h --dead Kd",
    "outs": "outs As2s --ranking high-low --against KdKh --pot 10 --call 5",
    "draw": "draw KcKd9h5s2c --keep KcKd --pot 10 --call 5",
    "holds": "draw KcKd9h5s2c --max-discards 1 --pot 10 --call 5",
    "draw_odds": "draw",
    "video_poker": "video-poker",
    "video_poker-holds": "video-poker AhKhQhJh3h",
    "chance": "chance --unseen 47 --outs 9 --draws 2",
    "long_run": "long-run --event pocket-aces --tries 10000",
    "pot_odds": "pot --pot 60 --call 20 --equity 19% --implied 40",
    "deck_odds": "deck --size 60 --draws 7 --want 'lands >= 3' "
    "--solve lands --target 80% --turns 2",
    "shoe": "shoe --decks 6 --seen '2 3 K'",
    "games": "games",
    "fuzzed": "fuzz --seconds 0 --seed 1",
}
