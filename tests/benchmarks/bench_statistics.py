"""The table of docs/statistics.md: how often a comparison is right, by seeded simulation."""

from tests.report import verdict_rates as rates

RUNS = 4000


def main():
    print("| Maps x seeds | Equal | Equal means, skewed | 50% to 60% wins | Paired t |")
    for shape in [*rates.SHAPES, (30, 1)]:
        equal = rates.differences(rates.anything, rates.anything, *shape, RUNS)
        skewed = rates.differences(rates.STEADY, rates.SKEWED, *shape, RUNS)
        gain = rates.differences(rates.wins(0.5), rates.wins(0.6), *shape, RUNS)
        found = [*map(rates.called_different, (equal, skewed, gain))]
        found.append(rates.found_by_a_paired_t_test(gain))
        print("| {} x {:,} |".format(*shape), " | ".join(f"{rate:.1%}" for rate in found), "|")


if __name__ == "__main__":
    main()
