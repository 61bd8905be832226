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


def varint(value):
    value &= 2 ** 64 - 1
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + varint(value >> 7)


def field(number, value):
    """A protocol-buffer field: a number, bytes, or a packed list of numbers."""
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    data = value if isinstance(value, bytes) else b"".join(map(varint, value))
    return varint(number << 3 | 2) + varint(len(data)) + data


class Pprof:
    """A profile whose sample types are given as NAME/UNIT."""

    def __init__(self, *types):
        self.texts = [""]
        self.locations = {}
        self.fields = [field(1, self.type(name)) for name in types]

    def text(self, text):
        if text not in self.texts:
            self.texts.append(text)
        return self.texts.index(text)

    def type(self, name):
        return b"".join(field(i, self.text(half)) for i, half in enumerate(name.split("/"), 1))

    def location(self, names):
        """Its names are joined by +, from a function to what is inlined in it."""
        if names not in self.locations:
            self.locations[names] = number = 2 ** 63 + 100 * len(self.locations)
            lines = b""
            for function, name in enumerate(reversed(names.split("+")), number):
                self.add(5, field(1, function) + field(2, self.text(name)))
                lines += field(4, field(1, function))
            self.add(4, field(1, number) + lines)
        return self.locations[names]

    def add(self, number, value):
        self.fields.append(field(number, value))
        return self

    def sample(self, stack, *values):
        leaf_first = [self.location(names) for names in reversed(stack.split(";"))]
        return self.add(2, field(1, leaf_first) + field(2, values))

    def __bytes__(self):
        return b"".join(self.fields + [field(6, text.encode()) for text in self.texts])
