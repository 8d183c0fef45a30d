import os
import re
import signal
import zipfile
from pathlib import Path

import pytest
import yaml
from snakemake.utils import update_config

from sem2text.pipeline.config import resolve_config
from sem2text.pipeline.launch import workflow_root
from sem2text.scoring.tables import SCHEMA

METRICS = ("bleu", "chrf", "exact_match", "said_once")


@pytest.fixture(scope="session")
def mirror() -> Path:
    """The folder that holds copies of the real corpora."""
    folder = os.environ.get("SEM2TEXT_MIRROR")
    if not folder:
        pytest.skip("needs the real corpora: set SEM2TEXT_MIRROR to a folder that mirrors them")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def cases(mirror) -> Path:
    """Inputs that once failed, and recordings of ACE, which lie beside the mirror."""
    if not (mirror.parent / "cases").is_dir():
        pytest.skip("needs the folder `cases` beside the mirror")
    return mirror.parent / "cases"


@pytest.fixture
def deadline():
    """PyDelphin's client would wait for ever on a program that broke the protocol."""
    handler = signal.signal(signal.SIGALRM, lambda *_: pytest.fail("the client hangs"))
    signal.alarm(120)
    yield
    signal.alarm(0)
    signal.signal(signal.SIGALRM, handler)


@pytest.fixture
def resolve():
    """The checked config, after some YAML or one of our own files is merged into config.yaml."""

    def resolved(override):
        root = workflow_root()
        if override in {"laptop", "paper"}:
            override = (root / f"workflow/configs/{override}.yaml").read_text()
        config = yaml.safe_load((root / "config.yaml").read_text())
        update_config(config, yaml.safe_load(override))
        return resolve_config(config)

    return resolved


@pytest.fixture
def scores(tmp_path):
    """A scores.csv in which each group of four metrics has values of its own."""
    groups = ["dev,all,scrambled", "test,all,scrambled", "test,news,scrambled"]
    groups += ["test,all,scrambled eds", "test,news,scrambled eds"]
    lines = [",".join(SCHEMA.names)]
    lines += [
        f"toy,realizer,bank,{group},{metric},{tens}{ones}.50,1200,3,9.00,abacus,tok:13a"
        for tens, group in enumerate(groups, 1)
        for ones, metric in enumerate(METRICS)
    ]
    path = tmp_path / "scores.csv"
    path.write_text("\n".join(lines) + "\n")
    return path


_GMB_DOCUMENTS = {  # not in sorted order, as in a real archive
    "p20/d0007": ("Ada", "stoat"),
    "p00/d0012": ("Bo", "heron"),
    "p10/d0007": ("Cy", "badger"),
    "p20/d0001": ("Dee", "crane"),
    "p00/d0003": ("Eli", "otter"),
    "p10/d0040": ("Fay", "heron"),
    "p20/d0315": ("Gus", "stoat"),
    "p20/d0316": ("Hal", "crane"),
}


@pytest.fixture(scope="session")
def gmb_zip(tmp_path_factory) -> Path:
    """An invented GMB release with every XML element: 2 documents in p00, 2 in p10, 4 in p20."""
    path = tmp_path_factory.mktemp("gmb") / "gmb-2.2.0.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("gmb-2.2.0/README", "Invented for the tests.\n")
        for place, (name, animal) in _GMB_DOCUMENTS.items():
            text = (
                f"{name} fed 3 {animal}s in May 2002.\n"
                f"Every {animal} may swim or must not dive.\n"
                f"Who said that {name} is a keeper?\n"
            )
            folder = f"gmb-2.2.0/data/{place}"
            archive.writestr(f"{folder}/en.raw", text)
            archive.writestr(f"{folder}/en.met", "subcorpus: invented\n")
            archive.writestr(f"{folder}/en.drs.xml", _gmb_xml(text, name.lower(), animal))
    return path


