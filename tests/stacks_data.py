"""Writes sampled stacks, and reads their figures back."""


def read(work, name, content, keys="", status=0):
    work.write(name, content)
    return work.run(f"[report]\noutputs = csv json\n[source s]\npath = {name}\n{keys}\n",
                    status=status)


def failure(work, name, content, keys=""):
    return read(work, name, content, keys, status=2).stderr


def own_values(work, metric="exclusive"):
    """{call path: value} of the paths that have some."""
    return {subject: value for (_, subject, context, name), value in work.measurements().items()
            if name == metric and value and context and not subject.startswith("[function]")}


def total(work):
    return next(value for (_, subject, _, name), value in work.measurements().items()
                if (subject, name) == ("[run]", "total"))
