"""Each rule, with a text that passes it and one that fails it.

A graph is its nodes, parted by `;`, and the first is the top. A node is an id, a predicate, and
then properties (`TENSE=past`), ICONS (`topic:cat`) and links: `1>dog` is ARG1/NEQ, `1=dog` ARG1/EQ,
`1~bark` ARG1/H and `R>dog` RSTR. A word belongs to the first unused node whose id it starts with,
or to the one that follows its `/`. A `+` joins it to the word before.
"""

import random
import re

import pytest

from sem2text.data.treebanks import make_example
from sem2text.lang.lexicon import standard_lexicon
from sem2text.mrs.graph import Edge, Graph, Icon, Node
from sem2text.mrs.profiles import read_profile
from sem2text.mrs.views import VIEWS, view_of
from sem2text.realizer.alignment import align
from sem2text.realizer.checks import Checker, Word, selected
from sem2text.realizer.forms import in_case
from sem2text.realizer.mrs_source import to_source

POSTS = {">": "NEQ", "=": "EQ", "~": "H"}
ROLES = {"1": "ARG1", "2": "ARG2", "3": "ARG3", "R": "RSTR", "M": "MOD"}


def graph_of(description):
    rows = [row.split() for row in description.split(";")]
    position = {row[0]: i for i, row in enumerate(rows)}
    nodes, edges, icons = [], [], []
    for i, (name, label, *rest) in enumerate(rows):
        properties = []
        for item in rest:
            if item[0] in ROLES and item[1] in POSTS:
                edges.append(Edge(i, position[item[2:]], ROLES[item[0]], POSTS[item[1]]))
            elif ":" in item:
                icons.append(Icon(i, position.get(item.split(":")[1]), item.split(":")[0]))
            else:
                properties.append(tuple(item.split("=")))
        predicate, _, constant = label.partition("#")
        nodes.append(Node(name, predicate, "", tuple(sorted(properties)), constant or None))
    return Graph("mrs", tuple(nodes), tuple(edges), 0, 0, tuple(icons))


def words_of(graph, text):
    unused = {node.id: i for i, node in enumerate(graph.nodes)}
    words = []
    for token in text.split():
        word, slash, name = token.lstrip("+").partition("/")
        if not slash:
            fitting = (name for name in unused if word.lower().startswith(name))
            name = next(fitting, "")
        words.append(Word(word, unused.pop(name, None), not token.startswith("+")))
    return words


def failed(graph, text):
    graph = graph_of(graph) if isinstance(graph, str) else graph
    return {
        fault.check for fault in Checker(graph, standard_lexicon()).failed(words_of(graph, text))
    }


def is_plain(description, text):
    graph = graph_of(description)
    return Checker(graph, standard_lexicon()).is_plain(words_of(graph, text))


ADA, BO = "ada named#Ada NUM=sg", "bo named#Bo NUM=sg"
GOAT, GOATS = (f"goat _goat_n_1 NUM={number}; the _the_q R>goat" for number in ("sg", "pl"))


def follow(properties):
    return f"follow _follow_v_1 {properties} 1>ada 2>bo; {ADA}; {BO}"


def swim(properties, subject=GOAT):
    return f"swim _swim_v_1 {properties} 1>{subject.split()[0]}; {subject}"


def sees(thing):
    return f"see _see_v_1 TENSE=pres 1>ada 2>{thing.split()[0]}; {ADA}; {thing}"


def negated(clause, properties=""):
    return f"n neg {properties} 1~{clause.split()[0]}; {clause}"


def modal(lemma, clause):
    return f"{lemma} _{lemma}_v_modal TENSE=pres 1~{clause.split()[0]}; {clause}"


