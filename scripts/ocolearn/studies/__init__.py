"""Studies: policies x sweep x runs of one scenario, their statistics and their report."""
