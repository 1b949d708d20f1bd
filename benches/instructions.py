"""How near the kernel runs to the processor's limit. It needs x86-64 Linux, valgrind and objdump.

Callgrind counts each instruction, and a chain of dependent additions gives the clock, so this also
works where a virtual machine hides the hardware counters.
"""

import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from dealing import DEALS, PUBLISHED, hands_per_second
from wildodds import _core

_COUNTED_DEALS = 400_000
_TARGETS = (33, 50, 77)
_CLOCK = r"""
fn main() {
    let (started, mut sum) = (std::time::Instant::now(), 1_u64);
    for _ in 0..10_000_000 {
        unsafe { std::arch::asm!(".rept 100", "add {0}, {0}", ".endr", inout(reg) sum) };
    }
    println!("{} {sum}", 1e9 / started.elapsed().as_secs_f64());
}
"""


def _hertz(folder: Path) -> float:
    subprocess.run(
        ["rustc", "-O", "-", "-o", folder / "clock"], input=_CLOCK, text=True, check=True
    )
    return max(float(subprocess.check_output(folder / "clock").split()[0]) for _ in range(3))


def _executed(folder: Path, code: str) -> Counter[int]:
    """How often each instruction of the extension ran, by address."""
    flags = ["--dump-instr=yes", "--dump-line=no", "--compress-pos=no", "--compress-strings=no"]
    tool = ["valgrind", "-q", "--tool=callgrind", *flags, f"--callgrind-out-file={folder}/out"]
    subprocess.run([*tool, sys.executable, "-c", code], check=True)
    counts: Counter[int] = Counter()
    ours = in_call = False
    for line in (folder / "out").read_text().splitlines():
        if line.startswith("ob="):
            ours = line.endswith(Path(_core.__file__).name)
        elif ours and line.startswith("0x") and not in_call:
            address, count = line.split()
            counts[int(address, 16)] += int(count)
        in_call = line.startswith("calls=")
    return counts


def main() -> None:
    listing = subprocess.check_output(["objdump", "-d", _core.__file__], text=True)
    vector = {int(address, 16) for address in re.findall(r"(?m)^ *(\w+):.*%[xy]mm", listing)}
    each = "Instructions a {0} | Vector instructions a {0}"
    print(f"| Game | {each.format('hand')} | {each.format('cycle')} |")
    print("|---|---|---|---|---|")
    missed = []
    with tempfile.TemporaryDirectory() as name:
        hertz = _hertz(Path(name))
        for (title, (game, _, _)), target in zip(PUBLISHED.items(), _TARGETS, strict=True):
            call = f"simulate({game!r}, deals={_COUNTED_DEALS}, threads=1)"
            code = f"from wildodds import Game, simulate; {call}"
            counts, hands = _executed(Path(name), code), _COUNTED_DEALS * game.players
            every, wide = counts.total() / hands, sum(counts[at] for at in vector) / hands
            cycles = hertz / 1e6 / max(hands_per_second(game, DEALS) for _ in range(5))
            figures = (every, wide, every / cycles, wide / cycles)
            print("|", title, *(f"| {figure:.1f}" for figure in figures), "|")
            if every > target:
                missed.append(f"Target missed: {title}, {target} instructions a hand")
    print(f"\nThe clock ran at {hertz / 1e9:.2f} GHz.", *missed, sep="\n")


if __name__ == "__main__":
    main()