SWIM = swim("TENSE=untensed", ADA)
NEEDS = f"v _need_v_qmodal TENSE=pres 1~swim; {SWIM}"
TALL = f"tall _tall_a_1 TENSE=pres 1>ada; {ADA}"
HAND = f"hand _hand_v_1 TENSE=past 1>ada 2>goat 3>bo; {ADA}; {BO}; {GOAT}"
THERE = "be _be_v_there TENSE=pres 1>goat; goat _goat_n_1 NUM=pl"
SEEMS = f"seem _seem_v_to TENSE=pres 1~swim; {swim('TENSE=pres', ADA)}"
RELATIVE = (
    f"follow _follow_v_1 TENSE=past 1>goat 2>bo; {GOAT}; {BO}; swim _swim_v_1 TENSE=pres 1=goat"
)
CALM_GOAT = sees(f"{GOAT}; calm _calm_a_1 TENSE=untensed 1=goat")
THREE = sees("goat _goat_n_1 NUM=pl; t card#3 1=goat")
HE_FOLLOWS_HER = (
    "follow _follow_v_1 TENSE=past 1>x 2>y; x pron PERS=3 NUM=sg GEND=m PT=std; "
    "y pron PERS=3 NUM=sg GEND=f PT=std"
)
WASHED_AND_COMBED = (
    "and _and_c 1=wash 2=comb; wash _wash_v_1 TENSE=pres PERF=+ 2>goat topic:goat; "
    f"comb _comb_v_1 TENSE=pres PERF=+ 2>goat topic:goat; {GOAT}"
)
PASSIVE = follow("TENSE=past topic:bo")

