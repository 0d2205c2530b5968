"""What tests ask of the programs' metrics."""

import statistics


def mean_of(run, metric, scenario, runs=range(1, 7), **options):
    return statistics.mean(run(scenario, RngRun=n, **options).metrics[metric] for n in runs)


def check_packets(metrics):
    """The programs count pending packets where they wait, so a loss that goes unseen shows here."""
    fates = sum(metrics[f"packets_{fate}"] for fate in ("received", "dropped", "pending"))
    assert metrics["packets_sent"] == fates
