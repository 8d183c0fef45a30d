"""One item of the page: its text and what the model reports, beside its drawing."""

from sem2text.drs import reading as drs_reading
from sem2text.explain.boxes import draw_drs
from sem2text.explain.graph import draw_graph
from sem2text.explain.graph_labels import node_name
from sem2text.explain.links import Links, badge
from sem2text.explain.markup import Html, joined, tag
from sem2text.generation import Generation
from sem2text.mrs import reading as mrs_reading
from sem2text.text_model import Located


def item_section(number: int, item: Located, result: Generation) -> Html:
    links = Links(result)
    drawing, given, names = "", None, {}
    if isinstance(item, drs_reading.Item):
        drawing, given = draw_drs(item.drs, links) if item.drs else "", item.text
    elif isinstance(item, mrs_reading.Item) and (graph := item.graph):
        drawing = draw_graph(graph, links)
        names = {n.id: f"{n.id}: {node_name(graph, i)}" for i, n in enumerate(graph.nodes)}

    def remark(kind: str, message: str) -> Html:
        cause = message.removeprefix(f"{item.where}: ")
        return tag("p", tag("b", f"{kind.capitalize()}: "), cause, class_=kind)

    words = [
        remark("failed", result.error) if result.error else tag("p", links.text(), class_="text"),
        tag("p", tag("b", "Text in the file: "), given, class_="given") if given else "",
        *_findings(result, names, links),
        *(remark("warning", warning) for warning in result.warnings),
        _alternatives(result),
    ]
    return tag(
        "section",
        tag("h2", item.where),
        tag("div", *words, class_="pane words"),
        drawing and tag("figure", drawing, class_="pane"),
        id=f"item-{number}",
    )


def _findings(result: Generation, names: dict[str, str], links: Links) -> list[Html]:
    def linked(node: str) -> Html:
        return tag("code", names.get(node, node), data_nodes=links.numbers([node]), tabindex=0)

    found = {
        "missing": list(map(linked, result.missing)),
        "repeated": list(map(linked, result.repeated)),
        "unknown": [tag("code", predicate) for predicate in result.unknown],
    }
    return [
        tag("p", joined([badge(mark), *entries], " "), class_="finding")
        for mark, entries in found.items()
        if entries
    ]


def _alternatives(result: Generation) -> str:
    rows = [
        tag("tr", tag("td", f"{score:.2f}"), tag("td", text, dir="auto"))
        for text, score in result.nbest
    ]
    heading = tag("tr", tag("th", "Score"), tag("th", "Best texts"))
    return tag("table", heading, *rows) if rows else ""
