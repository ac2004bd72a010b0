"""Q-learning on three small caves, until the table beats `random` on each."""

import json
from statistics import mean

import gymnasium
from agent import TABLE, situation

MAPS = ["03-sleepers", "04-first-arrow", "07-save-it"]
DISCOUNT = 0.95
# An action that has not been tried starts with this value. No win scores more, so it gets tried.
HOPE = 1000
EPISODES_A_ROUND, MOST_ROUNDS = 50, 100

env = gymnasium.make("caverna_gym:caverna/Cave-v0", maps=MAPS, max_turns=200)
values = {}  # situation -> action -> what it seems to be worth


def worth(key, mask):
    if key not in values:
        values[key] = dict.fromkeys(mask.nonzero()[0], HOPE)
    return values[key]


def best_action(key, mask):
    return max(worth(key, mask), key=values[key].get)


def any_action(key, mask):
    """What `random` does."""
    return env.action_space.sample(mask)


def episode(choose, *, learn=False, options=None):
    """Play once, and return the score."""
    arrays, info = env.reset(options=options)
    key, score, over = situation(arrays), 0, False
    while not over:
        action = choose(key, info["action_mask"])
        arrays, reward, terminated, truncated, info = env.step(action)
        before, key = key, situation(arrays)
        if learn:
            # A truncated episode could have gone on, so its future still counts.
            future = 0 if terminated else max(worth(key, info["action_mask"]).values())
            values[before][action] = reward + DISCOUNT * future
        score, over = score + reward, terminated or truncated
    return score


def scores(choose, repeats):
    """The mean on each map."""
    names = env.unwrapped.map_names
    return [mean(episode(choose, options={"map": n}) for _ in range(repeats)) for n in names]


def main():
    env.reset(seed=0)
    env.action_space.seed(0)
    floor = scores(any_action, repeats=100)
    print("random:", *(f"{score:.0f}" for score in floor))
    for rounds in range(1, MOST_ROUNDS + 1):
        for _ in range(EPISODES_A_ROUND):
            episode(best_action, learn=True)
        learnt = scores(best_action, repeats=1)
        print(f"{rounds * EPISODES_A_ROUND} episodes:", *(f"{score:.0f}" for score in learnt))
        if all(ours > theirs for ours, theirs in zip(learnt, floor, strict=True)):
            break
    else:
        raise SystemExit("It has not beaten random.")
    names = env.unwrapped.action_names
    table = {key: names[max(row, key=row.get)] for key, row in values.items()}
    TABLE.write_text(json.dumps(table))
    print(f"It beats random. Saved {TABLE}.")


if __name__ == "__main__":
    main()
