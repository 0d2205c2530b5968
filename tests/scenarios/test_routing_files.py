"""The networks that users bring to oco-routing."""

import gzip
import math

import pytest
from support.networks import HOP_MS, INET, LINKS, QUIET, SITES, gml, topology

ROCKETFUEL = "".join(f"{a} {b} 1\n{b} {a} 1\n" for a, b in ["AB", "AC", "BD", "CD"])
# Label, latitude and longitude. The way by Suva crosses the 180th meridian.


def graphml(sites=SITES, links=LINKS, directed=False):
    text = """<?xml version="1.0" encoding="utf-8"?>
    <graphml xmlns="http://graphml.graphdrawing.org/xmlns">
    <key attr.name="key" attr.type="integer" for="edge" id="k"/>
    <key attr.name="label" attr.type="string" for="node" id="l"/>
    <key attr.name="Latitude" attr.type="double" for="node" id="n"/>
    <key attr.name="Longitude" attr.type="double" for="node" id="e"/>
    """
    text += f'<graph edgedefault="{"directed" if directed else "undirected"}">\n'
    for n, (label, north, east) in enumerate(sites):
        place = "" if north is None else f'<data key="e">{east}</data><data key="n">{north}</data>'
        text += f'<node id="{n}"><data key="l">{label}</data>{place}</node>\n'
    text += "".join(f'<edge source="{a}" target="{b}"/>\n' for a, b in links)
    return text + "</graph></graphml>\n"


each_writer = pytest.mark.parametrize("write", [gml, graphml])


def delay_ms(*sites):
    """Along great circles, by the spherical law of cosines."""
    total = 0
    for start, end in zip(sites, sites[1:]):
        a, x, b, y = map(math.radians, start[1:] + end[1:])
        angle = math.acos(math.sin(a) * math.sin(b) + math.cos(a) * math.cos(b) * math.cos(x - y))
        total += 6371 * angle / 200 + HOP_MS
    return pytest.approx(total, abs=1e-3)


@each_writer
def test_delays_come_from_the_coordinates(run, tmp_path, write):
    summary = topology(run, tmp_path, write(), policy="shortest").summary
    assert summary["metrics"]["delay_ms_mean"] == delay_ms(SITES[0], SITES[1], SITES[3])
    assert summary["config"]["format"] == write.__name__
    assert "from 'Sydney' to 'Apia Town'" in summary["notes"][0]


@each_writer
@pytest.mark.parametrize("source, sink", [("Guam", "Apia Town"), (2, 3)])
def test_a_node_is_named_by_its_label_or_its_id(run, tmp_path, write, source, sink):
    metrics = topology(run, tmp_path, write(), policy="shortest", source=source, sink=sink).metrics
    assert metrics["delay_ms_mean"] == delay_ms(SITES[2], SITES[3])


@each_writer
def test_a_node_with_no_coordinates_is_put_between_its_neighbours(run, tmp_path, write):
    sites = [SITES[0], ("Junction", None, None), SITES[3]]
    summary = topology(run, tmp_path, write(sites, [(0, 1), (1, 2)])).summary
    assert summary["metrics"]["delay_ms_mean"] - HOP_MS == delay_ms(SITES[0], SITES[3])
    assert "no coordinates for 1 of its nodes" in summary["notes"][0]


@each_writer
def test_with_no_coordinates_at_all_a_link_takes_5_ms(run, tmp_path, write):
    summary = topology(run, tmp_path, write([(name, None, None) for name in "ABCD"])).summary
    assert summary["metrics"]["delay_ms_mean"] == pytest.approx(2 * (5 + HOP_MS), abs=1e-3)
    assert "5 ms" in summary["notes"][0]


@each_writer
@pytest.mark.parametrize(
    "graph, paths",
    [
        ({"links": [*LINKS, (0, 1)]}, 3),
        ({"links": [*LINKS, (1, 1)]}, 2),
        ({"links": LINKS + [(b, a) for a, b in LINKS], "directed": True}, 2),
        ({"sites": [*SITES, ("Island", 0, 0)]}, 2),
    ],
    ids=["parallel", "loop", "directed", "unconnected"],
)
def test_the_paths_of_an_untidy_graph(run, tmp_path, write, graph, paths):
    sites = graph.get("sites", SITES)
    # With Guam here, both ways lead toward the sink.
    graph = graph | {"sites": [*sites[:2], ("Guam", -10, 170), *sites[3:]]}
    assert topology(run, tmp_path, write(**graph)).metrics["paths"] == paths


