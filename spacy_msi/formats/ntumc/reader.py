"""Reads NTUMC XML into a ledger, and that into parts."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from lxml import etree

from ...errors import CorpusError
from ...safe_xml import Element, growing_file
from ..files import Options, Source, language_at
from ..parts import Part
from .ledger import Ledger
from .repair import Repair
from .slices import slices
from .sql import temporary_database


def read_ntumc(source: Source, options: Options) -> Iterator[Part]:
    return read_parts(partial(load_xml, source), source.path, options, pair_lone=True)


def read_parts(
    load: Callable[[Ledger], Element], path: Path, options: Options, pair_lone: bool
) -> Iterator[Part]:
    """`load` fills a ledger, and returns the Corpus element."""
    with temporary_database() as connection:
        ledger = Ledger(connection, Repair(), partial(_check_senses, options))
        root = load(ledger)
        for document in root.iterfind("Document"):
            document.clear(keep_tail=True)
        frame = etree.tostring(root.getroottree(), encoding="utf-8")
        if counts := ledger.repair.counts:
            listed = "; ".join(f"{count:,} {kind}" for kind, count in counts.items())
            options.notes.append(
                f"{path} breaks NTUMC's rules and was repaired: {listed}. "
                "`spacy-msi validate` lists the faults."
            )
        yield from slices(ledger, frame, options.tokenized, pair_lone)


def load_xml(source: Source, ledger: Ledger) -> Element:
    root = None
    for element, is_whole in growing_children(growing_file(source.path, "Corpus")):
        if root is None:
            root = element.getroottree().getroot()
            if root.tag != "Corpus":
                break
            ledger.claim([root], [(root.get("corpusID", ""), "corpusID", 0)])
        if element.tag == "Document":
            _name_language(element, source)
        ledger.take(element, is_whole)
    if root is None or not ledger.documents:
        raise CorpusError(
            f"{source.path} is not an NTUMC corpus, which is a <Corpus> with <Document> elements "
            "in it, and no namespace."
        )
    ledger.finish()
    ledger.repair.mend(root)
    return root


def growing_children(stages: Iterable[tuple[Element, bool]]) -> Iterator[tuple[Element, bool]]:
    """Each Document and Alignment block whenever it has grown, and whether it is whole by now."""
    done = None
    for root, has_ended in stages:
        for child in list(root if done is None else done.itersiblings()):
            is_whole = has_ended or child.getnext() is not None
            done = child if is_whole else done
            if child.tag in ("Document", "Alignment"):
                yield child, is_whole


def _name_language(document: Element, source: Source) -> None:
    where = f"{source.path}, line {document.sourceline}"
    if not (name := document.get("language") or next(iter(source.langs), "")):
        raise CorpusError(f'{where}: the Document has no language. Add one, as in language="eng".')
    language_at(name, where)
    document.set("language", name)


def _check_senses(options: Options, holder: Element) -> None:
    """The ids of an older WordNet are replaced. Any others stay as they are spelled."""
    for concept in holder.iter("Concept"):
        if name := concept.get("synset_tag"):
            moved = options.sense_id(name)
            if not moved:
                del concept.attrib["synset_tag"]
            elif options.sense_id.is_mapping:
                concept.set("synset_tag", moved)
