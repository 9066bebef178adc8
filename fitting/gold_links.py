"""The public word alignment sets, as corpora with their gold links."""

import gzip
from pathlib import Path
from typing import NamedTuple

OTHER_SETS = {
    "roen": ("ro", "en"),
    "enfr": ("en", "fr"),
    "jaen": ("ja", "en"),
    "zhen": ("zh", "en"),
}


class Line(NamedTuple):
    source: str
    target: str
    links: str  # Pharaoh, from 0


def xl_wa(data: Path, lang: str, part: str) -> list[Line]:
    path = next((data / "alignment").glob(f"xl-wa-{lang}-{part}.tsv*"))
    raw = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [Line(*line.split("\t")) for line in raw.decode().split("\n") if line]


def other_set(data: Path, name: str) -> list[Line]:
    texts, golds = (
        (data / "alignment" / f"{name}.{ending}").read_text("utf-8").rstrip("\n").split("\n")
        for ending in ("src-tgt", "gold")
    )
    lines = []
    for text, gold in zip(texts, golds, strict=True):
        links = [(link.partition("p" if "p" in link else "-")) for link in gold.split()]
        shifted = " ".join(f"{int(i) - 1}{mark}{int(j) - 1}" for i, mark, j in links)
        lines.append(Line(*(side.strip(" ") for side in text.split("|||")), shifted))
    return lines


def write_bitext(lines: list[Line], path: Path) -> Path:
    path.write_text("".join(f"{line.source} ||| {line.target}\n" for line in lines), "utf-8")
    return path
