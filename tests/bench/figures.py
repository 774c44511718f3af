"""What a benchmark yields. Each `bench_NAME.py` has a `measure()` that generates these."""

from dataclasses import dataclass
from statistics import quantiles


@dataclass(frozen=True)
class Figure:
    label: str
    value: float
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None

    @property
    def missed(self):
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)

    def __str__(self):
        value = f"{self.value:,}" if isinstance(self.value, int) else f"{self.value:,.2f}"
        bounds = [("≤", self.at_most), ("≥", self.at_least)]
        target = " ".join(f"{sign} {bound:g}" for sign, bound in bounds if bound is not None)
        verdict = target and f"target {target}: {'MISSED' if self.missed else 'met'}"
        return f"{self.label:<72}{value:>11} {self.unit:<6}{verdict}".rstrip()


def percentile_95(values):
    return quantiles(values, n=20, method="inclusive")[-1]
