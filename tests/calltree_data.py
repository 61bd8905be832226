"""Writes small Caliper profiles and Spot databases for the tests."""
import json
import sqlite3
from contextlib import closing

INT, STRING, DOUBLE = 1, 3, 5
AS_VALUE, HIDDEN, NESTED, GLOBAL = 1, 128, 256, 512
TIME = "sum#time.duration"
TOTAL, AVERAGE = "sum#inclusive#sum#time.duration", "avg#inclusive#sum#time.duration"
DAY = 86400
FIRST_NIGHT = 1767225600


def escape(value):
    text = str(value).replace("\\", "\\\\").replace("\n", "\\n")
    return text.replace(",", "\\,").replace("=", "\\=")


def type_of(value):
    return {int: INT, float: DOUBLE, str: STRING}[type(value)]


class Cali:
    """A .cali file, record by record."""

    def __init__(self):
        self.lines = []
        self.nodes = {}

    def node(self, attribute, value, parent=None):
        key = (attribute, value, parent)
        if key not in self.nodes:
            self.nodes[key] = 12 + len(self.nodes)
            self.lines.append(f"__rec=node,id={self.nodes[key]},attr={attribute},"
                              f"data={escape(value)}" + (f",parent={parent}" if parent else ""))
        return self.nodes[key]

    def attribute(self, name, kind, properties):
        if name.endswith("time.duration"):
            kind = self.node(self.attribute("attribute.unit", STRING, 0), "sec", kind)
        return self.node(8, name, self.node(10, properties, kind))

    def chain(self, path, parent=None):
        for name in path:
            parent = self.node(self.attribute("region", STRING, NESTED), name, parent)
        return parent

    def record(self, path, values, parent=None):
        """Adds a record at a list of names, below the node `parent`, and returns its node."""
        node = self.chain(path, parent)
        ids = [self.attribute(name, type_of(value), AS_VALUE) for name, value in values.items()]
        self.lines.append("__rec=ctx" + (f",ref={node}" if node else "")
                          + ",attr=" + "=".join(map(str, ids))
                          + ",data=" + "=".join(map(escape, values.values())))
        return node

    def text(self, **metadata):
        last = None
        for name, value in {"cali.channel": "test", **metadata}.items():
            last = self.node(self.attribute(name, type_of(value), GLOBAL), value, last)
        return "\n".join(self.lines + [f"__rec=globals,ref={last}"]) + "\n"


def profile(times, **metadata):
    """A one-rank profile of {"a/b": exclusive seconds}."""
    cali = Cali()
    for path, seconds in times.items():
        cali.record(path.split("/"), {TIME: float(seconds)})
    return cali.text(**metadata)


def spot_records(night):
    """{path: metrics} of a four-rank summary run whose solve takes longer on each night."""
    means = {"main": 10.0 + night, "main/solve": 6.0 + night, "main/écriture": 1.0}
    return {path: {TOTAL: 4 * mean, AVERAGE: mean} for path, mean in means.items()}


def spot_metadata(night):
    return {"launchdate": FIRST_NIGHT + night * DAY, "cluster": "quartz"}


def spot_file(night):
    cali = Cali()
    cali.record([], {TOTAL: 99.0})
    for path, values in spot_records(night).items():
        cali.record(path.split("/"), values)
    return cali.text(**spot_metadata(night), **{"spot.metrics": f"{TOTAL},{AVERAGE}"})


def spot_rows(nights, version=1):
    """The (id, type, raw) rows of the table Record that holds the same runs as spot_file."""
    def row(identifier, kind, data, **more):
        wrapped = {name: {"value": value} for name, value in data.items()}
        return identifier, kind, json.dumps({"id": identifier, "data": wrapped, **more},
                                            ensure_ascii=False)

    rows = [row("spot_sinadb_info", "spot_sinadb_info", {"version": version})]
    rows += [row(name, "caliper_metric_attribute", {"type": "double", "attribute.unit": "sec"})
             for name in (TOTAL, AVERAGE)]
    for night in range(nights):
        records = [{"path": path, **values} for path, values in spot_records(night).items()]
        rows.append(row(f"{night}.cali", "run", spot_metadata(night),
                        files={f"loaded/night-{night}.cali": {}},
                        user_defined={"regionprofile": [{"path": "", TOTAL: 99.0}] + records}))
    return rows


def write_sqlite(path, rows):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute('CREATE TABLE "Record" (id VARCHAR(255) PRIMARY KEY, type TEXT, raw TEXT)')
        database.executemany("INSERT INTO Record VALUES (?, ?, ?)", rows)
