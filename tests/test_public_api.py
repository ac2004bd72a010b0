from tests.public_api import SNAPSHOT, public_api


def test_the_public_names_do_not_change_unnoticed():
    """To add one, run `python -m tests.public_api`. A released line may grow, but never go."""
    assert list(public_api()) == SNAPSHOT.read_text().splitlines()