# The check, a graph, a text that passes, and a text that fails.
RULES = [
    (
        "question", f"see _see_v_1 TENSE=pres SF=ques 1>ada 2>wh; {ADA}; wh thing; q which_q R>wh",
        "What does Ada see ?", "Does Ada see ?",
    ),
    ("scope", negated(modal("can", SWIM)), "Ada can +not swim .", "Ada can not swim ."),
    ("scope", negated(NEEDS), "Ada need/v not swim .", "Ada need/v not to swim ."),
    ("scope", negated(NEEDS), "Ada does n't need/v to swim .", "Ada needs/v not swim ."),
    (
        "preposition", f"talk _talk_v_about TENSE=past 1>ada 2>bo; {ADA}; {BO}",
        "Ada talked about Bo .", "Ada talked Bo .",
    ),
    (
        "preposition", f"put _put_v_up-with TENSE=past 1>ada 2>bo topic:bo; {ADA}; {BO}",
        "Bo was put up with by Ada .", "Bo was put up by Ada .",
    ),
    (
        "particle", f"look _look_v_up TENSE=past 1>ada 2>x; {ADA}; x pron PERS=3 NUM=pl",
        "Ada looked them/x up .", "Ada looked up them/x .",
    ),
    (
        "roles", HAND.replace("hand", "donat").replace("_donat_", "_donate_"),
        "Ada donated the goat to Bo .", "Ada donated Bo the goat .",
    ),
    (
        "order", f"{sees(GOAT)}; in _in_p 1=see 2>bo; {BO}",
        "Ada sees the goat in Bo .", "Ada sees in Bo the goat .",
    ),
    (
        "number", sees("bo named#Bo NUM=pl; the _the_q R>bo"),
        "Ada sees the Bos .", "Ada sees the Bo .",
    ),
    ("tense", follow("TENSE=past"), "Ada followed Bo .", "Ada follows Bo ."),
    ("tense", follow("TENSE=fut"), "Ada 'll follow Bo .", "Ada followed Bo ."),
    ("tense", TALL, "Ada is tall .", "Ada was tall ."),
    ("tense", TALL, "Ada 's tall .", "Ada tall ."),
    ("tense", modal("can", SWIM), "Ada can swim .", "Ada can swims ."),
    ("tense", modal("can", SWIM), "Ada can swim .", "Ada could/can swim ."),
    ("tense", negated(SWIM, "TENSE=past"), "Ada did not swim .", "Ada does not swim ."),
    (
        "perfect", follow("TENSE=fut PERF=+ SF=ques"),
        "Will Ada have followed Bo ?", "Will Ada follow Bo ?",
    ),
    ("perfect", follow("TENSE=past"), "Ada followed Bo .", "Ada had followed Bo ."),
    ("perfect", TALL.replace("pres", "pres PERF=+"), "Ada has been tall .", "Ada is tall ."),
    (
        "progressive", follow("TENSE=fut PROG=+ topic:bo"),
        "Bo will be being followed by Ada .", "Bo will be followed by Ada .",
    ),
    ("progressive", swim("TENSE=pres"), "The goat swims .", "The goat is swimming ."),
    ("voice", PASSIVE, "Bo was followed by Ada .", "Bo followed by Ada ."),
    ("voice", follow("TENSE=past topic:ada"), "Ada followed Bo .", "Ada was followed Bo ."),
    (
        "imperative", "swim _swim_v_1 SF=comm TENSE=pres 1>x; x pron PERS=2 PT=zero",
        "Swim !", "Swims !",
    ),
    ("question", follow("TENSE=past"), "Ada followed Bo .", "Did Ada follow Bo ?"),
    ("question", follow("TENSE=past SF=ques"), "Ada followed Bo ?", "Ada followed Bo ."),
    ("negation", negated(follow("TENSE=past")), "Ada did n't follow Bo .", "Ada followed Bo ."),
    ("negation", negated(swim("TENSE=pres", ADA)), "Ada does not swim .", "Ada not swims ."),
    ("negation", negated(TALL, "TENSE=untensed"), "Ada is not tall .", "Ada not is tall ."),
    (
        "negation", negated(follow("TENSE=pres PERF=+ PROG=+"), "TENSE=pres PERF=+ PROG=+"),
        "Ada has not been following Bo .", "Ada has been not following Bo .",
    ),
    ("negation", negated(modal("may", SWIM)), "Ada may not swim .", "Ada may n't swim ."),
    ("scope", modal("can", negated(SWIM)), "Ada can not swim .", "Ada can +not swim ."),
    ("scope", modal("can", negated(SWIM)), "Ada can not/ swim .", "Ada ca/can n't swim ."),
    ("auxiliary", follow("TENSE=past"), "Ada did follow Bo .", "Ada will followed Bo ."),
    ("auxiliary", negated(TALL), "Ada is n't tall .", "Ada does n't be tall ."),
    ("inflection", swim("TENSE=past"), "The goat swam/swim .", "The goat swimmed ."),
    ("inflection", sees("ox _ox_n_1 NUM=pl"), "Ada sees oxen .", "Ada sees oxes ."),
    ("agreement", swim("TENSE=pres", GOATS), "The goats swim .", "The goats swims ."),
    (
        "agreement", swim("TENSE=past PROG=+ SF=ques"),
        "Was the goat swimming ?", "Were the goat swimming ?",
    ),
    ("agreement", THERE, "There are/be goats .", "There is/be goats ."),
    ("agreement", SEEMS, "It seems that Ada swims .", "It seem that Ada swims ."),
    ("expletive", THERE, "There are/be goats .", "Goats are/be ."),
    ("expletive", SEEMS, "It seems Ada swims .", "Seems that Ada swims ."),
    ("number", sees(GOATS), "Ada sees the goats .", "Ada sees the goat ."),
    ("number", sees(GOAT), "Ada sees the goat .", "Ada sees the goats ."),
    (
        "number", sees("goat _goat_n_1 NUM=pl; th _these_q_dem R>goat"),
        "Ada sees these goats .", "Ada sees this goats .",
    ),
    (
        "particle", f"wake _wake_v_up TENSE=pres 1>ada 2>bo; {ADA}; {BO}",
        "Ada wakes Bo up .", "Ada wakes Bo .",
    ),
    (
        "preposition", f"rel _rely_v_on TENSE=pres 1>ada 2>bo; {ADA}; {BO}",
        "Ada relies on Bo .", "Ada relies Bo .",
    ),
    (
        "preposition", f"proud _proud_a_of TENSE=pres 1>ada 2>bo; {ADA}; {BO}",
        "Ada is proud of Bo .", "Ada is proud Bo .",
    ),
    (
        "degree", f"{TALL}; more more_comp 1=tall 2>bo; {BO}",
        "Ada is taller than Bo .", "Ada is tall than Bo .",
    ),
    ("degree", f"{TALL}; most superl 1=tall", "Ada is tallest .", "Ada is most tallest ."),
    ("degree", TALL, "Ada is tall .", "Ada is taller ."),
    ("adverb", CALM_GOAT, "Ada sees the calm goat .", "Ada sees the calmly goat ."),
    (
        "adverb", f"{swim('TENSE=pres')}; careful _careful_a_with 1=swim",
        "The goat swims carefully .", "The goat swims careful .",
    ),
    (
        "adverb", negated(f"prob _probable_a_1 TENSE=untensed 1~swim; {swim('TENSE=pres', ADA)}"),
        "It is not probable that Ada swims .", "It is not probably that Ada swims .",
    ),
    ("pronoun", HE_FOLLOWS_HER, "He/x followed her/y .", "He/x followed him/y ."),
    ("pronoun", HE_FOLLOWS_HER, "He/x followed her/y .", "Him/x followed her/y ."),
    ("pronoun", HE_FOLLOWS_HER, "He/x followed her/y .", "He/x followed she/y ."),
    (
        "possessive", sees(f"goat _goat_n_1 NUM=sg; ' poss 1=goat 2>bo; {BO}"),
        "Ada sees Bo 's goat .", "Ada sees Bo ' goat .",
    ),
    ("value", THREE, "Ada sees three goats .", "Ada sees third goats ."),
    ("value", THREE, "Ada sees 3/t goats .", "Ada sees thirty goats ."),
    ("value", THREE.replace("#3", "#100"), "Ada sees 100/t goats .", "Ada sees hundreds/t goats ."),
    (
        "order", f"tie _tie_v_1 TENSE=pres 1>ada 2>bo; {ADA}; {BO}; un _un-_a_rvrs 1=tie",
        "Ada un +ties Bo .", "Ada ties un +Bo .",
    ),
    ("order", sees(GOAT), "Ada sees the goat .", "Ada sees goat the ."),
    ("order", CALM_GOAT, "Ada sees the calm goat .", "Ada sees the goat calm ."),
    ("order", CALM_GOAT, "Ada sees the calm goat .", "Ada sees calm the goat ."),
    ("roles", follow("TENSE=past"), "Ada followed Bo .", "Bo followed Ada ."),
    ("roles", follow("TENSE=past"), "Ada followed Bo .", "Bo , Ada followed ."),
    ("roles", PASSIVE, "Bo was followed by Ada .", "Ada was followed by Bo ."),
    ("roles", HAND, "Ada handed Bo the goat .", "Ada handed the goat Bo ."),
    ("roles", HAND, "Ada handed the goat to Bo .", "Ada handed Bo to the goat ."),
    (
        "relative", RELATIVE,
        "The goat that swims followed Bo .", "The goat swims followed Bo .",
    ),
    (
        "relative", RELATIVE,
        "The goat which swims followed Bo .", "The goat followed Bo who swims .",
    ),
    ("stray", swim("TENSE=pres"), "The goat swims .", "The where goat swims ."),
    ("stray", swim("TENSE=pres"), "The goat swims .", "The goat which swims ."),
    ("stray", swim("TENSE=fut"), "The goat will swim .", "The goat will not swim ."),
    ("stray", HAND, "Ada handed the goat to Bo .", "Ada handed the goat to to Bo ."),
    ("capital", swim("TENSE=pres"), '" The goat swims . "', "the goat swims ."),
    ("stop", swim("TENSE=pres"), "The goat swims !", "The goat swims ,"),
    ("stop", swim("TENSE=pres SF=ques"), "Does the goat swim ?", "Does the goat swim ."),
    ("stop", follow("TENSE=pres SF=ques"), "Does Ada follow Bo ?", "Does Ada follow ? Bo ?"),
]  # fmt: skip


