import subprocess
import sys
import sysconfig

import pytest

pytestmark = pytest.mark.skipif(
    not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs a free-threaded Python"
)
RACE = """
import threading, wildodds as wo
score, cards, done = wo.score, [], False

def change():
    while not done:
        cards[:] = 0, 4, 8, 12, 17
        cards.clear()

threading.Thread(target=change, daemon=True).start()
for _ in range(300_000):
    try:
        score(cards)
    except wo.WildoddsError:
        pass
done = True
"""


def test_the_module_turns_the_gil_on():
    program = "import sys, wildodds._core; print(sys._is_gil_enabled())"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "True\n"


def test_score_outlives_a_changing_list_with_the_gil_forced_off():
    subprocess.run([sys.executable, "-X", "gil=0", "-c", RACE], check=True, timeout=60)
