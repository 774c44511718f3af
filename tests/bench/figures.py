"""What a benchmark yields. Each `bench_NAME.py` has a `measure()` that generates these."""

import re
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

    @property
    def result(self):
        value = f"{self.value:,}" if isinstance(self.value, int) else f"{self.value:,.2f}"
        return f"{value} {self.unit}".rstrip()

    @property
    def target(self):
        bounds = [("≤", self.at_most), ("≥", self.at_least)]
        target = " ".join(f"{sign} {bound:g}" for sign, bound in bounds if bound is not None)
        if target and self.at_most == self.at_least:
            target = f"= {self.at_most:g}"
        return target and f"{target}: {'MISSED' if self.missed else 'met'}"

    def __str__(self):
        return f"{self.label:<72}{self.result:>16}  {self.target}".rstrip()


def with_table(page, name, figures):
    """The page, with these figures as the table that ends the benchmark's section."""
    rows = ["| Measure | Result | Target |", "| --- | --- | --- |"]
    for figure in figures:
        label = re.sub("^ +", "… ", figure.label)
        rows.append(f"| {label} | {figure.result} | {figure.target} |")
    section = re.search(rf"^### `{name}`\n(?:(?![#|]).*\n)*(?P<table>(?:\|.*\n)*)", page, re.M)
    prose = page[: section.start("table")].rstrip()
    return "\n\n".join([prose, "\n".join(rows), page[section.end() :].lstrip()]).rstrip() + "\n"


def percentile_95(values):
    return quantiles(values, n=20, method="inclusive")[-1]
