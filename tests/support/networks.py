"""Networks for oco-routing to read."""

QUIET = {"load": 0, "congested": 0}
# By way of 1 it is 1,200 km, and of 2, 2,000 km. Link 1-2 makes cycles.
INET = "4 5\n0 0 0\n1 0 0\n2 0 0\n3 0 0\n0 1 600\n0 2 1000\n1 2 200\n1 3 600\n2 3 1000\n"
HOP_MS = (32 + 30) * 8 / 10e6 * 1e3
SITES = [("Sydney", -33.9, 151.2), ("Suva", -18.1, 178.4), ("Guam", 13.4, 144.8)]
SITES += [("Apia Town", -13.8, -171.8)]
LINKS = [(0, 1), (0, 2), (1, 3), (2, 3)]


def gml(sites=SITES, links=LINKS, directed=False):
    text = f'graph [\n  Network "Test"\n  directed {directed:d}\n'
    for n, (label, north, east) in enumerate(sites):
        place = "" if north is None else f"Longitude {east} Latitude {north}"
        text += f'  node [\n    id {n}\n    label "{label}"\n    {place}\n  ]\n'
    return text + "".join(f"  edge [ source {a} target {b} ]\n" for a, b in links) + "]\n"


def topology(run, tmp_path, text, **options):
    (tmp_path / "links.txt").write_bytes(text.encode())
    return run("routing", topology=tmp_path / "links.txt", **QUIET, **options)
