"""Results for people, and as JUnit XML for CI."""

from collections import Counter
from collections.abc import Mapping, Sequence
from textwrap import indent
from xml.etree import ElementTree

from kingtut.contract.runner import Result

_JUNIT = {
    "failed": ("failure", "failures"),
    "error": ("error", "errors"),
    "skipped": ("skipped", "skipped"),
}


def printable(text: str) -> str:
    """A server's words, with nothing that a terminal would obey or that XML forbids."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def describe(result: Result) -> str:
    if result.outcome == "failed":
        return f"  FAIL {result.name}\n{indent(printable(result.detail), ' ' * 7)}"
    if result.outcome == "skipped":
        return f"  skip {result.name}: {result.detail}"
    return f"  ok   {result.name}"


def skips(results: Sequence[Result]) -> list[str]:
    counts = Counter(result.detail for result in results if result.outcome == "skipped")
    return [f"  skipped {count}: {why}" for why, count in counts.items()]


def tally(results: Sequence[Result]) -> str:
    counts = Counter(result.outcome for result in results)
    seconds = sum(result.seconds for result in results)
    return (
        f"{counts['passed']} passed, {counts['failed']} failed, "
        f"{counts['skipped']} skipped in {seconds:.1f} s"
    )


def junit(suites: Mapping[tuple[str, str], Sequence[Result]]) -> bytes:
    """One test suite for each protocol and URL."""
    everything = [result for results in suites.values() for result in results]
    root = ElementTree.Element("testsuites", _totals(everything), name="kingtut check")
    for (protocol, url), results in suites.items():
        suite = ElementTree.SubElement(
            root, "testsuite", _totals(results), name=f"{protocol} {url}"
        )
        for result in results:
            case = ElementTree.SubElement(
                suite,
                "testcase",
                classname=protocol,
                name=result.name,
                time=f"{result.seconds:.3f}",
            )
            if result.outcome in _JUNIT:
                detail, tag = printable(result.detail), _JUNIT[result.outcome][0]
                ElementTree.SubElement(case, tag, message=" ".join(detail.split())).text = detail
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return document


def _totals(results: Sequence[Result]) -> dict[str, str]:
    counts: Counter[str] = Counter(result.outcome for result in results)
    return {
        "tests": str(len(results)),
        **{name: str(counts[outcome]) for outcome, (_, name) in _JUNIT.items()},
        "time": f"{sum(result.seconds for result in results):.3f}",
    }
