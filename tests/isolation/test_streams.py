"""An isolated agent has ordinary standard streams, and what it prints gets the right turn."""

import pytest

from caverna import AgentSpec, Match, parse_game
from caverna.agents.packing import pack
from caverna.isolation.limits import Limits
from caverna.isolation.referee import play_isolated

pytestmark = pytest.mark.usefixtures("launcher_kind")


@pytest.fixture
def log_of(save, registry):
    def log_of(source, cave="#SX#"):
        match = Match(parse_game(cave, registry=registry), registry=registry)
        agents = pack([AgentSpec.parse(save(source, "bot.py"))], registry)
        [seat] = play_isolated(match, agents, Limits())
        assert match.result.outcome == "won", seat.log
        return seat.log

    return log_of


@pytest.mark.parametrize(
    "habit",
    [
        "for s in sys.stdin, sys.stdout, sys.stderr: s.reconfigure(encoding='utf-8'), s.name",
        "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')",
        "sys.stdout = codecs.getwriter('utf-8')(sys.stdout.detach())",
        "sys.stdout = open(sys.stdout.fileno(), 'w', closefd=False)",
    ],
)
def test_an_agent_may_set_up_its_streams(log_of, habit):
    source = f"import codecs, io, sys\n{habit}\ndef act(o): print('Ľubica'); return 'right'"
    assert log_of(source) == "[turn 0] Ľubica\n"


def test_every_line_has_the_turn_in_which_it_was_printed(log_of):
    log = log_of("def act(o): print(o.turn); return 'right'", f"#S{' ' * 199}X#")
    assert log == "".join(f"[turn {turn}] {turn}\n" for turn in range(200))