def _gmb_xml(text: str, name: str, animal: str) -> str:
    def indexed(tag, attributes, tokens=(), inner=""):
        indexes = "".join(f'<index pos="{token % 1000}">i{token}</index>' for token in tokens)
        return f"<{tag} {attributes}><indexlist>{indexes}</indexlist>{inner}</{tag}>\n"

    def cond(label, *element):
        return f'<cond label="{label}">{indexed(*element)}</cond>'

    def pred(label, variable, concept, *tokens):
        symbol, kind, sense = concept.split()
        attributes = f'arg="{variable}" symbol="{symbol}" type="{kind}" sense="{sense}"'
        return cond(label, "pred", attributes, tokens)

    def rel(label, symbol, first, second, *tokens):
        attributes = f'arg1="{first}" arg2="{second}" symbol="{symbol}" sense="0"'
        return cond(label, "rel", attributes, tokens)

    def named(token):
        return cond("b20", "named", f'arg="x1" symbol="{name}" class="per" type="nam"', [token])

    def drs(label, referents, *conditions, opening=""):
        domain = "".join(
            indexed("dr", f'label="{pointer or label}" name="{variable}"')
            for variable, _, pointer in (referent.partition("@") for referent in referents.split())
        )
        words = f"<tokens><token>{opening}</token></tokens>" if opening else ""
        return (
            f'<drs type="{"sentence" if opening else "normal"}" label="{label}">{words}\n'
            f"<domain>{domain}</domain><conds>{''.join(conditions)}</conds></drs>"
        )

    def act(label, event, verb, token):
        return drs(
            label, event, pred(label, event, f"{verb} v 1", token), rel(label, "Agent", event, "x4")
        )

    feeding = drs(
        "b1",
        "x1@b20 x2 e1 t1",
        named(1001),
        cond("b1", "card", 'arg="x2" value="3" type="eq"', [1003]),
        pred("b1", "x2", f"{animal} n 1", 1004),
        pred("b1", "e1", "feed v 2", 1002),
        rel("b1", "Agent", "e1", "x1"),
        rel("b1", "Recipient", "e1", "x2"),
        cond("b1", "timex", 'arg="t1"', [1006, 1007], "<date>+200205XX</date>"),
        rel("b1", "in", "e1", "t1", 1005),
        opening=text.split()[0],
    )
    may = drs("b5", "", cond("b5", "pos", "", [2003], act("b6", "e2", "swim", 2004)))
    negated = drs("b8", "", cond("b8", "not", "", [2007], act("b9", "e3", "dive", 2008)))
    must = drs("b7", "", cond("b7", "nec", "", [2006], negated))
    either = drs("b4", "", cond("b4", "or", "", [2005], may + must))
    every = drs("b3", "x4", pred("b3", "x4", f"{animal} n 1", 2002))
    rule = drs("b2", "", cond("b2", "imp", "", [2001], every + either), opening="Every")
    claim = drs(
        "b13",
        "x1@b20 x6 x2@b1",
        named(3004),
        pred("b13", "x6", "keeper n 1", 3007),
        pred("b1", "x2", f"{animal} n 1"),
        rel("b13", "of", "x6", "x2"),
        cond("b13", "eq", 'arg1="x1" arg2="x6"', [3005]),
    )
    saying = drs(
        "b12",
        "e4 p1",
        pred("b12", "e4", "say v 1", 3002),
        rel("b12", "Cause", "e4", "x5"),
        rel("b12", "Topic", "e4", "p1"),
        cond("b12", "prop", 'argument="p1"', [3003], claim),
    )
    who = drs("b11", "x5", pred("b11", "x5", "person n 1", 3001))
    asking = cond("b10", "duplex", 'type="whq" var="x5"', [3001], who + saying)
    question = drs("b10", "", asking, opening="Who")

    tokens, start = "", 0
    for number, sentence in enumerate(text.splitlines(keepends=True), 1):
        for position, word in enumerate(re.finditer(r"\w+|\S", sentence), 1):
            tags = {"to": start + word.end(), "tok": word[0], "from": start + word.start()}
            tagged = "".join(f'<tag type="{kind}">{value}</tag>' for kind, value in tags.items())
            tokens += f'<tagtoken xml:id="i{1000 * number + position}"><tags>{tagged}</tags>'
            tokens += "</tagtoken>\n"
        start += len(sentence)
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE xdrs-output SYSTEM "src/data/boxer/xdrs.dtd">
<xdrs-output version="test"><xdrs xml:id="xdrs1">
<taggedtokens>{tokens}</taggedtokens>
<sdrs><constituents>
<constituent label="k1">{feeding}</constituent>
<sub><constituent label="k2">{rule}</constituent>
<constituent label="k3">{question}</constituent></sub>
</constituents><relations>
{indexed("drel", 'arg1="k1" arg2="k2" sym="continuation"')}
{indexed("drel", 'arg1="k2" arg2="k3" sym="after"')}
</relations></sdrs>
</xdrs></xdrs-output>
"""