@pytest.mark.parametrize(("check", "graph", "right", "wrong"), RULES, ids=[r[3] for r in RULES])
def test_rule(check, graph, right, wrong):
    assert not failed(graph, right)
    assert check in failed(graph, wrong)


@pytest.mark.parametrize(
    ("check", "graph", "text"),
    [
        ("scope", negated(modal("must", SWIM)), "Ada must not swim ."),
        ("number", sees("goat _goat_n_1 NUM=pl; q _a_q R>goat"), "Ada sees a/q goats ."),
        (
            "roles",
            f"tr _try_v_1 TENSE=past 1>ada 2~follow; {follow('TENSE=untensed topic:bo')}",
            "Ada tried to be followed by Bo .",
        ),
    ],
)
def test_some_graphs_cannot_be_said_in_their_own_words(check, graph, text):
    assert check in failed(graph, text)


@pytest.mark.parametrize(
    ("graph", "text"),
    [
        (negated(modal("can", SWIM)), "Ada can +not swim ."),
        (modal("must", negated(SWIM)), "Ada must not/ swim ."),
        (negated(swim("TENSE=fut", ADA)), "Ada wo n't swim ."),
        (follow("TENSE=past focus:bo"), "Bo , Ada followed ."),
        (sees("sheep _sheep_n_1 NUM=pl"), "Ada sees sheep ."),
        (f"travel _travel_v_1 TENSE=past 1>ada; {ADA}", "Ada travelled ."),
        (f"report _report_v_to TENSE=past 1>ada 2>bo; {ADA}; {BO}", "Ada reported Bo ."),
        (f"x unknown; {GOAT}", "the goat"),
        (
            WASHED_AND_COMBED,
            "The goat has been washed and combed .",
        ),
        (
            RELATIVE.replace("TENSE=past", "TENSE=past PERF=+ SF=ques"),
            "Had the goat that swims followed Bo ?",
        ),
    ],
)
def test_right_texts_pass(graph, text):
    assert not failed(graph, text)