@pytest.mark.parametrize(
    "text, format, paths",
    [
        (INET, "inet", 3),
        (ROCKETFUEL, "rocketfuel", 2),
        ("0 1\n0 2\n1 3\n2 3\n", "orbis", 2),
        ("# links\n0 1\n0 2\n1 3\n2 3\n", "orbis", 2),
        ("a b 1\na c 1e2\nb d +1\nc d 1.0e+00\n", "rocketfuel", 2),
        (gml(), "gml", 1),
        (graphml(), "graphml", 1),
    ],
    ids=lambda value: value if str(value).isalpha() else "",
)
def test_a_topology_reads_the_same_however_it_was_saved(run, tmp_path, text, format, paths):
    clean = topology(run, tmp_path, text, format=format).metrics
    messy = "\ufeff" + text.replace(" ", " \t").replace("\n", " \r\n\r\n")
    assert topology(run, tmp_path, messy, format=format).metrics == clean
    assert clean["paths"] == paths


@pytest.mark.parametrize(
    "text, options, words",
    [
        (INET.replace("1 3 600", "1 3"), {}, "line 9"),
        (INET.replace("1 3 600", "1 3 far"), {}, "line 9"),
        (INET.replace("4 5", "4 3"), {}, "first line says 3"),
        (INET.replace("1 3 600", "1 7 600"), {}, "declares no node '7'"),
        (INET, {"sink": 7}, "named '7'"),
        (INET, {"sink": 0}, "two nodes"),
        (INET, {"format": "orbis"}, "line 2"),
        ("0 1\n2 3\n", {"format": "orbis"}, "two nodes"),
        (INET, {"policy": "ucb"}, "lints"),
        ("0 1\n1 2\n", {}, "two names a line with --format=orbis"),
        (gml(), {"format": "inet"}, "is gml, but --format is inet"),
        (gml()[:150], {}, "cannot be read as gml"),
        (graphml()[:600], {}, "cannot be read as graphml"),
        (gml(links=[]), {}, "0 links"),
        (gml(links=[(0, 1), (2, 3)]), {"sink": 3}, "no path from 'Sydney' to 'Apia Town'"),
        (gml().replace("-18.1", "118.1"), {}, "latitude of node 'Suva' is '118.1'"),
        (gml().replace("Guam", "Suva"), {"sink": "Suva"}, "give one of their ids: 1, 2"),
    ],
    ids=lambda value: "" if "\n" in str(value) else str(value),
)
def test_a_mistake_is_named(run, tmp_path, text, options, words):
    process = topology(run, tmp_path, text, **options).process
    assert process.returncode == 1 and words in process.stderr, process.stderr


OTHER_FORMATS = {
    "Rocketfuel map": b"1 @Ash,+XX + bb\t(1) &1 -> <2>  =r1.example.net r0\n",
    "DOT": b"graph net {\n  a -- b;\n}\n",
    "BRITE": b"Topology: ( 2 Nodes, 1 Edges )\n",
    "SNDlib": b"?SNDlib native format; type: network\n",
    "GEXF": b'<?xml version="1.0"?>\n<gexf version="1.2"></gexf>\n',
    "XML, but not GraphML": b'<?xml version="1.0"?>\n<net/>\n',
    "web page": b"<!DOCTYPE html>\n<html></html>\n",
    "JSON": b'{"nodes": [], "links": []}\n',
    "Pajek": b"*Vertices 2\n*Edges\n1 2\n",
    "Matrix Market": b"%%MatrixMarket matrix coordinate real general\n",
    "REPETITA": b"NODES 2\nlabel x y\n",
    "CAIDA": b"# source\n1|2|-1\n",
    "ns-2": b"set ns [new Simulator]\n$ns duplex-link $a $b 1Mb 10ms DropTail\n",
    "NED": b"network Net\n{\n    submodules:\n}\n",
    "MATLAB": b"MATLAB 5.0 MAT-file\0\0",
    "CSV": b"source, target, km\na, b, 5\n",
    "gzip": gzip.compress(gml().encode()),
    "zip": b"PK\x03\x04\x14\0",
}


@pytest.mark.parametrize("name", OTHER_FORMATS)
def test_another_format_is_named(run, tmp_path, name):
    (tmp_path / "net").write_bytes(OTHER_FORMATS[name])
    process = run("routing", topology=tmp_path / "net", **QUIET).process
    cause, advice = process.stderr.split("/net is ")[1].split("The formats")
    assert process.returncode == 1 and name in cause and "GraphML" in advice
