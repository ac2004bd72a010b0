"""Trains an agent by PPO on caves that it sees only once. It needs torch: pip install torch"""

import argparse
import time

import gymnasium
import numpy as np
import torch
from agent import RADIUS, TURNED, WEIGHTS, inputs, network

from caverna_generate import MapMaker
from caverna_gym import VectorExploredMap

CAVES, ROLLOUT, MINIBATCH, EPOCHS = 256, 16, 512, 2
DISCOUNT, GAE_LAMBDA, CLIP, ENTROPY, LEARNING_RATE = 0.96, 0.8, 0.2, 0.01, 4e-3
HIDDEN = 64


def new_weights():
    def normal(*shape, scale):
        return (torch.randn(shape) * scale).requires_grad_()

    return {
        "first": normal(TURNED.shape[1], HIDDEN, scale=0.2),
        "first_bias": normal(HIDDEN, scale=0),
        "second": normal(HIDDEN, HIDDEN, scale=0.1),
        "whole": normal(HIDDEN, HIDDEN, scale=0.1),
        "second_bias": normal(HIDDEN, scale=0),
        "policy": normal(HIDDEN, 2, scale=0.01),
        "value": normal(HIDDEN, scale=0.1),
    }


def judge(weights, rows, masks):
    """The policy over the useful actions, and the value."""
    logits, values = network(weights, rows)
    logits = logits.masked_fill(masks == 0, -1e9)
    return torch.distributions.Categorical(logits=logits, validate_args=False), values


def rollouts(envs, weights, seed):
    """Play for ever. Each rollout gives its samples, and the outcomes of its episodes."""
    arrays, info = envs.reset(seed=seed)
    ended = np.zeros(CAVES, bool)
    while True:
        steps, outcomes = [], []
        for number in range(ROLLOUT + 1):
            rows, masks = torch.from_numpy(inputs(arrays)), torch.from_numpy(info["action_mask"])
            with torch.no_grad():
                policy, values = judge(weights, rows, masks)
            if number == ROLLOUT:  # only the values are needed
                break
            actions = policy.sample()
            arrays, rewards, terminated, truncated, info = envs.step(actions.numpy())
            step = {"rows": rows, "masks": masks, "actions": actions, "values": values}
            step["log_probs"], step["rewards"] = policy.log_prob(actions), rewards.astype("float32")
            # The step after an episode's last only resets its cave, and teaches nothing.
            step["terminated"], step["is_reset"] = terminated, ended
            steps.append({key: torch.as_tensor(each) for key, each in step.items()})
            ended = terminated | truncated
            outcomes += [info["outcome"][cave] for cave in np.flatnonzero(ended)]
        yield with_advantages(steps, values), outcomes


def with_advantages(steps, next_values):
    """The steps as one batch, with generalised advantage estimates."""
    advantages = 0
    for step in reversed(steps):
        errors = step["rewards"] + DISCOUNT * next_values * ~step["terminated"] - step["values"]
        advantages = (errors + DISCOUNT * GAE_LAMBDA * advantages) * ~step["is_reset"]
        step["advantages"], next_values = advantages, step["values"]
    return {key: torch.cat([step[key] for step in steps]) for key in steps[0]}


def learn(weights, optimiser, samples):
    usable = torch.where(~samples["is_reset"])[0]
    for _ in range(EPOCHS):
        for chosen in usable[torch.randperm(len(usable))].chunk(CAVES * ROLLOUT // MINIBATCH):
            batch = {key: each[chosen] for key, each in samples.items()}
            policy, values = judge(weights, batch["rows"], batch["masks"])
            returns, advantages = batch["values"] + batch["advantages"], batch["advantages"]
            advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
            ratios = (policy.log_prob(batch["actions"]) - batch["log_probs"]).exp()
            gains = torch.min(ratios * advantages, ratios.clamp(1 - CLIP, 1 + CLIP) * advantages)
            loss = (0.5 * (values - returns) ** 2 - gains - ENTROPY * policy.entropy()).mean()
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(weights.values(), 0.5)
            optimiser.step()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    torch.manual_seed(arguments.seed)
    torch.set_num_threads(1)  # the network is too small to gain from more

    # The easier caves give the first wins. None is the difficulty that `generate` has by default.
    makers = [
        MapMaker("cave", size=(15, 9), difficulty=each) for each in ("one-kill", "easy", None)
    ]

    def maps(rng):
        return rng.choice(makers)(rng)

    envs = gymnasium.make_vec("caverna/Cave-v0", CAVES, maps=maps, reward="shaped", max_turns=200)
    weights = new_weights()
    optimiser = torch.optim.Adam(weights.values(), LEARNING_RATE)
    played = rollouts(VectorExploredMap(envs, RADIUS), weights, arguments.seed)
    updates, recent = max(1, arguments.steps // (CAVES * ROLLOUT)), []
    for update in range(1, updates + 1):
        samples, outcomes = next(played)
        learn(weights, optimiser, samples)
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - update / updates)
        recent += outcomes
        if update % 20 == 0 or update == updates:
            print(
                f"{update * CAVES * ROLLOUT:9,} steps, {time.process_time():3.0f} s of CPU: "
                f"won {recent.count('won')} of the last {len(recent)} caves"
            )
            recent = []
    np.savez(WEIGHTS, **{name: each.detach().numpy() for name, each in weights.items()})
    print(f"Saved {WEIGHTS}.")


if __name__ == "__main__":
    main()