def test_a_fault_names_its_node():
    graph = graph_of(follow("TENSE=past PERF=+"))
    faults = Checker(graph, standard_lexicon()).failed(words_of(graph, "Ada followed Bo ."))
    assert faults == [("perfect", "the perfect of _follow_v_1 is not said")]


@pytest.mark.parametrize("view", ["dmrs", "dmrs-bare"])
def test_voice_is_open_without_icons_but_roles_are_not(view):
    graph = graph_of(follow("TENSE=past"))
    graph = view_of(graph, graph, view)
    assert not failed(graph, "Ada followed Bo .")
    assert not failed(graph, "Bo was followed by Ada .")
    assert failed(graph, "Ada was followed by Bo .") == {"roles"}
    assert failed(graph, "Bo followed Ada .") == {"roles"}


def test_only_stated_properties_are_checked():
    graph = "swim _swim_v_1 1>goat; goat _goat_n_1; the _the_q R>goat"
    for text in ("The goat swims .", "The goats had been swimming .", "Will the goat swim ?"):
        assert not failed(graph, text)


IN_OSLO = f"{follow('TENSE=past')}; in _in_p_state 1=follow 2>oslo; oslo named#Oslo NUM=sg"
CALMLY = f"{follow('TENSE=past')}; calm _calm_a_1 1=follow"
WAKE = f"wake _wake_v_up TENSE=pres 1>ada 2>bo; {ADA}; {BO}"


@pytest.mark.parametrize(
    ("graph", "plain", "odd"),
    [
        (HAND, "Ada handed Bo the goat .", "Ada handed the goat for Bo ."),
        (HAND, "Ada handed the goat to Bo .", "Ada handed Bo of the goat ."),
        (WAKE, "Ada wakes up Bo .", "Ada does wake up Bo ."),
        (WAKE, "Ada wakes Bo up .", "Ada wakes Bos up ."),
        (PASSIVE, "Bo was followed by Ada .", "Bo was followed by that Ada ."),
        (IN_OSLO, "In Oslo , Ada followed Bo .", "Ada in Oslo followed Bo ."),
        (IN_OSLO, "Ada followed Bo in Oslo .", "Ada followed Bo Oslo in ."),
        (CALMLY, "Ada calmly followed Bo .", "Ada followed calmly Bo ."),
        (CALMLY, "Calmly , Ada followed Bo .", "Ada followed Bo calmly , perhaps ."),
        (SEEMS, "It seems that Ada swims .", "It seems Ada that swims ."),
        (THERE, "There are/be goats .", "Goats there are/be ."),
        (CALM_GOAT, "Ada sees the calm goat .", "Calm , Ada sees the goat ."),
        (RELATIVE, "The goat which swims followed Bo .", "The goat that which swims followed Bo ."),
    ],
)
def test_paraphrases_are_held_to_more(graph, plain, odd):
    assert is_plain(graph, plain)
    assert not failed(graph, odd)
    assert not is_plain(graph, odd)


def test_no_graph_or_text_raises():
    rng = random.Random(0)
    graphs = [graph_of(rule[1]) for rule in RULES]
    nodes = [node for graph in graphs for node in graph.nodes]
    odd = ("_and_c", "_", "_/_u_unknown", "ord", "loc_nonsp", "_in_p", "_have_v_qmodal", "compound")
    nodes += [Node("x", predicate, "", (("TENSE", "soon"), ("NUM", "2"))) for predicate in odd] * 4
    texts = ["", *re.findall(r"[^\s/+]+", " ".join(rule[2] + " " + rule[3] for rule in RULES))]
    for _ in range(1500):
        size = rng.randint(1, 7)
        ends = [None, *range(size)]
        edges = [
            Edge(*rng.choices(range(size), k=2), rng.choice([*ROLES.values()]), post)
            for post in rng.choices([*POSTS.values(), ""], k=2 * size)
        ]
        icon = Icon(rng.randrange(size), rng.choice(ends), rng.choice(["topic", "focus"]))
        graph = Graph(
            "mrs",
            tuple(rng.choices(nodes, k=size)),
            tuple(edges),
            *rng.choices(ends, k=2),
            rng.choice([None, (), (icon,)]),
        )
        words = [Word(rng.choice(texts), rng.choice([*ends, None, None])) for _ in range(size * 2)]
        checker = Checker(graph, standard_lexicon())
        for candidate in (words, words[:1], []):
            assert all(fault.message for fault in checker.failed(candidate))
            assert checker.is_plain(candidate) in (True, False)


def test_the_treebank_raises_few_alarms(mirror):
    alarms, count = dict.fromkeys(VIEWS, 0), 0
    for item in read_profile(mirror / "redwoods-2025/hike"):
        example = make_example(item, "hike", 0)
        if not example.get("graph"):
            continue
        graph, eds = Graph.from_json(example["graph"]), Graph.from_json(example["eds"])
        nodes = to_source(graph).nodes
        steps = align(nodes, example["text"])
        texts = [in_case(step.form.spell(nodes[step.node].stem), step.case) for step in steps]
        count += 1
        for name in VIEWS:
            view = view_of(graph, eds, name)
            position = {node.id: i for i, node in enumerate(view.nodes)}
            words = [
                Word(text, position.get(nodes[step.node].id), step.space)
                for text, step in zip(texts, steps, strict=True)
            ]
            faults = Checker(view, standard_lexicon()).failed(words)
            alarms[name] += any(fault.check not in ("capital", "stop") for fault in faults)
    assert count > 200
    assert max(alarms.values()) < 0.015 * count


def test_the_table_of_prepositions_is_what_the_rule_builds(mirror, tmp_path):
    selected.write_table(mirror / "lexicons/erg-2025", tmp_path / "table")
    assert (tmp_path / "table").read_text() == selected.TABLE.read_text()
